#include "carve/cutter.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "navmesh/seams.hpp"

namespace voxway::carve {

using navmesh::PolygonMesh;

/// With no `owner`, they are open to any part.
void Cutter::add_borders(const Box& box, std::uint64_t owner) {
  for (const Line& line : box.sides()) {
    if (std::abs(line.offset) == infinity) continue;
    // To the millimetre, and rounded away from where round numbers are.
    const double at = (line.normal.x + line.normal.z) * line.offset;
    const auto number =
        2 * std::uint64_t(std::llround(1000 * at + 0.137)) + std::uint64_t(line.normal.x == 0);
    const std::uint64_t hash = Random(number ^ Random(owner).next()).next() >> 2;
    borders_.push_back(
        {line, hash | (owner == 0 ? navmesh::SeamJoiner::by_height : navmesh::SeamJoiner::by_height / 2),
         box});
  }
}

void Cutter::keep_inside(const Box& box, std::uint64_t owner) {
  const std::size_t first = borders_.size();
  add_borders(box, owner);
  for (std::size_t i = first; i < borders_.size() && mesh_.is_live(0); ++i) {
    if (const auto outside = mesh_.split(0, borders_[i].line)) {
      mesh_.remove(*outside);
    } else if (mesh_.extent(0, borders_[i].line).high <= carve_tolerance) {
      mesh_.remove(0);
    }
  }
}

bool Cutter::Border::is_along(Vec2 from, Vec2 to) const {
  return std::max(std::abs(line.distance(from)), std::abs(line.distance(to))) <= carve_tolerance;
}

/// A side that was along a hole's border before the cut may go on past the hole, where it meets what it did.
void Cutter::split_at_ends(const Border& border) {
  for (const Line& end : border.span.sides()) {
    for (std::int32_t face = 0; face < std::int32_t(mesh_.faces.size()); ++face) {
      if (!mesh_.is_live(face) || dot(end.normal, border.line.normal) != 0) continue;
      mesh_.for_each_edge(face, [&](std::int32_t edge) {
        const Vec2 from = mesh_.edges[edge].from;
        const Vec2 to = mesh_.end_of(edge);
        const auto [low, high] = std::minmax({end.distance(from), end.distance(to)});
        if (mesh_.edges[edge].twin < 0 && low < -carve_tolerance && high > carve_tolerance &&
            border.is_along(from, to))
          mesh_.split_edge(edge, from + (to - from) * (std::abs(end.distance(from)) / (high - low)));
      });
    }
  }
}

/// For a side with no twin, which may be a part of a `portal`. Where it lies along a border that other parts
/// meet, what was beyond it is gone, so that border comes first.
std::uint64_t Cutter::seam_along(Vec2 from, Vec2 to, std::uint64_t portal) const {
  std::uint64_t seam = portal;
  for (const Border& border : borders_) {
    if (!border.is_along(from, to) || (portal != 0 && distance(from, to) <= 2 * carve_tolerance)) continue;
    if ((border.seam & navmesh::SeamJoiner::by_height) == 0) {
      seam = seam != 0 ? seam : border.seam;
    } else if (border.span.grown({carve_tolerance, 0, carve_tolerance}).holds((from + to) * 0.5)) {
      return border.seam;
    }
  }
  return seam;
}

void Cutter::take(const Cut& cut, std::int32_t face) {
  cut.kind == Cut::Kind::price ? void(mesh_.faces[face].weight *= cut.area.cost) : mesh_.remove(face);
}

/// For a face whose floor may pass through the cut's top or bottom. False, with nothing changed, if it is all
/// between them.
bool Cutter::apply_by_height(const Cut& cut, std::int32_t face, const navmesh::HeightTree& heights) {
  before_ = mesh_;
  inside_.clear();
  bool whole = true;
  if (clipper_.clip(mesh_, face, cut.sides)) {
    mesh_.split_by_heights(face, heights, [&](std::int32_t part, const Plane& floor) {
      for (const double sign : {1, -1}) {
        // How far the floor is inside the top or the bottom, where it is most so under the agent.
        const Vec2 rise = heights.flight.has_tread(floor) ? heights.flight.ramp.gradient : floor.gradient;
        const Plane inside = {(cut.area.top.gradient - floor.gradient) * sign,
                              (cut.area.top.base - floor.base - (sign > 0 ? 0 : cut.area.depth)) * sign +
                                  cut.reach * std::min(distance(rise, cut.area.top.gradient), 1.0)};
        const double slope = norm(inside.gradient);
        if (slope > 0 && mesh_.split(part, {inside.gradient * (1 / slope), -inside.base / slope}))
          whole = false;
        mesh_.outline_of(part, outline_);
        if (inside.at(centre_of(outline_)) < 0) return void(whole = false);
      }
      inside_.push_back(part);
    });
  }
  if (whole || inside_.empty()) {
    mesh_ = before_;
    return inside_.empty();
  }
  for (const std::int32_t part : inside_) take(cut, part);
  in_shreds_ = true;
  return true;
}

void Cutter::apply(const Cut& cut, std::int32_t face, const navmesh::Polygon& polygon) {
  Box box = {{infinity, -infinity, infinity}, {-infinity, infinity, -infinity}};
  mesh_.for_each_edge(face, [&](std::int32_t edge) {
    box = box.with({mesh_.edges[edge].from.x, 0, mesh_.edges[edge].from.z});
  });
  if (!box.overlaps(cut.box)) return;
  mesh_.outline_of(face, outline_);
  if (!reaches_into(outline_, cut.corners)) return;
  const bool is_within =
      cut.area.top.level() && polygon.high <= cut.area.box.max.y && polygon.low >= cut.area.box.min.y;
  if (!is_within && apply_by_height(cut, face, polygon.detail->heights)) return;
  if (clipper_.clip(mesh_, face, cut.sides)) take(cut, face);
}

void Cutter::cut(const Cell& cell, std::span<const Cut* const> cuts, navmesh::Draft& draft) {
  const navmesh::Polygon& polygon = cell.navmesh.polygons()[cell.polygon];
  const auto corners = cell.navmesh.corners_of(cell.polygon);
  const auto sides = cell.navmesh.sides().subspan(polygon.first_side, polygon.side_count);
  numbers_.clear();
  for (std::int32_t i = 0; i < polygon.side_count; ++i)
    numbers_.push_back(sides[i].twin < 0 ? PolygonMesh::wall : PolygonMesh::seam(i));
  mesh_.clear();
  mesh_.add_face(corners, numbers_, {.weight = polygon.weight});
  borders_.clear();
  keep_inside(cell.bounds, 0);
  keep_inside(cell.box, (cell.part << 32 | std::uint32_t(cell.polygon)) + 1);
  const std::size_t first_of_holes = borders_.size();
  for (const Cut* cut : cuts) {
    if (cut->kind == Cut::Kind::hole) add_borders(cut->box, 0);
    for (std::int32_t face = 0, count = std::int32_t(mesh_.faces.size()); face < count; ++face) {
      if (mesh_.is_live(face)) apply(*cut, face, polygon);
    }
    if (std::exchange(in_shreds_, false)) mesh_.merge();
  }
  for (const Border& border : std::span(borders_).subspan(first_of_holes)) split_at_ends(border);

  // Landmarks know only the ends of portals.
  const auto vertex_at = [&](Vec2 at) {
    const auto i = std::size_t(std::find(corners.begin(), corners.end(), at) - corners.begin());
    return i < sides.size() && std::max(sides[i].twin, sides[(i > 0 ? i : sides.size()) - 1].twin) >= 0
               ? sides[i].vertex
               : -1;
  };
  const std::size_t first = draft.sides.size();
  numbers_.resize(mesh_.edges.size());
  for (std::int32_t face = 0; face < std::int32_t(mesh_.faces.size()); ++face) {
    if (!mesh_.is_live(face)) continue;
    navmesh::Polygon& piece = draft.polygons.emplace_back(polygon);
    piece.first_side = std::int32_t(draft.sides.size());
    piece.weight = mesh_.faces[face].weight;
    if (cell.part != 0) piece.origin = -1;
    mesh_.for_each_edge(face, [&](std::int32_t edge) {
      const PolygonMesh::Edge& own = mesh_.edges[edge];
      numbers_[edge] = std::int32_t(draft.sides.size());
      const std::uint64_t portal =
          own.twin < PolygonMesh::wall
              ? seam_of(cell.navmesh, cell.part, polygon.first_side + PolygonMesh::seam(own.twin))
              : 0;
      const std::uint64_t seam = own.twin < 0 ? seam_along(own.from, mesh_.end_of(edge), portal) : 0;
      draft.sides.push_back(
          {own.from, std::max(own.twin, -1), cell.part == 0 ? vertex_at(own.from) : -1, seam});
    });
    piece.side_count = std::int32_t(draft.sides.size()) - piece.first_side;
  }
  for (navmesh::Draft::Side& side : std::span(draft.sides).subspan(first))
    side.twin = side.twin < 0 ? -1 : numbers_[side.twin];
}

}  // namespace voxway::carve
