#include "peers/recast.hpp"

#include <cmath>
#include <vector>

namespace voxway::bench {

rcConfig config_for(const Navmesh::Input& input, double cell, const Agent& agent) {
  rcConfig config{};
  config.cs = static_cast<float>(cell);
  config.ch = cell_height;
  config.walkableSlopeAngle = static_cast<float>(agent.slope);
  config.walkableHeight = static_cast<int>(std::ceil(agent.height / cell_height - 1e-4));
  config.walkableClimb = static_cast<int>(std::floor(agent.step / cell_height + 1e-4));
  config.walkableRadius = static_cast<int>(std::ceil(agent.radius / cell - 1e-4));
  rcCalcBounds(input.vertices.data(), static_cast<int>(input.vertices.size() / 3), config.bmin, config.bmax);
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
  return config;
}

Owned<rcCompactHeightfield> find_floor(rcContext& context, const Navmesh::Input& input,
                                       const rcConfig& config) {
  const int height = config.walkableHeight;
  const int climb = config.walkableClimb;
  const float* vertices = input.vertices.data();
  const int vertex_count = static_cast<int>(input.vertices.size() / 3);
  const int count = static_cast<int>(input.triangles.size() / 3);

  Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  require(rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax,
                              config.cs, config.ch),
          "the heightfield");
  std::vector<unsigned char> areas(count);
  rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, vertices, vertex_count, input.triangles.data(),
                          count, areas.data());
  require(rcRasterizeTriangles(&context, vertices, vertex_count, input.triangles.data(), areas.data(), count,
                               *solid, climb),
          "rasterising");
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);

  Owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require(rcBuildCompactHeightfield(&context, height, climb, *solid, *floor), "compacting");
  solid.reset();
  require(rcErodeWalkableArea(&context, config.walkableRadius, *floor), "eroding");
  return floor;
}

bool PathFinder::find(Point from, Point to) {
  constexpr std::array<float, 3> reach = {0.5F, 0.5F, 0.5F};
  std::array<dtPolyRef, 2> ends{};
  std::array<float, 3> start{};
  std::array<float, 3> goal{};
  int length = 0;
  point_count = 0;
  query.findNearestPoly(floats(from).data(), reach.data(), &filter, ends.data(), start.data());
  query.findNearestPoly(floats(to).data(), reach.data(), &filter, &ends[1], goal.data());
  query.findPath(ends[0], ends[1], start.data(), goal.data(), &filter, corridor.data(), &length, most_points);
  if (length == 0) return false;
  query.findStraightPath(start.data(), goal.data(), corridor.data(), length, points.data(), nullptr,
                         entered.data(), &point_count, most_points, DT_STRAIGHTPATH_ALL_CROSSINGS);
  return corridor[length - 1] == ends[1];
}

}  // namespace voxway::bench
