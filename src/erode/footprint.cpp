#include "erode/footprint.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_stably.hpp"
#include "clearance/surface_walk.hpp"
#include "clearance/widths.hpp"
#include "erode/height_tree.hpp"

namespace voxway::erosion {
namespace {

bool is_strip(std::span<const Vec2> corners) {
  double longest = 0;
  for (const Vec2 corner : corners)
    longest = std::max(longest, dot(corner - corners[0], corner - corners[0]));
  const double area = area_of(corners);
  return area * area <= bevel_width * bevel_width * longest;
}

void bound_overhangs(navmesh::Detail& detail) {
  detail.overhang_bounds.resize((detail.overhangs.size() + 3) / 4);
  for (std::size_t i = 0; i < detail.overhangs.size(); ++i) {
    const auto outline = detail.corners_of(detail.overhangs[i]);
    Box box = Box::none();
    for (const Vec2 at : outline) box = box.with({at.x, 0, at.z});
    for (std::size_t k = 0; k < 4; ++k) {
      const Vec2 at = (outline.size() <= 4 ? outline[k % outline.size()] : box.outline()[k]) - detail.origin;
      detail.overhang_bounds[i / 4].xs[k][i % 4] = float(at.x);
      detail.overhang_bounds[i / 4].zs[k][i % 4] = float(at.z);
    }
  }
}

}  // namespace

void Footprint::reach(const clearance::FacetRef& ref) {
  if (seen_.mark(clearance_->number_of(ref))) facets_.push_back(ref);
}

void Footprint::reach_across_seam(const Plane& floor, Vec2 from, Vec2 to) {
  const double step = clearance_->profile().step + surface_tolerance;
  const Vec2 out = left_of(unit(from - to)) * seam_tolerance;
  const auto lifted = [&](Vec2 at) { return Point{at.x + out.x, floor.at(at), at.z + out.z}; };
  const Box box = Box::none().with(lifted(from)).with(lifted(to)).grown({0, step, 0});
  clearance_->facets_near(box, [&](const clearance::FacetRef& ref) {
    if (seen_.has(clearance_->number_of(ref))) return;
    const Interval shares = shares_inside(ref.tile->corners_of(*ref.facet), from + out, to + out);
    const Vec2 at = from + (to - from) * shares.low;
    if (!shares.empty() && std::abs(ref.facet->plane.at(at) - floor.at(at)) <= step) reach(ref);
  });
}

void Footprint::add_facet(const clearance::FacetRef& ref) {
  const auto corners = ref.tile->corners_of(*ref.facet);
  if (const auto part = intersection(corners, outline_, parts_); area_of(part) > least_stretch) {
    pieces_.push_back({ref, std::uint32_t(corners_.size()), std::uint32_t(part.size())});
    corners_.insert(corners_.end(), part.begin(), part.end());
  }
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const std::int32_t beyond = ref.tile->neighbours[ref.facet->first_side + side];
    const clearance::FacetRef next = {ref.tile, beyond >= 0 ? &ref.tile->facets[beyond] : nullptr,
                                      ref.tile_index};
    if (beyond >= 0 && seen_.has(clearance_->number_of(next))) continue;
    const Vec2 from = corners[side];
    const Vec2 along = corners[side + 1 == corners.size() ? 0 : side + 1] - from;
    const Interval shares = shares_inside(outline_, from, from + along);
    if (shares.empty()) continue;
    // A wall under the outline is that of a slit, which the triangles have filled.
    if (beyond >= 0) {
      reach(next);
    } else if (along != Vec2{}) {
      reach_across_seam(ref.facet->plane, from + along * shares.low, from + along * shares.high);
    }
  }
}

void Footprint::cover(const clearance::ClearanceMesh& clearance, std::span<const Vec2> outline,
                      std::int32_t triangle) {
  clearance_ = &clearance;
  outline_ = outline;
  triangle_ = triangle;
  seen_.reset(clearance.facet_count());
  facets_.clear();
  pieces_.clear();
  corners_.clear();
  const Vec2 centre = centre_of(outline);
  if (const auto ref = facet_in(clearance, triangle, centre)) reach(*ref);
  for (std::size_t i = 0; i < outline.size() && facets_.empty(); ++i) {
    const Vec2 at = (centre + outline[i]) * 0.5;
    if (const auto ref = facet_in(clearance, walk(clearance, triangle, centre, at).triangle, at)) reach(*ref);
  }
  for (std::size_t i = 0; i < facets_.size(); ++i)
    add_facet(clearance::FacetRef(facets_[i]));  // NOLINT: it grows.
  // An outline with no area to speak of takes the floor at its centre.
  if (pieces_.empty() && !facets_.empty()) {
    pieces_.push_back({facets_[0], 0, std::uint32_t(outline.size())});
    corners_.assign(outline.begin(), outline.end());
  }
}

void Footprint::add_heights(navmesh::Detail& detail) {
  constexpr std::size_t fewest_hill_slopes = 4;
  std::vector<FlatPiece> flats;
  flats.reserve(pieces_.size());
  std::vector<Vec2> slopes;
  Point top = {0, -infinity, 0};
  Interval heights;
  for (const Piece& piece : pieces_) {
    const clearance::Facet& facet = *piece.ref.facet;
    const bool bevel = is_strip(piece.ref.tile->corners_of(facet));
    flats.push_back(
        {&facet.plane, piece.first_corner, piece.corner_count, bevel ? bevel_height : level_tolerance});
    const auto is_same = [&](Vec2 slope) { return distance(slope, facet.plane.gradient) < 0.01; };
    if (!bevel && slopes.size() < fewest_hill_slopes && !is_same({}) &&
        std::none_of(slopes.begin(), slopes.end(), is_same))
      slopes.push_back(facet.plane.gradient);
    for (const Vec2 at : corners_of(piece)) {
      heights.add(std::clamp<double>(facet.plane.at(at), facet.heights.low, facet.heights.high));
      if (heights.high > top.y) top = {at.x, heights.high, at.z};
    }
  }
  detail.heights = height_tree(std::move(flats), corners_, clearance_->profile().stride());
  detail.hilly = slopes.size() == fewest_hill_slopes;
  if (detail.heights.root == ~0 && detail.heights.planes[0].level()) {
    detail.low = detail.high = float(detail.heights.planes[0].base);
    return;
  }
  detail.low = std::nextafter(float(heights.low), -float(infinity));
  detail.high = std::nextafter(float(heights.high), float(infinity));
  if (detail.hilly || heights.high - heights.low < surface_tolerance) return;
  // The shortest way from its top down to its bottom stands for all.
  Vec2 bottom = {infinity, infinity};
  for (const Piece& piece : pieces_) {
    for (const Vec2 at : corners_of(piece)) {
      if (piece.ref.facet->plane.at(at) > heights.low + surface_tolerance) continue;
      const Vec2 inside = at + (centre_of(corners_of(piece)) - at) * 0.01;
      if (distance(inside, plan(top)) < distance(bottom, plan(top))) bottom = inside;
    }
  }
  if (bottom.x == infinity) return;
  navmesh::Relief relief(bottom, plan(top), detail.heights.plane_at(bottom), clearance_->profile().stride());
  relief.cross(detail.heights, {0, 1});
  constexpr double steepest = 0.4;  // That of 45 degrees. A way that is steeper can be taken aslant.
  detail.climb = float(std::min(relief.total() / (heights.high - heights.low), steepest));
}

void Footprint::add_overhangs(navmesh::Detail& detail) {
  for (const Piece& piece : pieces_) detail.cover = std::max(detail.cover, piece.ref.facet->cover);
  detail.origin = centre_of(outline_);
  const auto add = [&](std::span<const Vec2> outline, const Plane& headroom, double floor) {
    double least = infinity;
    for (const Vec2 at : outline) least = std::min(least, std::max(headroom.at(at), floor));
    if (outline.size() < 3 || least >= detail.cover - height_tolerance) return;
    detail.overhangs.push_back({float(least), headroom, std::uint32_t(detail.overhang_corners.size()),
                                std::uint32_t(outline.size())});
    detail.overhang_corners.insert(detail.overhang_corners.end(), outline.begin(), outline.end());
  };
  for (const Piece& piece : pieces_) {
    const clearance::Facet& facet = *piece.ref.facet;
    add(corners_of(piece), {{}, facet.cover}, 0);
    for (const clearance::Overhang& overhang :
         std::span(piece.ref.tile->overhangs).subspan(facet.first_overhang, facet.overhang_count)) {
      const clearance::Ceiling& ceiling = piece.ref.tile->ceilings[overhang.ceiling];
      add(intersection(corners_of(piece), ceiling.corners, parts_),
          {ceiling.plane.gradient - facet.plane.gradient, ceiling.plane.base - facet.plane.base},
          overhang.headroom);
    }
  }
  sort_stably(detail.overhangs.begin(), detail.overhangs.end(),
              [](const auto& a, const auto& b) { return a.least < b.least; });
  bound_overhangs(detail);
}

void Footprint::add_bottlenecks(navmesh::Detail& detail, const Box& known) {
  const auto edges = clearance_->half_edges();
  seen_.reset(clearance_->triangle_count());
  seen_.mark(triangle_);
  triangles_.assign(1, triangle_);
  for (std::size_t i = 0; i < triangles_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    for (std::int32_t edge = 3 * triangles_[i]; edge < 3 * triangles_[i] + 3; ++edge) {
      const std::int32_t twin = edges[edge].twin;
      if (twin < 0 || seen_.has(twin / 3)) continue;
      // One that lies along a side of the outline is crossed by whoever leaves there.
      const Vec2 from = edges[edge].from;
      const Vec2 to = edges[twin].from;
      const Line line = Line::through(from, to, distance(from, to));
      const Vec2 back = line.normal * weld_tolerance;
      if (shares_inside(outline_, from + back, to + back).empty() &&
          shares_inside(outline_, from, to).empty())
        continue;
      seen_.mark(twin / 3);
      triangles_.push_back(twin / 3);
      if (known.holds(from) && known.holds(to) && is_bottleneck(*clearance_, edge))
        detail.bottlenecks.push_back({line, edges[edge].width});
    }
  }
  sort_stably(detail.bottlenecks.begin(), detail.bottlenecks.end(),
              [](const auto& a, const auto& b) { return a.width < b.width; });
}

navmesh::Detail Footprint::detail(const Box& known) {
  navmesh::Detail detail;
  if (pieces_.empty()) {
    // It lies wholly in a slit between facets.
    detail.low = detail.high = float(height_in(*clearance_, triangle_, centre_of(outline_)));
    detail.heights.planes = {{{}, detail.low}};
    detail.cover = float(infinity);
  } else {
    add_heights(detail);
    add_overhangs(detail);
  }
  add_bottlenecks(detail, known);
  return detail;
}

}  // namespace voxway::erosion
