#include "io/dxf/doors.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/ranges.hpp"
#include "site/building/wall_gaps.hpp"

namespace voxway::dxf {
namespace {

using site::Segment;
using site::SegmentIndex;

/// How far a hinge or the end of a leaf may be from its jamb, in metres.
constexpr double to_jamb = 0.25;

bool has_doors(Role role) { return role == Role::doors || role == Role::openings; }

template <class Wanted>
SegmentIndex sides_where(std::span<const RoledStroke> strokes, Wanted is_wanted) {
  std::vector<Segment> sides;
  for (const RoledStroke& stroke : strokes) {
    if (is_wanted(stroke)) site::add_sides(stroke.line, sides);
  }
  return SegmentIndex(std::move(sides));
}

struct Swing {
  explicit Swing(const RoledStroke& stroke) : arc(&stroke), hinge(stroke.centre.value_or(Vec2{})) {
    // Its leaf, and the shut door, may be sides of the same polyline.
    const auto is_on_arc = [&, reach = distance(hinge, stroke.line[stroke.line.size() / 2])](Vec2 at) {
      return distance(at, hinge) > reach / 2;
    };
    const Outline& line = stroke.line;
    ends = {line[is_on_arc(line[0]) ? 0 : 1], line[line.size() - (is_on_arc(line.back()) ? 1 : 2)]};
    radius = distance(hinge, ends[0]);
  }

  [[nodiscard]] bool is_quarter() const {
    return std::abs(dot(unit(ends[0] - hinge), unit(ends[1] - hinge))) < 0.3;
  }

  /// Whether a straight line runs most of the way from the hinge to one end.
  [[nodiscard]] bool has_leaf(Vec2 end, const SegmentIndex& lines) const {
    return ranges::any_of(lines.near((hinge + end) * 0.5, 0.1 * radius), [&](std::uint32_t i) {
      const Segment& line = lines.all()[i];
      return site::runs_along(line, unit(end - hinge)) && std::abs(site::span_of(line) / radius - 1) < 0.4;
    });
  }

  const RoledStroke* arc;
  Vec2 hinge;
  std::array<Vec2, 2> ends;
  double radius = 0;
};

class DoorFinder {
 public:
  explicit DoorFinder(std::span<RoledStroke> strokes)
      : strokes_(strokes),
        walls_(sides_where(
            strokes, [](const RoledStroke& one) { return one.role == Role::walls && !is_swing_sized(one); })),
        lines_(sides_where(strokes, [](const RoledStroke& one) { return one.role != Role::ignored; })),
        leaves_(sides_where(
            strokes,
            [](const RoledStroke& one) { return one.role != Role::ignored && one.role != Role::walls; })),
        panes_(sides_where(strokes, [](const RoledStroke& one) { return one.role == Role::windows; })),
        gaps_(site::find_gaps(walls_)),
        gap_lines_(site::lines_of(gaps_)) {}

  std::vector<Segment> run() {
    std::vector<Swing> swings;
    std::vector<Segment> tips;
    for (const RoledStroke& stroke : strokes_) {
      if (stroke.role == Role::ignored || !is_swing_sized(stroke)) continue;
      for (const Vec2 end : swings.emplace_back(stroke).ends) tips.push_back({end, end});
    }
    const SegmentIndex tip_index(tips);
    std::vector<Swing> doors;
    std::vector<Segment> shut;
    for (const Swing& swing : swings) {
      const auto end = has_doors(swing.arc->role) ? shut_end_of(swing, tip_index, swings)
                                                  : end_in_gap(swing, tip_index, swings);
      if (!end) continue;
      doors.push_back(swing);
      shut.push_back({swing.hinge, *end});
    }
    std::vector<Segment> found = paired(shut);
    add_sliding_doors(doors, found);
    claim_strokes(doors, shut);
    add_doors_in_gaps(found);
    return found;
  }

 private:
  static bool is_swing_sized(const RoledStroke& stroke) {
    if (!stroke.centre) return false;
    const Swing swing(stroke);
    return has_doors(stroke.role)
               ? swing.radius >= 0.3 && swing.radius <= 2.5 && site::span_of(swing.ends) >= 0.2 * swing.radius
               : swing.radius >= 0.3 && swing.radius <= 1.5 && swing.is_quarter();
  }

  /// To the nearest wall or window that runs this way, up to a metre.
  [[nodiscard]] double to_wall_along(Vec2 at, Vec2 way) const {
    double nearest = 1;
    for (const SegmentIndex* lines : {&walls_, &panes_}) {
      for (const std::uint32_t i : lines->near(at, nearest)) {
        const Segment& wall = lines->all()[i];
        if (site::runs_along(wall, way))
          nearest = std::min(nearest, std::sqrt(squared_distance(at, wall[0], wall[1])));
      }
    }
    return nearest;
  }

  /// Whether a second leaf comes to this end from the other way. `tips` has the two ends of each swing.
  static bool meets_leaf(const Swing& swing, Vec2 end, const SegmentIndex& tips,
                         std::span<const Swing> swings) {
    return ranges::any_of(tips.near(end, 0.1), [&](std::uint32_t i) {
      return dot(unit(end - swing.hinge), unit(end - swings[i / 2].hinge)) < -0.95;
    });
  }

  /// The shut end meets a second leaf, or spans a gap and lies along a wall. The leaf is mostly drawn open.
  [[nodiscard]] Vec2 shut_end_of(const Swing& swing, const SegmentIndex& tips,
                                 std::span<const Swing> swings) const {
    const auto doubt = [&](Vec2 end) {
      const Vec2 way = unit(end - swing.hinge);
      const double at_end = meets_leaf(swing, end, tips, swings) ? -1 : to_wall_along(end, way);
      const bool is_in_gap =
          ranges::any_of(gap_lines_.near(swing.hinge + way * (0.8 * swing.radius), to_jamb),
                         [&](std::uint32_t i) { return site::runs_along(gaps_[i].line, way); });
      return at_end - (is_in_gap ? 1.5 : 0) + to_wall_along(swing.hinge, way) +
             (swing.has_leaf(end, leaves_) ? 1 : 0) - (spans_gap(swing, end) ? 1 : 0);
    };
    return swing.ends[doubt(swing.ends[0]) <= doubt(swing.ends[1]) ? 0 : 1];
  }

  [[nodiscard]] bool is_open_between(Vec2 hinge, Vec2 end) const {
    return !walls_.near(hinge, to_jamb).empty() &&
           walls_.near((hinge + end) * 0.5, std::min(to_jamb, 0.3 * distance(hinge, end))).empty();
  }
  [[nodiscard]] bool spans_gap(const Swing& swing, Vec2 end) const {
    return is_open_between(swing.hinge, end) && !walls_.near(end, to_jamb).empty();
  }

  /// On other layers an arc may be furniture, a curved wall or a casement. A door has a leaf, and shuts a gap
  /// in which there is no glass, alone or with a second leaf.
  [[nodiscard]] std::optional<Vec2> end_in_gap(const Swing& swing, const SegmentIndex& tips,
                                               std::span<const Swing> swings) const {
    constexpr std::size_t lines_of_a_window = 3;
    std::optional<Vec2> found;
    for (std::size_t i = 0; i < 2; ++i) {
      const Vec2 end = swing.ends[i];
      const bool has_leaf =
          swing.has_leaf(swing.ends[1 - i], swing.arc->role == Role::walls ? lines_ : leaves_);
      const bool is_double = is_open_between(swing.hinge, end) && meets_leaf(swing, end, tips, swings);
      const auto glass = ranges::count_if(
          panes_.near((swing.hinge + end) * 0.5, 0.3),
          [&](std::uint32_t pane) { return site::runs_along(panes_.all()[pane], unit(end - swing.hinge)); });
      if (has_leaf && (spans_gap(swing, end) || (is_double && !found)) &&
          std::size_t(glass) < lines_of_a_window)
        found = end;
    }
    return found;
  }

  /// Two leaves that meet are one door, and so are two swings of one leaf.
  static std::vector<Segment> paired(const std::vector<Segment>& leaves) {
    constexpr double meeting = 0.1;
    const SegmentIndex index(leaves);
    std::vector<bool> is_taken(leaves.size());
    std::vector<Segment> doors;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (is_taken[i]) continue;
      Segment& door = doors.emplace_back(leaves[i]);
      for (const std::uint32_t k : index.near(leaves[i][1], meeting)) {
        const double alike = dot(site::direction_of(leaves[i]), site::direction_of(leaves[k]));
        if (distance(leaves[i][1], leaves[k][1]) >= meeting || std::abs(alike) < 0.95) continue;
        is_taken[k] = true;
        if (alike < 0) door[1] = leaves[k][0];
      }
    }
    return doors;
  }

  /// A block on a door layer that has no swing is as wide as its longest line.
  void add_sliding_doors(std::span<const Swing> swings, std::vector<Segment>& doors) const {
    std::map<std::size_t, std::vector<Segment>> blocks;
    for (const RoledStroke& stroke : strokes_) {
      if (stroke.insert != 0 && stroke.role == Role::doors)
        site::add_sides(stroke.line, blocks[stroke.insert]);
    }
    for (const Swing& swing : swings) blocks.erase(swing.arc->insert);
    for (const auto& [insert, sides] : blocks) {
      if (sides.empty()) continue;
      const auto longest = std::max_element(sides.begin(), sides.end(), [](const auto& a, const auto& b) {
        return site::span_of(a) < site::span_of(b);
      });
      const Line line = Line::through({}, site::direction_of(*longest), 1);
      Interval along;
      Interval across;
      for (const Segment& side : sides) {
        for (const Vec2 end : side) {
          along.add(line.along(end));
          across.add(line.distance(end));
        }
      }
      const Line middle = {line.normal, (across.low + across.high) / 2};
      if (along.high - along.low >= site::narrowest_doorway && along.high - along.low < 10 &&
          across.high - across.low <= 0.5)
        doors.push_back({middle.at(along.low), middle.at(along.high)});
    }
  }

  /// On the arc's own layer, a door has what lies in its swing or in its doorway. Among walls it has only its
  /// leaf.
  void claim_strokes(std::span<const Swing> swings, const std::vector<Segment>& shut) {
    const SegmentIndex index(shut);
    std::vector<RoledStroke*> claimed;
    for (RoledStroke& stroke : strokes_) {
      if (stroke.role == Role::ignored || stroke.role == Role::doors) continue;
      for (const std::uint32_t i : index.near(stroke.line[0], 3)) {
        const Swing& swing = swings[i];
        const Vec2 along = site::direction_of(shut[i]);
        const Vec2 tip = swing.ends[swing.ends[0] == shut[i][1] ? 1 : 0];
        const auto is_in_door = [&](Vec2 at) {
          if (stroke.role == Role::walls) return squared_distance(at, swing.hinge, tip) < 0.06 * 0.06;
          const double across = dot(at - swing.hinge, along);
          return across > -0.1 && across < swing.radius + 0.1 &&
                 distance(at, swing.hinge) <= swing.radius + to_jamb;
        };
        const bool is_leaf = stroke.role != Role::walls || ranges::any_of(stroke.line, [&](Vec2 at) {
                               return distance(at, swing.hinge) > swing.radius / 2;
                             });
        const bool is_kin = stroke.layer == swing.arc->layer || stroke.role == Role::openings;
        if (&stroke == swing.arc || (is_kin && is_leaf && ranges::all_of(stroke.line, is_in_door)))
          claimed.push_back(&stroke);
      }
    }
    for (RoledStroke* stroke : claimed) stroke->role = Role::doors;
  }

  /// Loose lines in a gap of a wall are a sliding or folding door if they are on a layer of doors, or on one
  /// of openings where they leave it ajar, as no window's do.
  void add_doors_in_gaps(std::vector<Segment>& doors) {
    std::vector<Segment> sides;
    std::vector<RoledStroke*> owners;
    for (RoledStroke& stroke : strokes_) {
      if (has_doors(stroke.role)) site::add_sides(stroke.line, sides);
      owners.resize(sides.size(), &stroke);
    }
    const SegmentIndex panels(std::move(sides));
    std::vector<Segment> ways = doors;
    ways.insert(ways.end(), gap_lines_.all().begin(), gap_lines_.all().end());
    const SegmentIndex index(std::move(ways));
    std::vector<bool> is_door(index.all().size());
    std::fill_n(is_door.begin(), doors.size(), true);
    for (std::size_t i = 0, first = doors.size(); i < gaps_.size(); ++i) {
      const Segment& gap = gaps_[i].line;
      const double reach = gaps_[i].thickness / 2 + 0.1;
      const auto is_known = [&](std::uint32_t k) {
        return is_door[k] && site::runs_along(index.all()[k], site::direction_of(gap));
      };
      if (site::span_of(gap) < site::narrowest_doorway ||
          ranges::any_of(index.near(site::middle_of(gap), reach + 0.2), is_known))
        continue;
      std::vector<std::uint32_t> near = panels.near(site::lengthened(gap, -reach), reach);
      std::erase_if(
          near, [&](std::uint32_t k) { return !site::runs_along(panels.all()[k], site::direction_of(gap)); });
      const double covered = share_covered(gap, panels, near);
      const bool has_glass =
          ranges::any_of(near, [&](std::uint32_t k) { return owners[k]->role == Role::openings; });
      if (covered < 0.3 || (has_glass && covered > 0.85) || !panes_.near(site::middle_of(gap), reach).empty())
        continue;
      for (const std::uint32_t k : panels.near(site::lengthened(gap, -reach), reach))
        owners[k]->role = Role::doors;
      is_door[first + i] = true;
      doors.push_back(gap);
    }
  }

  static double share_covered(const Segment& gap, const SegmentIndex& lines,
                              std::span<const std::uint32_t> chosen) {
    constexpr int samples = 40;
    int covered = 0;
    for (int i = 0; i < samples; ++i) {
      const Vec2 at = gap[0] + (gap[1] - gap[0]) * ((i + 0.5) / samples);
      covered += int(ranges::any_of(chosen, [&](std::uint32_t k) {
        return dot(lines.all()[k][0] - at, gap[1] - gap[0]) * dot(lines.all()[k][1] - at, gap[1] - gap[0]) <=
               0;
      }));
    }
    return 1.0 * covered / samples;
  }

  std::span<RoledStroke> strokes_;
  SegmentIndex walls_;
  SegmentIndex lines_;
  SegmentIndex leaves_;  // All lines but walls.
  SegmentIndex panes_;
  std::vector<site::WallGap> gaps_;
  SegmentIndex gap_lines_;
};

}  // namespace

void recognise_arc(Stroke& stroke) {
  constexpr std::size_t fewest = 5;
  const Outline& line = stroke.line;
  if (stroke.centre || stroke.bottom || line.size() < fewest) return;
  // Through three points that are on the arc even if the line starts and ends at the hinge.
  const Vec2 a = line[1], b = line[line.size() / 2] - a, c = line[line.size() - 2] - a;
  if (std::abs(cross(b, c)) <= 1e-3 * dot(c, c)) return;
  const Vec2 centre = a + left_of(c * dot(b, b) - b * dot(c, c)) * (-0.5 / cross(b, c));
  const double radius = distance(centre, a);
  std::size_t on_arc = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const double share = distance(line[i], centre) / radius;
    const bool is_hinge = share < 0.1 && (i == 0 || i + 1 == line.size());
    const bool is_step = i < 2 || i + 2 > line.size() || distance(line[i - 1], line[i]) < 0.6 * radius;
    if (!is_hinge && !(std::abs(share - 1) < 0.03 && is_step)) return;
    on_arc += is_hinge ? 0 : 1;
  }
  if (on_arc >= fewest) stroke.centre = centre;
}

double usual_swing(std::span<const RoledStroke> strokes) {
  const auto is_wanted = [](const RoledStroke& stroke) {
    return has_doors(stroke.role) || stroke.role == Role::windows;
  };
  const SegmentIndex lines =
      sides_where(strokes, [&](const RoledStroke& one) { return is_wanted(one) && !one.centre; });
  std::vector<double> radii;
  int leaves_to_seek = 500;  // A sample shows the unit.
  for (const RoledStroke& stroke : strokes) {
    if (!stroke.centre || !is_wanted(stroke) || (stroke.role != Role::doors && leaves_to_seek-- <= 0))
      continue;
    const Swing swing(stroke);
    const bool has_leaf = stroke.role == Role::doors || swing.has_leaf(swing.ends[0], lines) ||
                          swing.has_leaf(swing.ends[1], lines);
    if (swing.radius > 0 && swing.is_quarter() && has_leaf) radii.push_back(swing.radius);
  }
  if (radii.empty()) return 0;
  std::sort(radii.begin(), radii.end());
  // Handles and hinges have arcs too.
  const auto first = std::lower_bound(radii.begin(), radii.end(), radii.back() / 4);
  return first[(radii.end() - first) / 2];
}

std::vector<Segment> find_doors(std::span<RoledStroke> strokes) { return DoorFinder(strokes).run(); }

}  // namespace voxway::dxf
