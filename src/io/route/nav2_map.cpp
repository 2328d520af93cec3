// The floor is not drawn in by the agent's radius, since Nav2's costmap does that.
#include "io/route/nav2_map.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "base/names.hpp"
#include "geometry/box.hpp"
#include "geometry/rasterize.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/route/field_layers.hpp"
#include "io/text.hpp"
#include "site/site_lookup.hpp"

#ifdef VOXWAY_WITHOUT_YAML_CPP

namespace voxway {
Nav2Map nav2_map(const World&, const Agent&, const std::string&, const std::string&) {
  fail_without("yaml-cpp", "Nav2 maps");
}
}  // namespace voxway

#else

#include <yaml-cpp/yaml.h>

namespace voxway {
namespace {

constexpr double map_resolution = 0.05;
// The shades that Nav2's map saver writes.
constexpr char free_shade = '\xFE';
constexpr char occupied_shade = 0;
constexpr char unknown_shade = '\xCD';

struct MapAxis {
  MapAxis(double from, double to) : low((std::floor(from / map_resolution) - 2) * map_resolution) {
    const double cells = std::ceil((to - low) / map_resolution) + 2;
    limits::pixels.check(cells);
    count = static_cast<int>(cells);
  }
  [[nodiscard]] int index(double at) const {
    return static_cast<int>(std::clamp((at - low) / map_resolution, 0.0, count - 1.0));
  }
  [[nodiscard]] double start(int index) const { return low + index * map_resolution; }

  double low;
  int count = 0;
};

Floor floor_named(const std::vector<Floor>& floors, const std::string& name) {
  if (name.empty() && floors.size() == 1) return floors[0];
  std::vector<std::string> names;
  for (const Floor& floor : floors) {
    if (!name.empty() && folded(floor.name) == folded(name)) return floor;
    names.push_back('"' + floor.name + '"');
  }
  fail("{}. Give --floor with one of {}.",
       name.empty() ? "a map shows one floor" : "no floor is named \"" + excerpt(name) + '"',
       short_list(names));
}

}  // namespace

Nav2Map nav2_map(const World& world, const Agent& agent, const std::string& floor, const std::string& image) {
  const Up up = world.model().up;
  const Floor storey = floor_named(storeys_of(world, agent), floor);
  const Surface surface = world.surface(agent);
  // What is level with the storey, in plan. A ramp or a flight counts for as long as it is.
  const auto level_part = [&](std::span<const Point> corners) {
    std::vector<Point> part;
    for (const Point corner : corners)
      part.push_back(site::upright(corner, up) - Point{0, storey.elevation, 0});
    for (const double side : {1, -1}) {
      const std::vector<Point> whole = std::exchange(part, {});
      for (std::size_t i = 0; i < whole.size(); ++i) {
        const Point a = whole[i], b = whole[(i + 1) % whole.size()];
        const double from = site::floor_reach - side * a.y, to = site::floor_reach - side * b.y;
        if (from >= 0) part.push_back(a);
        if ((from >= 0) != (to >= 0)) part.push_back(a + (b - a) * (from / (from - to)));
      }
    }
    std::vector<Vec2> outline(part.size());
    std::ranges::transform(part, outline.begin(), plan);
    return outline;
  };
  Box box = Box::none();
  for (const auto& corners : surface.triangles) {
    for (const Vec2 at : level_part(corners)) box = box.with({at.x, 0, at.z});
  }
  if (box == Box::none()) fail("\"{}\" has no floor for this agent. Check --up and --height.", storey.name);
  const MapAxis columns(box.min.x, box.max.x), rows(box.min.z, box.max.z);
  limits::pixels.check(1.0 * columns.count * rows.count);
  std::string cells(std::size_t(columns.count) * rows.count, unknown_shade);
  const auto paint = [&](std::span<const Point> corners, char shade) {
    const std::vector<Vec2> outline = level_part(corners);
    if (outline.empty()) return;
    for_each_square(outline, 0, columns, rows,
                    [&](int x, int z) { cells[x + std::size_t(z) * columns.count] = shade; });
  };
  for (const auto& corners : surface.triangles) paint(corners, free_shade);
  for (const auto& ends : surface.walls) paint(ends, occupied_shade);

  // The map's Y is -z, and its origin is the lower left corner.
  const auto figure = [](double metres) { return fmt::format("{:.2f}", metres); };
  YAML::Emitter yaml;
  yaml << YAML::BeginMap << "image" << image << "mode" << "trinary" << "resolution" << figure(map_resolution);
  yaml << "origin" << YAML::Flow
       << std::vector{figure(columns.low), figure(-rows.start(rows.count)), figure(0)};
  yaml << "negate" << 0 << "occupied_thresh" << "0.65" << "free_thresh" << "0.196" << YAML::EndMap;
  return {std::string(yaml.c_str()) + '\n',
          fmt::format("P5\n{} {}\n255\n", columns.count, rows.count) + cells};
}

}  // namespace voxway

#endif
