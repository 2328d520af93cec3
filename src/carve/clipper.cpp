#include "carve/clipper.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::carve {
namespace {

using navmesh::PolygonMesh;

bool is_beyond(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 along = to - from;
  return cross(point - from, along) > carve_tolerance / 2 * (std::abs(along.x) + std::abs(along.z));
}

/// Cuts off all that is on the right of a convex chain, with a face for each of its sides. The chain starts
/// where `before` ends, and ends at a vertex of that face. Returns the face's edge that then ends there.
std::int32_t cut_along(PolygonMesh& mesh, std::int32_t before, std::span<const Vec2> chain) {
  const auto next = [&](std::int32_t edge) { return mesh.edges[edge].next; };
  const auto is_last = [&](std::int32_t edge) { return mesh.end_of(next(edge)) == chain.back(); };
  std::int32_t edge = next(before);
  if (mesh.end_of(edge) == chain.back()) return edge;
  for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
    const auto sees = [&](std::size_t side, std::int32_t one) {
      return is_beyond(chain[side], chain[side + 1], mesh.end_of(one));
    };
    // The diagonal goes to the nearest vertex that is beyond both sides of this corner.
    std::int32_t nearest = -1;
    double least = infinity;
    for (bool has_seen = false;; edge = next(edge)) {
      has_seen = has_seen || sees(i - 1, edge);
      const Vec2 diagonal = mesh.end_of(edge) - chain[i];
      if (has_seen && sees(i, edge) && dot(diagonal, diagonal) < least) {
        least = dot(diagonal, diagonal);
        nearest = edge;
      }
      if (is_last(edge) || ((has_seen || sees(i, next(edge))) && !sees(i - 1, next(edge)))) break;
    }
    before = mesh.connect(before, nearest >= 0 ? nearest : edge);
    std::int32_t end = edge = mesh.split_edge(before, chain[i]);
    // If there is none, an edge passes by so near that it needs a triangle of its own.
    while (!sees(i, end) && !is_last(end)) end = next(end);
    if (end != edge) edge = mesh.connect(before, end);
  }
  while (!is_last(edge)) edge = next(edge);
  return mesh.connect(before, next(edge));
}

}  // namespace

/// A corner that is within the tolerance of the line is on it.
bool Clipper::keep_left_of(const Line& line) {
  const std::size_t count = corners_.size();
  distances_.resize(count);
  Interval range;
  for (std::size_t i = 0; i < count; ++i) range.add(distances_[i] = line.distance(corners_[i].at));
  if (range.high <= carve_tolerance) return false;
  if (range.low >= -carve_tolerance) return true;
  const auto after = [&](std::size_t i) { return i + 1 == count ? 0 : i + 1; };
  const auto crossing = [&](std::size_t i) {
    const Corner& from = corners_[i];
    const double share = distances_[i] / (distances_[i] - distances_[after(i)]);
    return Corner{from.at + (corners_[after(i)].at - from.at) * share, from.is_cut ? -1 : from.edge,
                  from.is_cut};
  };
  auto i = std::size_t(std::find(distances_.begin(), distances_.end(), range.low) - distances_.begin());
  while (distances_[after(i)] <= carve_tolerance) i = after(i);
  kept_.assign(1, distances_[i] < -carve_tolerance ? crossing(i) : corners_[i]);
  while (distances_[after(i)] > carve_tolerance) kept_.push_back(corners_[i = after(i)]);
  kept_.push_back(distances_[after(i)] < -carve_tolerance ? crossing(i) : corners_[after(i)]);
  kept_.back().is_cut = true;
  std::swap(kept_, corners_);
  return true;
}

/// Joins the first corner of an outline that touches no edge to the face. Returns the edge that ends there.
std::int32_t Clipper::bridge(PolygonMesh& mesh, std::int32_t face) const {
  const Vec2 first = corners_[0].at;
  const auto sees = [&](Vec2 at) { return is_beyond(first, corners_[1].at, at); };
  std::int32_t entry = mesh.faces[face].edge;
  mesh.for_each_edge(face, [&](std::int32_t edge) {
    if (!sees(mesh.edges[edge].from) && sees(mesh.end_of(edge))) entry = edge;
  });
  const std::int32_t spur = mesh.add_spur(entry, first);
  return is_beyond(corners_.back().at, first, mesh.end_of(entry)) ? spur
                                                                  : mesh.connect(mesh.previous(entry), spur);
}

bool Clipper::clip(PolygonMesh& mesh, std::int32_t face, std::span<const Line> sides) {
  corners_.clear();
  mesh.for_each_edge(face,
                     [&](std::int32_t edge) { corners_.push_back({mesh.edges[edge].from, edge, false}); });
  for (const Line& side : sides) {
    if (!keep_left_of(side)) return false;
  }
  // It starts where a cut ends on the face's own outline.
  std::size_t first = 0;
  for (bool was_cut = corners_.back().is_cut; first < corners_.size(); was_cut = corners_[first++].is_cut) {
    if (was_cut && corners_[first].edge >= 0) break;
  }
  const bool is_ring = corners_[0].edge < 0 && first == corners_.size();
  std::rotate(corners_.begin(), corners_.begin() + std::ptrdiff_t(first), corners_.end());
  const Corner* along = nullptr;
  for (Corner& corner : corners_) {
    if (corner.edge >= 0 && corner.at != mesh.edges[corner.edge].from)
      corner.edge = mesh.split_edge(along != nullptr ? along->edge : corner.edge, corner.at);
    along = corner.is_cut ? nullptr : &corner;
  }
  std::int32_t before = is_ring ? bridge(mesh, face) : mesh.previous(corners_[0].edge);
  chain_.assign(1, corners_[0].at);
  for (std::size_t i = 1; i <= corners_.size(); ++i) {
    const Corner& corner = corners_[i % corners_.size()];
    chain_.push_back(corner.at);
    if (corner.edge < 0 && i < corners_.size()) continue;
    before = corners_[i - 1].is_cut ? cut_along(mesh, before, chain_) : mesh.edges[before].next;
    chain_.assign(1, corner.at);
  }
  return true;
}

}  // namespace voxway::carve
