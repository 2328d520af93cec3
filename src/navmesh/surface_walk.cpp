#include "navmesh/surface_walk.hpp"

#include <string>

namespace voxway {
namespace {

/// The part of a line that is in a facet whose sides are moved out by `pad`, in shares of that line.
Interval shares_near(std::span<const Vec2> corners, Vec2 from, Vec2 to, double pad) {
  const Vec2 along = to - from;
  Interval shares;  // Of the corners, so that a sharp one does not reach far.
  for (const Vec2 corner : corners) shares.add(dot(corner - from, along) / dot(along, along));
  shares = {shares.low - pad / norm(along), shares.high + pad / norm(along)};
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    // A very short side has no direction to speak of.
    if (const double length = distance(a, b); length > on_cut) {
      const double inside = cross(b - a, from - a) + pad * length;
      const double rate = cross(b - a, along);
      if (rate > 0) shares.low = std::max(shares.low, -inside / rate);
      if (rate < 0) shares.high = std::min(shares.high, -inside / rate);
      if (rate == 0 && inside < 0) return {};
    }
    a = b;
  }
  return shares;
}

}  // namespace

void refuse_unconfirmed(const char* cause) {
  throw Error(std::string("the route cannot be confirmed: ") + cause +
              ". This is a fault in voxway. Please report it, with the model and the query");
}

std::optional<FacetExit> resume_walk(const NavMesh& navmesh, const FacetExit& lost, Vec2 from, Vec2 to) {
  const double length = distance(from, to);
  const Plane& floor = lost.ref.facet->plane;
  const double height = floor.at(from + (to - from) * lost.share);
  std::optional<FacetExit> best;
  // A seam, or a line along an edge, needs only the rounding. A simplified wall needs the padding.
  const auto look = [&](double skip, double pad) {
    const double share = std::min(lost.share + skip / length, 1.0);
    const Vec2 at = from + (to - from) * share;
    const auto index = navmesh.tile_at(at);
    if (!index) return false;
    const Tile& tile = *navmesh.tiles()[*index];
    const double reach =
        navmesh.profile().step + 4 * height_tolerance + (skip + pad) * navmesh.profile().gradient();
    for (const std::uint32_t i : tile.index.at(at)) {
      const Facet& facet = tile.facets[i];
      if (height < facet.heights.low - reach || height > facet.heights.high + reach ||
          std::abs(std::clamp<double>(facet.plane.at(at), facet.heights.low, facet.heights.high) - height) >
              reach)
        continue;
      const Interval shares = shares_near(tile.corners_of(facet), from, to, pad);
      if (shares.low <= share && shares.high >= share && (!best || shares.high > best->share))
        best = {{&tile, &facet, *index}, shares.high};
    }
    return best.has_value();
  };
  if (look(4 * least_stitch, least_stitch) || look(plan_tolerance, plan_tolerance / 2)) return best;
  for (int i = 1; i * index_padding <= longest_slit + 2 * index_padding; ++i) {
    if (look(i * index_padding, index_padding)) break;
  }
  if (!best && (1 - lost.share) * length <= 2 * index_padding) best = {lost.ref, 1};
  return best;
}

std::optional<FacetRef> facet_after(const NavMesh& navmesh, const FacetRef& ref, Vec2 from, Vec2 to) {
  return try_walk_facets(navmesh, ref, from, to, [](const FacetRef&, double, double) {});
}

std::optional<FacetRef> facet_in(const NavMesh& navmesh, std::int32_t triangle, Vec2 at) {
  const auto corners = navmesh.corners_of(triangle);
  // A triangle's sides may lie a little outside its facets, so points are taken a little inside them.
  const auto inside = [&](Vec2 point) {
    const Vec2 inward = centre_of(corners) - point;
    return point + inward * (0.02 / std::max(norm(inward), 0.02));
  };
  const Vec2 probe = inside(at);
  thread_local std::vector<FacetRef> floors;
  floors.clear();
  navmesh.for_each_floor(probe, [&](const FacetRef& ref) {
    if (may_hold(navmesh, triangle, ref, probe)) floors.push_back(ref);
  });
  // Where the floor passes over itself, the right one leads to the triangle's corners at their heights.
  const auto mismatch = [&](const FacetRef& ref) {
    double sum = 0;
    for (int i = 0; i < 3; ++i) {
      const Vec2 corner = inside(corners[i]);
      const auto there = facet_after(navmesh, ref, probe, corner);
      const double off =
          there ? std::abs(there->facet->plane.at(corner) - navmesh.corner_height(3 * triangle + i))
                : infinity;
      sum += std::min(off, 2 * navmesh.profile().height);
    }
    return sum;
  };
  std::optional<FacetRef> best;
  double least = infinity;
  for (const FacetRef& ref : floors) {
    if (const double off = floors.size() == 1 ? 0 : mismatch(ref); off < least) {
      least = off;
      best = ref;
    }
  }
  return best ? facet_after(navmesh, *best, probe, at) : std::nullopt;
}

bool may_hold(const NavMesh& navmesh, std::int32_t triangle, const FacetRef& ref, Vec2 at) {
  constexpr double height_slack = 0.05;
  const HeightRange heights = navmesh.heights_of(triangle);
  const double height = ref.facet->plane.at(at);
  const std::uint32_t component = navmesh.component_of(ref);
  return height >= heights.low - height_slack && height <= heights.high + height_slack &&
         triangle >= navmesh.first_triangle(component) && triangle < navmesh.first_triangle(component + 1);
}

}  // namespace voxway
