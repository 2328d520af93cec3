// The highest density that each place met: the people within a circle round it, over that circle's area.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"
#include "geometry/vector.hpp"
#include "io/route/field_layers.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

constexpr double density_cell = 0.25;
constexpr double density_radius = 0.7;
constexpr double highest_density = 6;  // People to the square metre.
constexpr int density_bands = 12;

Rgb density_colour(int band) { return ramp_colour(1 - (band + 0.5) / density_bands); }

struct DensityCell {
  Point at;  // With Y up.
  double time = -1;
  int count = 0;  // At that time.
  int most = 0;
  bool trodden = false;
};

}  // namespace

Drawing density_drawing(std::span<const TrackPoint> tracks, const World& world, const Agent& agent) {
  const Up up = world.model().up;
  const std::vector<Floor> floors = storeys_of(world, agent);
  const auto hash = [](const std::array<std::int64_t, 3>& key) {
    return std::size_t((key[0] * 1'000'003 + key[1]) * 1009 + key[2]);
  };
  std::unordered_map<std::array<std::int64_t, 3>, DensityCell, decltype(hash)> cells;
  constexpr auto reach = static_cast<int>(density_radius / density_cell) + 1;
  for (const TrackPoint& point : tracks) {
    const Point feet = site::upright(point.at, up);
    const auto storey = static_cast<std::int64_t>(site::floor_at(floors, feet.y));
    for (int i = 0; i < (2 * reach + 1) * (2 * reach + 1); ++i) {
      const std::int64_t x = std::llround(feet.x / density_cell) + i % (2 * reach + 1) - reach;
      const std::int64_t z = std::llround(feet.z / density_cell) + i / (2 * reach + 1) - reach;
      const Point at = {static_cast<double>(x) * density_cell, feet.y, static_cast<double>(z) * density_cell};
      if (distance(at, feet) > density_radius) continue;
      DensityCell& cell = cells.try_emplace({x, z, storey}, DensityCell{at}).first->second;
      cell.count = std::exchange(cell.time, point.time) == point.time ? cell.count + 1 : 1;
      cell.most = std::max(cell.most, cell.count);
      cell.trodden =
          cell.trodden || distance(at, feet) <= std::max(agent.radius, density_cell / std::numbers::sqrt2);
    }
  }

  std::vector<Point> subject;
  std::array<std::vector<std::array<Point, 3>>, density_bands> bands;
  for (const auto& [key, cell] : cells) {
    if (!cell.trodden) continue;
    subject.push_back(site::along_model(cell.at, up));
    const double density = cell.most / (std::numbers::pi * density_radius * density_radius);
    const auto corner = [&, at = cell.at](double x, double z) {
      return site::along_model(at + Point{x, 0, z} * (density_cell / 2), up);
    };
    auto& band =
        bands[std::min(static_cast<int>(density / highest_density * density_bands), density_bands - 1)];
    band.push_back({corner(-1, -1), corner(1, -1), corner(1, 1)});
    band.push_back({corner(-1, -1), corner(1, 1), corner(-1, 1)});
  }
  std::sort(subject.begin(), subject.end(),
            [&](Point a, Point b) { return site::upright(a, up).y < site::upright(b, up).y; });
  StoreySheet sheet(world, agent, std::move(subject));
  for (int band = 0; band < density_bands; ++band) sheet.fill(bands[band], density_colour(band), 1);
  Drawing drawing = std::move(sheet).finish("Highest density met",
                                            "People to the square metre, within 0.7 m of each point.");
  add_legend(drawing, density_bands, density_colour, highest_density, "/m²");
  return drawing;
}

}  // namespace voxway
