// The edges of the floor are sampled, and from each sample a ray looks outward for floor to land on (after
// Mononen, "Automatic Annotations in Killzone 3 and Beyond", 2011). A climb is a drop the other way.
//
// Invariant: nothing is within the body's radius of the way, from a step over the higher end to the top of
// the arc, nor in the column over the lower end.
#include "path/leaps.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "geometry/leap_arc.hpp"
#include "path/standing.hpp"

namespace voxway {
namespace {

constexpr double leap_spacing = 0.5;
/// Run over rise of a face that still counts as sheer, so that leaving it is a drop and no jump.
constexpr double cliff_lean = 0.35;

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
  LeapFinder(const clearance::ClearanceMesh& clearance, const scene::Scene& scene, double radius,
             const LeapLimits& limits)
      : clearance_(clearance),
        scene_(scene),
        radius_(radius),
        limits_(limits),
        step_(clearance.profile().step + height_tolerance),
        deepest_(std::max({limits.drop, limits.climb, step_}) + height_tolerance) {}

  [[nodiscard]] std::vector<Leap> from_all(std::span<const Brink> brinks) const {
    std::vector<std::vector<Leap>> by_brink(brinks.size());
    parallel_for(brinks.size(), [&](std::size_t i) { add_from(brinks[i], by_brink[i]); });
    std::vector<Leap> leaps;
    for (const auto& some : by_brink) leaps.insert(leaps.end(), some.begin(), some.end());
    return leaps;
  }

  /// How far from its brink anything may bear on a leap.
  [[nodiscard]] Point influence() const {
    // A change alters the floor up to the reach of a tile from it.
    const double across = farthest() + 3 * radius_ + scene::Tiling::reach;
    return {across, deepest_ + 2 * clearance_.profile().height + across, across};
  }

 private:
  [[nodiscard]] double farthest() const {
    return std::max(limits_.jump, clearance_.profile().gap + cliff_lean * deepest_) + 2 * hairline;
  }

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
      if (from->height() - to->height() > deepest_ + step_ || !has_room(*from, *to)) continue;
      if (down)
        leaps.push_back({sheer ? LinkKind::drop : LinkKind::jump, *from, *to, place_of(clearance_, brink)});
      if (up)
        leaps.push_back({sheer ? LinkKind::climb : LinkKind::jump, *to, *from, place_of(clearance_, brink)});
    }
  }

  /// Where the ray first passes over a facet.
  struct Ledge {
    double gap;
    double fall;
    Vec2 at;
    clearance::FacetRef ref;
  };

  [[nodiscard]] std::optional<clearance::FloorPoint> standing(const clearance::FloorPoint& origin,
                                                              Vec2 near) const {
    return nearest_standing(clearance_, origin, near, radius_, radius_ + hairline);
  }

  /// Nearest first.
  [[nodiscard]] std::vector<Ledge> ledges_from(const Brink& brink, double height) const {
    const double reach = farthest();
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
    std::stable_sort(ledges.begin(), ledges.end(),
                     [](const Ledge& a, const Ledge& b) { return a.gap < b.gap; });
    return ledges;
  }

  [[nodiscard]] bool has_room(const clearance::FloorPoint& from, const clearance::FloorPoint& to) const {
    const double body = std::max(radius_ - arc_tolerance, radius_ / 2);
    const double top = std::max(from.height(), to.height());
    const double head = top + clearance_.profile().height - height_tolerance;
    const clearance::FloorPoint& lower = from.height() < to.height() ? from : to;
    // The floor itself may rise this much within the body.
    const auto sole = [&](const clearance::FloorPoint& end) {
      return step_ + radius_ * norm(end.ref.facet->plane.gradient);
    };
    return scene_.is_free(
               from.at, to.at, body,
               {top + std::max(sole(from), sole(to)), head + leap_lift(from.point(), to.point())}) &&
           scene_.is_free(lower.at, lower.at, body, {lower.height() + sole(lower), head}) &&
           !crosses_closed(from, to);
  }

  /// A closed area may be only as high as the feet, but nobody is to jump a shut door.
  [[nodiscard]] bool crosses_closed(const clearance::FloorPoint& from,
                                    const clearance::FloorPoint& to) const {
    return std::any_of(scene_.closed().begin(), scene_.closed().end(), [&](const scene::Area& area) {
      return !area.inside(from.point(), to.point()).empty();
    });
  }

  const clearance::ClearanceMesh& clearance_;
  const scene::Scene& scene_;
  double radius_;
  LeapLimits limits_;
  double step_;
  double deepest_;
};

}  // namespace

std::vector<Leap> find_leaps(const clearance::ClearanceMesh& clearance, const scene::Scene& scene,
                             double radius, const LeapLimits& limits) {
  return LeapFinder(clearance, scene, radius, limits).from_all(sample_brinks(clearance));
}

std::vector<Leap> patch_leaps(std::span<const Leap> base, std::span<const Box> changes,
                              const clearance::ClearanceMesh& clearance, const scene::Scene& scene,
                              double radius, const LeapLimits& limits) {
  const LeapFinder finder(clearance, scene, radius, limits);
  std::vector<scene::Area> near;  // With a weight of 0, for their index.
  near.reserve(changes.size());
  for (const Box& change : changes) near.push_back(scene::Area::of_zone(change.grown(finder.influence()), 0));
  const scene::Areas touched(std::move(near));
  std::vector<Brink> brinks = sample_brinks(clearance);
  std::erase_if(brinks,
                [&](const Brink& brink) { return touched.weight_at(place_of(clearance, brink)) > 0; });
  std::vector<Leap> leaps = finder.from_all(brinks);
  for (const Leap& leap : base) {
    if (touched.weight_at(leap.brink) == 0) continue;
    const auto from = find_location(clearance, leap.from.point(), surface_tolerance);
    const auto to = find_location(clearance, leap.to.point(), surface_tolerance);
    if (from && to) leaps.push_back({leap.kind, *from, *to, leap.brink});
  }
  return leaps;
}

}  // namespace voxway
