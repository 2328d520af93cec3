#include "clearance/surface_walk.hpp"

#include <string>

#include "base/per_thread.hpp"

namespace voxway::clearance {
namespace {

/// Whether a point may be in a facet whose sides are moved out by `pad`.
bool may_contain(std::span<const Vec2> corners, Vec2 at, double pad) {
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    const double inside = cross(b - a, at - a);
    if (inside < 0 && inside * inside > pad * pad * (dot(b - a, b - a) + on_cut * on_cut) * 1.01)
      return false;
    a = b;
  }
  return true;
}

/// A triangle's sides may lie a little outside its facets, so its points are taken a little inside them.
Vec2 inside_of(const std::array<Vec2, 3>& corners, Vec2 point) {
  const Vec2 inward = centre_of(corners) - point;
  return point + inward * (0.02 / std::max(norm(inward), 0.02));
}

/// How far from its own height a corner of a triangle is reached, by following the floor from a point.
double mismatch_at(const ClearanceMesh& clearance, std::int32_t edge, const FacetRef& ref, Vec2 from) {
  const Vec2 corner = inside_of(clearance.corners_of(edge / 3), clearance.half_edges()[edge].from);
  const auto there = facet_after(clearance, ref, from, corner);
  return there ? std::abs(there->facet->plane.at(corner) - clearance.corner_height(edge)) : infinity;
}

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

std::optional<FacetExit> resume_walk(const ClearanceMesh& clearance, const FacetExit& lost, Vec2 from,
                                     Vec2 to) {
  const double length = distance(from, to);
  const Plane& floor = lost.ref.facet->plane;
  const double height = floor.at(from + (to - from) * lost.share);
  std::optional<FacetExit> best;
  // A seam, or a line along an edge, needs only the rounding. A simplified wall needs the padding.
  const auto look = [&](double skip, double pad) {
    const double share = std::min(lost.share + skip / length, 1.0);
    const Vec2 at = from + (to - from) * share;
    const auto index = clearance.tile_at(at);
    if (!index) return false;
    const Tile& tile = *clearance.tiles()[*index];
    const double reach =
        clearance.profile().step + 4 * height_tolerance + (skip + pad) * clearance.gradient();
    for (const std::uint32_t i : tile.index.at(at)) {
      const Facet& facet = tile.facets[i];
      if (height < facet.heights.low - reach || height > facet.heights.high + reach ||
          std::abs(std::clamp<double>(facet.plane.at(at), facet.heights.low, facet.heights.high) - height) >
              reach ||
          !may_contain(tile.corners_of(facet), at, pad))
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

std::optional<FacetRef> facet_after(const ClearanceMesh& clearance, const FacetRef& ref, Vec2 from, Vec2 to) {
  return try_walk_facets(clearance, ref, from, to, [](const FacetRef&, double, double) {});
}

double height_between_corners(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at) {
  const auto corners = clearance.corners_of(triangle);
  double sum = 0;
  double weights = 0;
  for (int i = 0; i < 3; ++i) {
    const double weight = std::abs(cross(corners[(i + 1) % 3] - at, corners[(i + 2) % 3] - at));
    sum += weight * clearance.corner_height(3 * triangle + i);
    weights += weight;
  }
  return weights > 0 ? sum / weights : clearance.corner_height(3 * triangle);
}

bool leads_to_corner(const ClearanceMesh& clearance, std::int32_t triangle, const FacetRef& ref, Vec2 at) {
  std::int32_t nearest = 3 * triangle;
  const auto away = [&](std::int32_t edge) {
    return dot(clearance.half_edges()[edge].from - at, clearance.half_edges()[edge].from - at);
  };
  for (const std::int32_t edge : {nearest + 1, nearest + 2})
    nearest = away(edge) < away(nearest) ? edge : nearest;
  // The triangle's own floor is within `own` of the corner's height, and any other floor a headroom from
  // that.
  const Profile& profile = clearance.profile();
  const double own = profile.step + boundary_height_tolerance(profile);
  return mismatch_at(clearance, nearest, ref, at) < std::min(own, profile.height - own);
}

std::optional<FacetRef> facet_in(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at) {
  const Vec2 probe = inside_of(clearance.corners_of(triangle), at);
  const double expected = height_between_corners(clearance, triangle, probe);
  const auto off = [&](const FacetRef& ref) { return std::abs(ref.facet->plane.at(probe) - expected); };
  VOXWAY_PER_THREAD(floors, std::vector<FacetRef>);
  floors.clear();
  clearance.for_each_floor(probe, [&](const FacetRef& ref) {
    if (may_hold(clearance, triangle, ref, probe)) floors.push_back(ref);
  });
  if (floors.empty()) return {};
  FacetRef best = *std::min_element(floors.begin(), floors.end(),
                                    [&](const FacetRef& a, const FacetRef& b) { return off(a) < off(b); });
  // Where the floor passes over itself, the right one leads to the triangle's corners at their heights.
  if (floors.size() > 1 && !leads_to_corner(clearance, triangle, best, probe)) {
    double least = infinity;
    for (const FacetRef& ref : floors) {
      double sum = 0;
      for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
        sum += std::min(mismatch_at(clearance, edge, ref, probe), 2 * clearance.profile().height);
      if (sum >= least) continue;
      least = sum;
      best = ref;
    }
  }
  return facet_after(clearance, best, probe, at);
}

double height_in(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at) {
  const HeightRange range = clearance.heights_of(triangle);
  if (range.high - range.low < height_tolerance) return range.low;
  const auto ref = facet_in(clearance, triangle, at);
  if (!ref) return height_between_corners(clearance, triangle, at);
  return std::clamp<double>(ref->facet->plane.at(at), ref->facet->heights.low, ref->facet->heights.high);
}

bool may_hold(const ClearanceMesh& clearance, std::int32_t triangle, const FacetRef& ref, Vec2 at) {
  constexpr double height_slack = 0.05;
  const HeightRange heights = clearance.heights_of(triangle);
  const double height = ref.facet->plane.at(at);
  const std::uint32_t component = clearance.component_of(ref);
  return height >= heights.low - height_slack && height <= heights.high + height_slack &&
         triangle >= clearance.first_triangle(component) &&
         triangle < clearance.first_triangle(component + 1);
}

}  // namespace voxway::clearance
