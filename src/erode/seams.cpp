#include "erode/seams.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "base/sort_stably.hpp"
#include "erode/polygon_mesh.hpp"

namespace voxway::erosion {
namespace {

/// A side of a polygon that lies on an edge of the clearance mesh.
struct SeamSide {
  std::int32_t edge;  // The lower of the twins.
  bool backward;      // It is on the other twin.
  Line line;
  Interval span;      // Along `line`.
  std::int32_t side;  // Counted through all regions.
};

/// The part of a side that it shares with another.
struct Contact {
  std::int32_t side;
  double from;  // Metres from the side's start, and from its end.
  double short_of;
  std::size_t number;  // That of the other side's is this with the last bit flipped.
};

std::vector<SeamSide> seam_sides(const clearance::ClearanceMesh& clearance,
                                 std::span<const PlacedRegion> regions) {
  std::vector<SeamSide> sides;
  std::int32_t first = 0;
  for (const auto& [region, triangles] : regions) {
    for (const Region::Polygon& polygon : region->polygons) {
      for (std::int32_t i = 0; i < polygon.side_count; ++i) {
        const std::int32_t side = polygon.first_side + i;
        const std::int32_t seam = PolygonMesh::seam(region->twins[side]);
        if (seam < 0) continue;
        const std::int32_t own = 3 * triangles[seam / 3] + seam % 3;
        const std::int32_t edge = std::min(own, clearance.half_edges()[own].twin);
        const auto [from, to] = clearance.ends_of(edge);
        const Line line = Line::through(from, to, distance(from, to));
        const auto [low, high] =
            std::minmax({line.along(region->corners[side]),
                         line.along(region->corners[polygon.first_side + (i + 1) % polygon.side_count])});
        sides.push_back({edge, edge != own, line, {low, high}, first + side});
      }
    }
    first += std::int32_t(region->corners.size());
  }
  sort_stably(sides.begin(), sides.end(),
              [](const SeamSide& a, const SeamSide& b) { return a.edge < b.edge; });
  return sides;
}

/// In the order of their sides, and along each.
std::vector<Contact> contacts_between(std::span<const SeamSide> sides) {
  std::vector<Contact> contacts;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    for (std::size_t k = i + 1; k < sides.size() && sides[k].edge == sides[i].edge; ++k) {
      const Interval shared = {std::max(sides[i].span.low, sides[k].span.low),
                               std::min(sides[i].span.high, sides[k].span.high)};
      if (sides[i].backward == sides[k].backward || shared.high - shared.low <= weld_tolerance) continue;
      for (const SeamSide* one : {&sides[i], &sides[k]}) {
        const double below = shared.low - one->span.low;
        const double above = one->span.high - shared.high;
        contacts.push_back(
            {one->side, one->backward ? above : below, one->backward ? below : above, contacts.size()});
      }
    }
  }
  sort_stably(contacts.begin(), contacts.end(), [](const Contact& a, const Contact& b) {
    return std::tie(a.side, a.from, a.number) < std::tie(b.side, b.from, b.number);
  });
  return contacts;
}

}  // namespace

navmesh::NavMesh::Parts join_seams(const clearance::ClearanceMesh& clearance,
                                   std::span<const PlacedRegion> regions) {
  const std::vector<Contact> contacts = contacts_between(seam_sides(clearance, regions));
  navmesh::NavMesh::Parts parts;
  const auto add_side = [&](Vec2 from) {
    parts.corners.push_back(from);
    parts.twins.push_back(-1);
    return std::int32_t(parts.twins.size()) - 1;
  };
  std::vector<std::int32_t> contact_sides(contacts.size());
  std::vector<std::int32_t> sides;
  auto contact = contacts.begin();
  std::int32_t first = 0;
  for (const auto& [region, triangles] : regions) {
    sides.clear();
    for (const Region::Polygon& polygon : region->polygons) {
      const auto first_side = std::int32_t(parts.corners.size());
      for (std::int32_t i = 0; i < polygon.side_count; ++i) {
        const Vec2 from = region->corners[polygon.first_side + i];
        sides.push_back(add_side(from));
        // What a side does not share stays a wall.
        for (double reached = 0; contact != contacts.end() && contact->side == first + polygon.first_side + i;
             ++contact) {
          const Vec2 along = region->corners[polygon.first_side + (i + 1) % polygon.side_count] - from;
          if (contact->from > reached + weld_tolerance) add_side(from + unit(along) * contact->from);
          contact_sides[contact->number] = std::int32_t(parts.twins.size()) - 1;
          reached = norm(along) - contact->short_of;
          if (contact->short_of > weld_tolerance) add_side(from + unit(along) * reached);
        }
      }
      parts.polygons.push_back(
          {first_side, std::int32_t(parts.corners.size()) - first_side, &polygon.detail, polygon.weight});
    }
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (region->twins[side] >= 0) parts.twins[sides[side]] = sides[region->twins[side]];
    }
    first += std::int32_t(sides.size());
    parts.owners.push_back(region);
  }
  for (std::size_t i = 0; i < contact_sides.size(); ++i) parts.twins[contact_sides[i]] = contact_sides[i ^ 1];
  return parts;
}

}  // namespace voxway::erosion
