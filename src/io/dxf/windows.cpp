#include "io/dxf/windows.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/ranges.hpp"
#include "site/building/wall_gaps.hpp"

namespace voxway::dxf {
namespace {

using site::Segment;
using site::SegmentIndex;

/// Whether a line runs in the open from one wall to another, and both go on in its direction. So a stepped or
/// splayed reveal, which is no plain jamb, still has its gap found.
bool bridges_walls(const Segment& line, const SegmentIndex& walls) {
  constexpr double frame = 0.12, aside = 0.25, longest = 6;
  const double length = site::span_of(line);
  if (length < site::narrowest_doorway || length > longest) return false;
  const auto is_wall_end = [&](Vec2 end, Vec2 way) {
    return !walls.near(end, frame).empty() &&
           ranges::any_of(walls.near(end + way * frame, aside), [&](std::uint32_t i) {
             const Segment& wall = walls.all()[i];
             return site::runs_along(wall, way) &&
                    std::min(dot(wall[0] - end, way), dot(wall[1] - end, way)) > -frame;
           });
  };
  const Vec2 way = site::direction_of(line);
  return is_wall_end(line[1], way) && is_wall_end(line[0], way * -1) &&
         walls.near(site::middle_of(line), std::min(site::thickest_wall, 0.3 * length)).empty();
}

}  // namespace

std::vector<CrossedGap> find_crossed_gaps(std::span<const RoledStroke> strokes,
                                          std::vector<Segment> wall_lines, std::vector<Segment> door_lines) {
  constexpr std::size_t lines_of_a_window = 3;
  std::vector<Segment> sides;
  std::vector<const Stroke*> owners;
  for (const RoledStroke& stroke : strokes) {
    if (stroke.role == Role::unknown) site::add_sides(stroke.line, sides);
    owners.resize(sides.size(), &stroke);
  }
  if (sides.empty()) return {};
  const SegmentIndex lines(std::move(sides)), walls(std::move(wall_lines)), doors(std::move(door_lines));
  std::vector<site::WallGap> gaps = site::find_gaps(walls);
  for (const Segment& line : lines.all()) {
    if (bridges_walls(line, walls)) gaps.push_back({site::lengthened(line, 0.12)});
  }
  std::vector<CrossedGap> found;
  const SegmentIndex index(site::lines_of(gaps));
  std::vector<bool> is_shut(gaps.size());
  for (std::size_t number = 0; number < gaps.size(); ++number) {
    const site::WallGap& gap = gaps[number];
    const double reach = std::max(gap.thickness / 2, 0.1) + 0.1, width = site::span_of(gap.line);
    const Vec2 along = site::direction_of(gap.line);
    if (is_shut[number] || width < site::narrowest_doorway ||
        !doors.near(site::middle_of(gap.line), reach + 0.2).empty())
      continue;
    // A mullion may be in the middle.
    const Vec2 at = gap.line[0] + along * (0.4 * width);
    std::map<std::string, std::set<long>> offsets;  // In centimetres, by layer.
    for (const std::uint32_t i : lines.near(at, reach)) {
      const Segment& line = lines.all()[i];
      const double share = site::span_of(line) / width;
      if (site::runs_along(line, along) && share > 0.3 && share < 1.3)
        offsets[owners[i]->layer].insert(std::lround(100 * cross(along, line[0] - at)));
    }
    for (const auto& [layer, own] : offsets) {
      const auto is_within_wall = [&](long offset) {
        return std::abs(offset) + 2 < std::lround(50 * gap.thickness);
      };
      found.push_back(
          {gap.line, layer, own.size() >= lines_of_a_window || ranges::count_if(own, is_within_wall) > 1});
      if (!found.back().is_window) continue;
      // Each line of a window gives its gap again.
      for (const std::uint32_t i : index.near(site::middle_of(gap.line), reach))
        is_shut[i] = is_shut[i] ||
                     (site::runs_along(gaps[i].line, along) && site::span_of(gaps[i].line) < width + 0.3);
    }
  }
  return found;
}

}  // namespace voxway::dxf
