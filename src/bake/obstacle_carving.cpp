#include "bake/obstacle_carving.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "bake/holes.hpp"
#include "base/sort_unique.hpp"
#include "navmesh/location.hpp"
#include "navmesh/surface_walk.hpp"
#include "navmesh/validate.hpp"

namespace voxway {
namespace {

/// Each change cuts all the holes again. With more than this, baking a few tiles is quicker.
constexpr std::size_t most_prisms = 256;
/// Holes in one triangle split each other's shards. Where so many meet, the floor is open and its tiles bake
/// quickly.
constexpr int most_in_a_triangle = 12;
/// Beyond this, not just some desks and handrails are uncertain but the main floor, so carving is of no use.
constexpr std::size_t most_uncertain_triangles = 2048;

/// The part of a polygon that is in an outline whose sides are moved out by `pad`. It lasts until the next
/// call.
std::span<const Vec2> overlap(std::span<const Vec2> polygon, std::span<const Vec2> outline, double pad) {
  thread_local std::vector<Vec2> kept;
  thread_local std::vector<Vec2> next;
  kept.assign(polygon.begin(), polygon.end());
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const Vec2 out = left_of(from - to) * (pad / distance(from, to));
    clip(kept, from + out, to + out, next);
    kept.swap(next);
    if (kept.empty()) break;
    from = to;
  }
  return kept;
}

class ObstacleCarver {
 public:
  ObstacleCarver(const NavMesh& base, double radius)
      : base_(base), profile_(base.profile()), radius_(radius), beside_(profile_.gap + carving_slack) {}

  /// False if it leaves too much of the floor uncertain, or is one too many for a triangle.
  bool add(const Prism& prism) {
    const double step = profile_.step + carving_slack;
    const double passes_under = prism.bounds.min.y - profile_.height;
    const Box near = {prism.bounds.min - Point{beside_, profile_.height + step, beside_},
                      prism.bounds.max + Point{beside_, step, beside_}};
    std::vector<Part> parts = parts_near(prism, near);
    const auto blocked = std::partition(parts.begin(), parts.end(), [&](const Part& part) {
      return part.bounds.max.y < passes_under - carving_slack;
    });
    std::vector<std::uint32_t> components;
    std::vector<std::int32_t> uncertain;
    for (const Part& part : std::span(parts).subspan(blocked - parts.begin())) {
      components.push_back(base_.component_of(part.ref));
      // A hole takes all of a triangle's floor that is under the prism, or none.
      const Box stride = part.bounds.grown({carving_slack, step, carving_slack});
      if (part.bounds.min.y > passes_under + carving_slack && part.bounds.max.y < prism.bounds.max.y - step &&
          std::none_of(
              parts.begin(), blocked, [&](const Part& free) { return free.bounds.overlaps(stride); }))
        continue;
      if (const auto location = location_on(base_, part.ref, part.centre))
        uncertain.push_back(location->triangle);
    }
    sort_unique(components);
    for (const std::uint32_t component : components) add_hole(component, prism, uncertain);
    return !crowded_ && spread_uncertainty(prism, std::move(uncertain));
  }

  CarvedNavMesh finish(std::vector<Prism> prisms) const {
    CarvedNavMesh carving;
    for (const std::int32_t triangle : uncertain_) carving.uncertain.push_back(base_.bounds_of(triangle));
    for (const Prism& prism : prisms) {
      const auto [min, max] = prism.bounds;
      carving.uncertain.push_back({{min.x, max.y, min.z}, max});
    }
    NavMesh::Components components = base_.components();
    for (const auto& [component, holes] : holes_) {
      const auto height = [&, first = base_.first_triangle(component)](std::int32_t own, Vec2 at) {
        return height_in(first + own, at).value_or(base_.heights_of(first + own).low);
      };
      components[component] =
          std::make_shared<const Component>(cut_holes(components[component], holes, height, profile_));
    }
    carving.navmesh = std::make_shared<const NavMesh>(base_, std::move(components), std::move(prisms));
    navmesh::assert_valid(*carving.navmesh);
    return carving;
  }

 private:
  /// The part of a facet that is near a prism.
  struct Part {
    FacetRef ref;
    Box bounds;
    Vec2 centre;
  };

  [[nodiscard]] std::vector<Part> parts_near(const Prism& prism, const Box& near) const {
    std::vector<Part> parts;
    base_.facets_near(near, [&](const FacetRef& ref) {
      const auto corners = overlap(ref.tile->corners_of(*ref.facet), prism.outline, beside_);
      Box bounds = Box::none();
      for (const Vec2 at : corners) bounds = bounds.with({at.x, ref.facet->plane.at(at), at.z});
      if (bounds.overlaps(near)) parts.push_back({ref, bounds, centre_of(corners)});
    });
    return parts;
  }

  [[nodiscard]] std::optional<double> height_in(std::int32_t triangle, Vec2 at) const {
    const auto ref = facet_in(base_, triangle, at);
    return ref ? std::optional(ref->facet->plane.at(at)) : std::nullopt;
  }

  void add_hole(std::uint32_t component, const Prism& prism, std::vector<std::int32_t>& uncertain) {
    const Interval blocked = {prism.bounds.min.y - profile_.height, prism.bounds.max.y};
    Hole hole = {prism.outline, {}};
    base_.components()[component]->index.near(prism.outline, 0, [&](std::span<const std::uint32_t> bucket) {
      hole.triangles.insert(hole.triangles.end(), bucket.begin(), bucket.end());
    });
    sort_unique(hole.triangles);
    std::erase_if(hole.triangles, [&](std::int32_t own) {
      const std::int32_t triangle = base_.first_triangle(component) + own;
      const HeightRange heights = base_.heights_of(triangle);
      if (heights.low > blocked.high || heights.high < blocked.low) return true;
      const auto under = overlap(base_.corners_of(triangle), prism.outline, 0);
      if (under.empty()) return true;
      const auto height = height_in(triangle, centre_of(under));
      if (!height) uncertain.push_back(triangle);
      return !height || *height > blocked.high || *height < blocked.low;
    });
    for (const std::int32_t own : hole.triangles)
      crowded_ |= ++holes_in_[base_.first_triangle(component) + own] > most_in_a_triangle;
    if (!hole.triangles.empty()) holes_[component].push_back(std::move(hole));
  }

  /// Marks all that the body can walk to from these triangles. Near the prism any gap counts as wide enough,
  /// since the prism's top may widen it.
  bool spread_uncertainty(const Prism& prism, std::vector<std::int32_t> pending) {
    std::set<std::int32_t> seen;
    while (!pending.empty() && seen.size() <= most_uncertain_triangles) {
      const std::int32_t triangle = pending.back();
      pending.pop_back();
      if (!seen.insert(triangle).second) continue;
      for (const HalfEdge& portal : base_.half_edges().subspan(3 * std::size_t(triangle), 3)) {
        if (portal.twin < 0) continue;
        const std::array ends = {portal.from, base_.half_edges()[portal.twin].from};
        if (portal.width >= 2 * radius_ - carving_slack ||
            !overlap(ends, prism.outline, beside_ + radius_).empty())
          pending.push_back(portal.twin / 3);
      }
    }
    uncertain_.merge(seen);
    return uncertain_.size() <= most_uncertain_triangles;
  }

  const NavMesh& base_;
  Profile profile_;
  double radius_;
  double beside_;  // Floor this near to a prism may be joined to its top, across a gap.
  std::map<std::uint32_t, std::vector<Hole>> holes_;  // By component.
  std::map<std::int32_t, int> holes_in_;              // By triangle.
  bool crowded_ = false;
  std::set<std::int32_t> uncertain_;
};

}  // namespace

bool CarvedNavMesh::is_certain(const Box& box) const {
  return std::none_of(uncertain.begin(), uncertain.end(),
                      [&](const Box& doubt) { return doubt.overlaps(box); });
}

std::optional<CarvedNavMesh> carve_obstacles(const NavMesh& base, std::vector<Prism> prisms, double radius) {
  if (prisms.size() > most_prisms) return {};
  ObstacleCarver carver(base, radius);
  for (const Prism& prism : prisms) {
    const bool thin =
        area_of(prism.outline) <= carving_slack * distance(plan(prism.bounds.min), plan(prism.bounds.max));
    if (thin || !carver.add(prism)) return {};
  }
  return carver.finish(std::move(prisms));
}

}  // namespace voxway
