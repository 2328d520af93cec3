#include "erode/prices.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace voxway::erosion {
namespace {

/// Calls `visit(from, to, beyond)` for each side of a facet that has floor beyond it.
template <class Visit>
void for_each_neighbour(const clearance::ClearanceMesh& clearance, const clearance::Tile& tile,
                        const clearance::Facet& facet, Visit visit) {
  const auto corners = tile.corners_of(facet);
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const Vec2 from = corners[side];
    const Vec2 to = corners[(side + 1) % corners.size()];
    const std::int32_t next = tile.neighbours[facet.first_side + side];
    if (next >= 0) visit(from, to, tile.facets[next]);
    if (next != clearance::Tile::seam) continue;
    const Vec2 at = (from + to) * 0.5 - left_of(unit(to - from)) * plan_tolerance;
    if (const auto ref =
            clearance.find_facet(at, facet.plane.at(at), clearance.profile().step + surface_tolerance))
      visit(from, to, *ref->facet);
  }
}

/// Adds a border wherever a slope or a step takes the floor through an area's top or bottom.
void add_contours(const clearance::ClearanceMesh& clearance, scene::Area& area) {
  const auto add = [&](Vec2 from, Vec2 to) {
    const Interval shares = shares_inside(area.outline, from, to);
    if (!shares.empty())
      area.borders.push_back({from + (to - from) * shares.low, from + (to - from) * shares.high});
  };
  const auto holds = [&](const Plane& floor, Vec2 at) {
    const double under = area.top.at(at) - floor.at(at);
    return under >= 0 && under <= area.depth;
  };
  const double step = clearance.profile().step;
  clearance.facets_near(area.box, [&](const clearance::FacetRef& ref) {
    const Plane& floor = ref.facet->plane;
    if (area.top.level() && ref.facet->heights.low > area.box.min.y + step &&
        ref.facet->heights.high < area.box.max.y - step)
      return;
    for_each_neighbour(
        clearance, *ref.tile, *ref.facet, [&](Vec2 from, Vec2 to, const clearance::Facet& beyond) {
          const auto leaves = [&](Vec2 at) { return holds(floor, at) && !holds(beyond.plane, at); };
          if (leaves(from) || leaves(to)) add(from, to);
        });
    const Vec2 rise = floor.gradient - area.top.gradient;
    if (rise == Vec2{}) return;
    for (const double depth : {0.0, area.depth}) {
      const Line line = {unit(rise), (area.top.base - depth - floor.base) / norm(rise)};
      const Interval chord = chord_of(ref.tile->corners_of(*ref.facet), line);
      if (!chord.empty()) add(line.at(chord.low), line.at(chord.high));
    }
  });
}

}  // namespace

scene::Areas priced_areas(const clearance::ClearanceMesh& clearance, const Prices& prices,
                          double slope_cost) {
  constexpr std::uint32_t of_facets = scene::Area::alone - 1;
  std::vector<scene::Area> areas = prices.areas;
  for (scene::Area& area : areas) add_contours(clearance, area);
  const auto has_price = [](double factor) { return factor != 1; };
  if (slope_cost == 0 && std::none_of(prices.objects.begin(), prices.objects.end(), has_price))
    return scene::Areas(std::move(areas));

  const auto of_object = [&](const clearance::Facet& facet) {
    return facet.object < prices.objects.size() ? prices.objects[facet.object] : 1;
  };
  // A riser or a bevel that is steeper than the agent can walk is taken as a step.
  const auto of_slope = [&](const clearance::Facet& facet) {
    const double slope = norm(facet.plane.gradient);
    return slope <= clearance.gradient() ? 1 + slope_cost * slope : 1;
  };
  // Slopes whose prices are in one band of 1 to 2% need no border between them.
  const auto band_of = [&](const clearance::Facet& facet) {
    int octave = 0;
    const double mantissa = std::frexp(of_slope(facet), &octave);
    return std::pair(of_object(facet), 50 * octave + std::lround(100 * mantissa));
  };
  for (const auto& tile : clearance.tiles()) {
    for (const clearance::Facet& facet : tile->facets) {
      const auto corners = tile->corners_of(facet);
      const double cost = of_object(facet) * of_slope(facet);
      if (cost == 1 || area_of(corners) < least_stretch) continue;
      scene::Area area = scene::Area::on_floor(corners, facet.plane, {0, 0}, cost, of_facets);
      area.borders.clear();
      for_each_neighbour(clearance, *tile, facet, [&](Vec2 from, Vec2 to, const clearance::Facet& beyond) {
        if (band_of(beyond) != band_of(facet)) area.borders.push_back({from, to});
      });
      areas.push_back(std::move(area));
    }
  }
  return scene::Areas(std::move(areas));
}

}  // namespace voxway::erosion
