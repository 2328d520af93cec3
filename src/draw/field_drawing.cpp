// Walking costs as bands of colour on the plan of each storey.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"
#include "io/route/field_layers.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

constexpr int bands = 24;
constexpr int cut_off_band = -1;
constexpr Rgb cut_off_colour{240, 170, 165};

Rgb band_colour(int band) {
  return band == cut_off_band ? cut_off_colour : ramp_colour(1 - (band + 0.5) / bands);
}

}  // namespace

Drawing field_drawing(const Field& field, const World& world, const WriteFieldOptions& options) {
  const auto& [agent, goals] = options;
  const Up up = world.model().up;
  const std::vector<Floor> floors = storeys_of(world, agent);
  const auto farthest = farthest_sample(field);
  const double most = farthest ? std::max(farthest->cost, field.spacing) : 1;

  // Roofs and the tops of cupboards are cut off too, but would hide the floor under them.
  std::vector<const Field::Sample*> shown;
  for (const Field::Sample& sample : field.samples) {
    const double height = site::upright(sample.at, up).y;
    if (!farthest || std::isfinite(sample.cost) ||
        height < floors[site::floor_at(floors, height)].elevation + site::storey_tolerance)
      shown.push_back(&sample);
  }
  std::stable_sort(shown.begin(), shown.end(), [&](const auto* a, const auto* b) {
    return site::upright(a->at, up).y < site::upright(b->at, up).y;
  });
  std::vector<Point> subject;
  subject.reserve(shown.size() + goals.size());
  for (const Field::Sample* sample : shown) subject.push_back(sample->at);
  subject.insert(subject.end(), goals.begin(), goals.end());

  StoreySheet sheet(world, agent, std::move(subject));
  const double half = field.spacing * sheet.pixels_per_metre() / 2 + 0.01;
  std::map<std::pair<Pane*, int>, Fill> fills;
  for (const Field::Sample* sample : shown) {
    const int band = std::isinf(sample->cost)
                         ? cut_off_band
                         : std::min(static_cast<int>(sample->cost / most * bands), bands - 1);
    const Dot at = sheet.pixel_of(sample->at);
    Fill& fill = fills[{&sheet.pane_of(sample->at), band}];
    fill.add_rectangle({at.x - half, at.y - half}, {at.x + half, at.y + half});
  }
  for (auto& [where, fill] : fills) {
    fill.colour = band_colour(where.second);
    fill.antialias = false;
    where.first->shapes.emplace_back(std::move(fill));
  }
  for (const Point goal : goals) sheet.mark(goal, ink::goal, "Goal");
  if (farthest) sheet.mark(farthest->at, ink::warning, fmt::format("Farthest: {:.1f} m", farthest->cost));

  Drawing drawing = std::move(sheet).finish("Walking distance to the nearest goal", "");
  constexpr double right = 424;
  Pane& legend = add_legend(drawing, bands, band_colour, most, "m");
  legend.rectangle({right, 0}, {right + 24, 12}, cut_off_colour);
  legend.shapes.emplace_back(Label{{right + 32, -1}, "Cut off", ink::text});
  return drawing;
}

}  // namespace voxway
