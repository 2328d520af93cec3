#include "bake/obstacle_carving.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "bake/holes.hpp"
#include "base/sort_unique.hpp"
#include "navmesh/location.hpp"
#include "navmesh/surface_walk.hpp"

namespace voxway {
namespace {

/// Each change cuts all the holes again. With more than this, baking a few tiles is quicker.
constexpr std::size_t most_prisms = 256;
/// More than the desks and handrails beside them: the floor itself is in doubt.
constexpr std::size_t most_doubtful_triangles = 2048;
/// Floor that misses a limit by less than this is in doubt.
constexpr double slack = 0.005;
/// Floor this near to a prism may be joined to its top, across a crack.
constexpr double beside = crack_width + slack;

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

class Stamper {
 public:
  Stamper(const Ground& bare, double radius) : bare_(bare), profile_(bare.profile()), radius_(radius) {}

  /// False if it leaves too much in doubt.
  bool add(const Prism& prism) {
    const double step = profile_.step + slack;
    const double passes_under = prism.bounds.min.y - profile_.height;
    const Box near = {prism.bounds.min - Point{beside, profile_.height + step, beside},
                      prism.bounds.max + Point{beside, step, beside}};
    std::vector<Part> parts = parts_near(prism, near);
    const auto blocked = std::partition(parts.begin(), parts.end(), [&](const Part& part) {
      return part.bounds.max.y < passes_under - slack;
    });
    std::vector<std::uint32_t> islands;
    std::vector<std::int32_t> doubtful;
    for (const Part& part : std::span(parts).subspan(blocked - parts.begin())) {
      islands.push_back(bare_.island_of(part.footing));
      // A hole takes all of a triangle's floor that is under the prism, or none.
      const Box stride = part.bounds.grown({slack, step, slack});
      if (part.bounds.min.y > passes_under + slack && part.bounds.max.y < prism.bounds.max.y - step &&
          std::none_of(
              parts.begin(), blocked, [&](const Part& free) { return free.bounds.overlaps(stride); }))
        continue;
      if (const auto spot = spot_on(bare_, part.footing, part.centre)) doubtful.push_back(spot->triangle);
    }
    sort_unique(islands);
    for (const std::uint32_t island : islands) add_hole(island, prism, doubtful);
    return spread_doubt(prism, std::move(doubtful));
  }

  Stamping finish(std::vector<Prism> prisms) const {
    Stamping stamping;
    for (const std::int32_t triangle : doubtful_) stamping.doubts.push_back(bare_.bounds_of(triangle));
    for (const Prism& prism : prisms) {
      const auto [min, max] = prism.bounds;
      stamping.doubts.push_back({{min.x, max.y, min.z}, max});
    }
    Ground::Islands islands = bare_.islands();
    for (const auto& [island, holes] : holes_) {
      const auto height = [&, first = bare_.first_triangle(island)](std::int32_t own, Vec2 at) {
        return height_in(first + own, at).value_or(bare_.heights_of(first + own).low);
      };
      islands[island] = std::make_shared<const Island>(cut_holes(islands[island], holes, height, profile_));
    }
    stamping.ground = std::make_shared<const Ground>(bare_, std::move(islands), std::move(prisms));
    return stamping;
  }

 private:
  /// The part of a facet that is near a prism.
  struct Part {
    Footing footing;
    Box bounds;
    Vec2 centre;
  };

  [[nodiscard]] std::vector<Part> parts_near(const Prism& prism, const Box& near) const {
    std::vector<Part> parts;
    bare_.facets_near(near, [&](const Footing& footing) {
      const auto corners = overlap(footing.tile->corners_of(*footing.facet), prism.outline, beside);
      Box bounds = Box::none();
      for (const Vec2 at : corners) bounds = bounds.with({at.x, footing.facet->plane.at(at), at.z});
      if (bounds.overlaps(near)) parts.push_back({footing, bounds, centre_of(corners)});
    });
    return parts;
  }

  [[nodiscard]] std::optional<double> height_in(std::int32_t triangle, Vec2 at) const {
    const auto footing = footing_in(bare_, triangle, at);
    return footing ? std::optional(footing->facet->plane.at(at)) : std::nullopt;
  }

  void add_hole(std::uint32_t island, const Prism& prism, std::vector<std::int32_t>& doubtful) {
    const Interval blocked = {prism.bounds.min.y - profile_.height, prism.bounds.max.y};
    Hole hole = {prism.outline, {}};
    bare_.islands()[island]->index.near(prism.outline, 0, [&](std::span<const std::uint32_t> bucket) {
      hole.triangles.insert(hole.triangles.end(), bucket.begin(), bucket.end());
    });
    sort_unique(hole.triangles);
    std::erase_if(hole.triangles, [&](std::int32_t own) {
      const std::int32_t triangle = bare_.first_triangle(island) + own;
      const HeightRange heights = bare_.heights_of(triangle);
      if (heights.low > blocked.high || heights.high < blocked.low) return true;
      const auto under = overlap(bare_.corners_of(triangle), prism.outline, 0);
      if (under.empty()) return true;
      const auto height = height_in(triangle, centre_of(under));
      if (!height) doubtful.push_back(triangle);
      return !height || *height > blocked.high || *height < blocked.low;
    });
    if (!hole.triangles.empty()) holes_[island].push_back(std::move(hole));
  }

  /// Doubt goes wherever the body fits. Near the prism it passes any gap, which the prism's top may widen.
  bool spread_doubt(const Prism& prism, std::vector<std::int32_t> pending) {
    std::set<std::int32_t> seen;
    while (!pending.empty() && seen.size() <= most_doubtful_triangles) {
      const std::int32_t triangle = pending.back();
      pending.pop_back();
      if (!seen.insert(triangle).second) continue;
      for (const Portal& portal : bare_.portals().subspan(3 * std::size_t(triangle), 3)) {
        if (portal.twin < 0) continue;
        const std::array ends = {portal.from, bare_.portals()[portal.twin].from};
        if (portal.width >= 2 * radius_ - slack || !overlap(ends, prism.outline, beside + radius_).empty())
          pending.push_back(portal.twin / 3);
      }
    }
    doubtful_.merge(seen);
    return doubtful_.size() <= most_doubtful_triangles;
  }

  const Ground& bare_;
  Profile profile_;
  double radius_;
  std::map<std::uint32_t, std::vector<Hole>> holes_;  // By island.
  std::set<std::int32_t> doubtful_;
};

}  // namespace

bool Stamping::is_sure(const Box& box) const {
  return std::none_of(doubts.begin(), doubts.end(), [&](const Box& doubt) { return doubt.overlaps(box); });
}

std::optional<Stamping> stamp(const Ground& bare, std::vector<Prism> prisms, double radius) {
  if (prisms.size() > most_prisms) return {};
  Stamper stamper(bare, radius);
  for (const Prism& prism : prisms) {
    const bool thin =
        area_of(prism.outline) <= slack * distance(plan(prism.bounds.min), plan(prism.bounds.max));
    if (thin || !stamper.add(prism)) return {};
  }
  return stamper.finish(std::move(prisms));
}

}  // namespace voxway
