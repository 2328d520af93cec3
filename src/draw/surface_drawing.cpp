// The floor that an agent's centre can use, with a colour for each connected part.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"

namespace voxway {

Drawing surface_drawing(const Surface& surface, const World& world, const Agent& agent) {
  std::map<std::uint32_t, std::vector<std::array<Point, 3>>> parts;
  std::vector<Point> subject;
  for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
    parts[surface.components[i]].push_back(surface.triangles[i]);
    subject.push_back(surface.triangles[i][0]);
  }
  const auto height = world.model().up == Up::y ? &Point::y : &Point::z;
  std::stable_sort(subject.begin(), subject.end(),
                   [&](const Point& a, const Point& b) { return a.*height < b.*height; });
  StoreySheet sheet(world, agent, std::move(subject));
  for (const auto& [part, triangles] : parts) sheet.fill(triangles, category_colour(part), 0.6);
  return std::move(sheet).finish(fmt::format("Floor for a radius of {:g} m", agent.radius),
                                 fmt::format("Each connected part has a colour. Parts: {}.", parts.size()));
}

}  // namespace voxway
