#include "world/survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.hpp"

namespace voxway {

double floor_area(const NavMesh& navmesh) {
  double area = 0;
  for (const auto& tile : navmesh.tiles()) {
    for (const Facet& facet : tile->facets) area += area_of(tile->corners_of(facet));
  }
  return area;
}

std::vector<double> find_storeys(const NavMesh& navmesh) {
  constexpr double least_apart = 2;
  constexpr double least_share = 0.02;  // Of the largest storey's area.
  constexpr double least_area = 3;
  std::map<long long, double> area_by_millimetre;
  double lowest = infinity;
  for (const auto& tile : navmesh.tiles()) {
    for (const Facet& facet : tile->facets) {
      lowest = std::min<double>(lowest, facet.heights.low);
      if (facet.plane.level())
        area_by_millimetre[std::llround(facet.plane.base * 1000)] += area_of(tile->corners_of(facet));
    }
  }
  std::vector<std::pair<double, double>> levels;
  levels.reserve(area_by_millimetre.size());
  for (const auto& [millimetres, area] : area_by_millimetre)
    levels.emplace_back(area, double(millimetres) / 1000);
  std::sort(levels.rbegin(), levels.rend());
  std::vector<double> storeys;
  for (const auto& level : levels) {
    if (!storeys.empty() && level.first < std::max(least_area, least_share * levels[0].first)) break;
    const auto near = [&](double storey) { return std::abs(storey - level.second) < least_apart; };
    if (std::none_of(storeys.begin(), storeys.end(), near)) storeys.push_back(level.second);
  }
  if (storeys.empty() && lowest < infinity) storeys.push_back(lowest);
  std::sort(storeys.begin(), storeys.end());
  return storeys;
}

Surface surface_of(const NavMesh& navmesh) {
  Surface surface;
  for (const auto& tile : navmesh.tiles()) {
    for (const Facet& facet : tile->facets) {
      const auto corners = tile->corners_of(facet);
      const auto lifted = [&](std::size_t i) {
        const Vec2 at = corners[i % corners.size()];
        return Point{at.x, facet.plane.at(at), at.z};
      };
      for (std::size_t i = 0; i < corners.size(); ++i) {
        // Wound anticlockwise as seen from above.
        if (i >= 2 && cross(corners[i - 1] - corners[0], corners[i] - corners[0]) > 1e-10) {
          surface.triangles.push_back({lifted(0), lifted(i), lifted(i - 1)});
        }
        if (tile->neighbours[facet.first_side + i] == Tile::wall &&
            distance(lifted(i), lifted(i + 1)) > plan_tolerance) {
          surface.walls.push_back({lifted(i), lifted(i + 1)});
        }
      }
    }
  }
  return surface;
}

std::vector<Location> lattice_locations(const PathQuery& query, Vec2 origin, double spacing) {
  const NavMesh& navmesh = query.navmesh();
  std::vector<std::vector<Location>> by_tile(navmesh.tiles().size());
  parallel_for(by_tile.size(), [&](std::size_t i) {
    const TileKey key = navmesh.tiles()[i]->key;
    const auto first = [&](std::int32_t tile, double from) {
      return std::int64_t(std::ceil((navmesh.tiling().start(tile) - from) / spacing - 0.5));
    };
    std::vector<Location>& locations = by_tile[i];
    for (std::int64_t z = first(key.z, origin.z); z < first(key.z + 1, origin.z); ++z) {
      for (std::int64_t x = first(key.x, origin.x); x < first(key.x + 1, origin.x); ++x) {
        const Vec2 at = origin + Vec2{double(x) + 0.5, double(z) + 0.5} * spacing;
        const auto here = std::ptrdiff_t(locations.size());
        navmesh.for_each_floor(at, [&](const FacetRef& ref) {
          // A point on the side of a facet is in its neighbour too.
          const auto same = [&](const Location& location) {
            return std::abs(location.height() - ref.facet->plane.at(at)) < navmesh.profile().height / 2;
          };
          if (std::any_of(locations.begin() + here, locations.end(), same)) return;
          const auto location = location_on(navmesh, ref, at);
          if (location &&
              nearest_wall(navmesh, location->triangle, at, at, query.radius() - width_slack).edge < 0)
            locations.push_back(*location);
        });
      }
    }
  });
  std::vector<Location> locations;
  for (const auto& tile : by_tile) locations.insert(locations.end(), tile.begin(), tile.end());
  return locations;
}

}  // namespace voxway
