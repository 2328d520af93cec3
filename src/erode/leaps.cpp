// The edges of the floor are sampled, and from each sample a ray looks outward for floor to land on (after
// Mononen, "Automatic Annotations in Killzone 3 and Beyond", 2011). A climb is a drop the other way.
//
// Invariant: nothing is within the body's radius of the way, from a step over the higher end to the top of
// the arc, nor in the column over the lower end.
#include "erode/leaps.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "base/sort_stably.hpp"
#include "geometry/leap_arc.hpp"

namespace voxway::erosion {
namespace {

constexpr double leap_spacing = 0.5;
/// Run over rise of a face that still counts as sheer, so that leaving it is a drop and no jump.
constexpr double cliff_lean = 0.35;

double farthest_ledge(const LeapLimits& limits, const navmesh::Gait& gait) {
  const double deepest = std::max({limits.drop, limits.climb, gait.step}) + 2 * height_tolerance;
  return std::max(limits.jump, gait.gap + cliff_lean * deepest) + 2 * hairline;
}

struct Brink {
  std::int32_t edge;
  Vec2 at;
  Vec2 out;
};

/// Its height is as rough as the wall's.
Point place_of(const clearance::ClearanceMesh& clearance, const Brink& brink) {
  const auto [a, b] = clearance.ends_of(brink.edge);
  const double share = a == b ? 0 : distance(a, brink.at) / distance(a, b);
  return {
      brink.at.x,
      std::lerp(clearance.corner_height(brink.edge), clearance.corner_height(next_edge(brink.edge)), share),
      brink.at.z};
}

/// One sample for each short stretch of wall, however many edges that stretch has.
std::vector<Brink> sample_brinks(const clearance::ClearanceMesh& clearance) {
  constexpr double most_on_edge = 2000;
  std::vector<Brink> brinks;
  std::vector<bool> seen(clearance.half_edges().size());
  for (std::int32_t first = 0; first < 3 * clearance.triangle_count(); ++first) {
    double since = leap_spacing;
    for (std::int32_t edge = first; clearance.half_edges()[edge].twin < 0 && !seen[edge];) {
      seen[edge] = true;
      const auto [a, b] = clearance.ends_of(edge);
      const double length = distance(a, b);
      since += length;
      if (since >= leap_spacing || length > leap_spacing / 2) {
        const int count = int(std::clamp(std::ceil(length / leap_spacing), 1.0, most_on_edge));
        for (int i = 0; i < count; ++i)
          brinks.push_back({edge, a + (b - a) * ((i + 0.5) / count), left_of(unit(a - b))});
        since = 0;
      }
      for (edge = next_edge(edge); clearance.half_edges()[edge].twin >= 0;)
        edge = next_edge(clearance.half_edges()[edge].twin);
    }
  }
  return brinks;
}

class LeapFinder {
 public:
  LeapFinder(const Erosion& erosion, const scene::Scene& scene, const LeapLimits& limits)
      : erosion_(erosion),
        clearance_(erosion.clearance()),
        scene_(scene),
        radius_(erosion.radius()),
        limits_(limits),
        step_(clearance_.profile().step + height_tolerance),
        deepest_(std::max({limits.drop, limits.climb, step_}) + height_tolerance) {}

  [[nodiscard]] std::vector<Leap> from_all(std::span<const Brink> brinks) const {
    std::vector<std::vector<Leap>> by_brink(brinks.size());
    parallel_for(brinks.size(), [&](std::size_t i) { add_from(brinks[i], by_brink[i]); });
    std::vector<Leap> leaps;
    for (const auto& some : by_brink) leaps.insert(leaps.end(), some.begin(), some.end());
    return leaps;
  }

 private:
  /// Where the ray first passes over a facet.
  struct Ledge {
    double gap;
    double fall;
    Vec2 at;
    clearance::FacetRef ref;
  };

  void add_from(const Brink& brink, std::vector<Leap>& leaps) const {
    const auto edge = location_in(clearance_, brink.edge / 3,
                                  nearest_inside(clearance_.corners_of(brink.edge / 3), brink.at));
    const auto from = edge ? standing(*edge, brink.at - brink.out * radius_) : std::nullopt;
    if (!from) return;
    std::vector<double> settled;  // Heights at which floor has been landed on, or found to be cut off.
    for (const Ledge& ledge : ledges_from(brink, edge->height())) {
      const auto is_level = [&](double fall) { return std::abs(fall - ledge.fall) <= step_; };
      if (std::any_of(settled.begin(), settled.end(), is_level)) continue;
      const bool sheer =
          ledge.fall > step_ && ledge.gap <= clearance_.profile().gap + cliff_lean * ledge.fall;
      const bool down = ledge.fall <= std::max(step_, limits_.drop + height_tolerance);
      const bool up = ledge.fall > step_ && ledge.fall <= limits_.climb + height_tolerance;
      if (!(down || up) || !(sheer || (limits_.jump > 0 && ledge.gap <= limits_.jump + hairline))) continue;
      const auto touch = location_on(clearance_, ledge.ref, ledge.at);
      const auto to =
          touch ? standing(*touch, brink.at + brink.out * (ledge.gap + radius_ + hairline)) : std::nullopt;
      if (!to) continue;
      settled.push_back(ledge.fall);
      if (from->height() - to->height() > deepest_ + step_) continue;
      if (!has_room(*from, *to)) {
        add_vault(brink, ledge, *from, *to, leaps);
        continue;
      }
      if (down)
        leaps.push_back({sheer ? LinkKind::drop : LinkKind::jump, from->point(), to->point(),
                         place_of(clearance_, brink)});
      if (up)
        leaps.push_back({sheer ? LinkKind::climb : LinkKind::jump, to->point(), from->point(),
                         place_of(clearance_, brink)});
    }
  }

  [[nodiscard]] std::optional<clearance::FloorPoint> standing(const clearance::FloorPoint& origin,
                                                              Vec2 near) const {
    const auto position = erosion_.nearest_standing(origin, near, radius_ + corner_excess);
    return position ? erosion_.floor_point(*position) : std::nullopt;
  }

  /// Nearest first.
  [[nodiscard]] std::vector<Ledge> ledges_from(const Brink& brink, double height) const {
    const double reach = farthest_ledge(limits_, erosion_.navmesh().gait());
    const Vec2 near = brink.at + brink.out * index_padding;
    const Vec2 far = near + brink.out * reach;
    std::vector<Ledge> ledges;
    clearance_.facets_near(
        Box::none().with({near.x, height - deepest_, near.z}).with({far.x, height + step_, far.z}),
        [&](const clearance::FacetRef& ref) {
          const auto corners = ref.tile->corners_of(*ref.facet);
          const Interval shares = shares_inside(corners, near, far);
          if (shares.empty()) return;
          const Vec2 at = nearest_inside(corners, near + (far - near) * shares.low);
          const double fall = height - ref.facet->plane.at(at);
          if (fall >= -step_) ledges.push_back({index_padding + shares.low * reach, fall, at, ref});
        });
    sort_stably(ledges.begin(), ledges.end(), [](const Ledge& a, const Ledge& b) { return a.gap < b.gap; });
    return ledges;
  }

  [[nodiscard]] double body_radius() const { return std::max(radius_ - arc_tolerance, radius_ / 2); }
  /// The floor itself may rise this much within the body.
  [[nodiscard]] double sole_of(const clearance::FloorPoint& end) const {
    return step_ + radius_ * norm(end.ref.facet->plane.gradient);
  }

  [[nodiscard]] bool has_room(const clearance::FloorPoint& from, const clearance::FloorPoint& to) const {
    const double body = body_radius();
    const double top = std::max(from.height(), to.height());
    const double head = top + clearance_.profile().height - height_tolerance;
    const clearance::FloorPoint& lower = from.height() < to.height() ? from : to;
    return scene_.is_free(
               from.at, to.at, body,
               {top + std::max(sole_of(from), sole_of(to)), head + leap_lift(from.point(), to.point())}) &&
           scene_.is_free(lower.at, lower.at, body, {lower.height() + sole_of(lower), head}) &&
           !crosses_closed(from, to);
  }

  /// Over a wall that is too thin to stand on. Where the far side is lower it has no such ledge of its own,
  /// so the way back is added too.
  void add_vault(const Brink& brink, const Ledge& ledge, const clearance::FloorPoint& from,
                 const clearance::FloorPoint& to, std::vector<Leap>& leaps) const {
    constexpr int halvings = 8;
    const double body = body_radius();
    const double height = clearance_.profile().height;
    Interval top = {std::max(from.height(), to.height()) + step_,
                    from.height() + limits_.climb + height_tolerance};
    const auto is_clear_at = [&](double level) {
      return scene_.is_free(from.at, to.at, body, {level, top.high + height_tolerance});
    };
    if (limits_.jump == 0 || top.empty() || ledge.gap > 2 * (radius_ + corner_excess) ||
        !is_clear_at(top.high) || is_clear_at(top.low))
      return;
    for (int i = 0; i < halvings; ++i) {
      const double middle = (top.low + top.high) / 2;
      (is_clear_at(middle) ? top.high : top.low) = middle;
    }
    const Vec2 crest = brink.at + brink.out * (ledge.gap / 2);
    const Point over = {crest.x, top.high, crest.z};
    const double head = over.y + height + leap_lift(from.point(), to.point());
    const auto is_free_over = [&](const clearance::FloorPoint& end) {
      return scene_.is_free(end.at, end.at, body, {end.height() + sole_of(end), head});
    };
    if (top.low - to.height() > deepest_ || !scene_.is_free(from.at, to.at, body, {over.y, head}) ||
        !is_free_over(from) || !is_free_over(to) || crosses_closed(from, to))
      return;
    leaps.push_back({LinkKind::climb, from.point(), to.point(), place_of(clearance_, brink), over});
    if (ledge.fall > step_ && top.low - to.height() <= limits_.climb)
      leaps.push_back({LinkKind::climb, to.point(), from.point(), place_of(clearance_, brink), over});
  }

  /// A closed area may be only as high as the feet, but nobody is to jump a shut door.
  [[nodiscard]] bool crosses_closed(const clearance::FloorPoint& from,
                                    const clearance::FloorPoint& to) const {
    return std::any_of(scene_.closed().begin(), scene_.closed().end(), [&](const scene::Area& area) {
      return !area.inside(from.point(), to.point()).empty();
    });
  }

  const Erosion& erosion_;
  const clearance::ClearanceMesh& clearance_;
  const scene::Scene& scene_;
  double radius_;
  LeapLimits limits_;
  double step_;
  double deepest_;
};

}  // namespace

double leap_reach(const LeapLimits& limits, const navmesh::Gait& gait) {
  return limits.any() ? farthest_ledge(limits, gait) + 2 * (gait.radius + corner_excess) : 0;
}

std::vector<Leap> find_leaps(const Erosion& erosion, const scene::Scene& scene, const LeapLimits& limits,
                             const Box& bounds) {
  if (!limits.any()) return {};
  std::vector<Brink> brinks = sample_brinks(erosion.clearance());
  std::erase_if(brinks, [&](const Brink& brink) { return !bounds.holds(brink.at); });
  return LeapFinder(erosion, scene, limits).from_all(brinks);
}

}  // namespace voxway::erosion
