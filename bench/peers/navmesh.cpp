#include "peers/navmesh.hpp"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

namespace voxway::bench {
namespace {

constexpr float cell_height = 0.05F;
constexpr int corners_in_polygon = 6;
constexpr int most_points = 4096;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool done, const std::string& stage) {
  if (!done) throw Error(stage + " failed in Recast");
}

std::array<float, 3> floats(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

/// The floor that the agent fits on, in regions.
Owned<rcCompactHeightfield> find_floor(rcContext& context, const Navmesh::Input& input, double cell,
                                       const Agent& agent) {
  const int height = static_cast<int>(std::ceil(agent.height / cell_height - 1e-4));
  const int climb = static_cast<int>(std::floor(agent.step / cell_height + 1e-4));
  const int radius = static_cast<int>(std::ceil(agent.radius / cell - 1e-4));
  const float* vertices = input.vertices.data();
  const int vertex_count = static_cast<int>(input.vertices.size() / 3);
  const int count = static_cast<int>(input.triangles.size() / 3);

  std::array<float, 3> low{};
  std::array<float, 3> high{};
  int columns = 0;
  int rows = 0;
  rcCalcBounds(vertices, vertex_count, low.data(), high.data());
  rcCalcGridSize(low.data(), high.data(), static_cast<float>(cell), &columns, &rows);
  Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
  require(rcCreateHeightfield(&context, *solid, columns, rows, low.data(), high.data(),
                              static_cast<float>(cell), cell_height),
          "the heightfield");
  std::vector<unsigned char> areas(count);
  rcMarkWalkableTriangles(&context, static_cast<float>(agent.slope), vertices, vertex_count,
                          input.triangles.data(), count, areas.data());
  require(rcRasterizeTriangles(&context, vertices, vertex_count, input.triangles.data(), areas.data(), count,
                               *solid, climb),
          "rasterising");
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);

  Owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require(rcBuildCompactHeightfield(&context, height, climb, *solid, *floor), "compacting");
  solid.reset();
  require(rcErodeWalkableArea(&context, radius, *floor) && rcBuildDistanceField(&context, *floor) &&
              rcBuildRegions(&context, *floor, 0, 8 * 8, 20 * 20),
          "finding regions");
  return floor;
}

dtNavMeshCreateParams tile_of(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, const Agent& agent) {
  dtNavMeshCreateParams tile{};
  tile.verts = mesh.verts;
  tile.vertCount = mesh.nverts;
  tile.polys = mesh.polys;
  tile.polyFlags = mesh.flags;
  tile.polyAreas = mesh.areas;
  tile.polyCount = mesh.npolys;
  tile.nvp = mesh.nvp;
  tile.detailMeshes = detail.meshes;
  tile.detailVerts = detail.verts;
  tile.detailVertsCount = detail.nverts;
  tile.detailTris = detail.tris;
  tile.detailTriCount = detail.ntris;
  rcVcopy(tile.bmin, mesh.bmin);
  rcVcopy(tile.bmax, mesh.bmax);
  tile.walkableHeight = static_cast<float>(agent.height);
  tile.walkableRadius = static_cast<float>(agent.radius);
  tile.walkableClimb = static_cast<float>(agent.step);
  tile.cs = mesh.cs;
  tile.ch = mesh.ch;
  tile.buildBvTree = true;
  return tile;
}

}  // namespace

struct Navmesh::State {
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  std::array<dtPolyRef, most_points> corridor{};
  std::array<float, 3 * most_points> points{};
  std::array<dtPolyRef, most_points> entered{};  ///< The polygon that the path enters at each point.
  int point_count = 0;
  dtPolyRef under = 0;  ///< The character.
  std::array<float, 3> feet{};
};

Navmesh::Input::Input(const Model& model) {
  for (const Point vertex : model.vertices)
    for (const float value : floats(vertex)) vertices.push_back(value);
  for (const auto& triangle : model.triangles)
    for (const std::uint32_t corner : triangle) triangles.push_back(static_cast<int>(corner));
}

Navmesh::Navmesh(const Input& input, double cell, const Agent& agent) : state_(std::make_unique<State>()) {
  rcContext context(false);
  const auto floor = find_floor(context, input, cell, agent);
  const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  require(
      rcBuildContours(&context, *floor, 1.3F, static_cast<int>(12 / cell), *contours) &&
          rcBuildPolyMesh(&context, *contours, corners_in_polygon, *mesh) &&
          rcBuildPolyMeshDetail(&context, *mesh, *floor, static_cast<float>(6 * cell), cell_height, *detail),
      "meshing");
  std::fill_n(mesh->flags, mesh->npolys, 1);

  dtNavMeshCreateParams tile = tile_of(*mesh, *detail, agent);
  unsigned char* bytes = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&tile, &bytes, &size) &&
              dtStatusSucceed(state_->mesh.init(bytes, size, DT_TILE_FREE_DATA)) &&
              dtStatusSucceed(state_->query.init(&state_->mesh, 8192)),
          "preparing Detour");
}

Navmesh::~Navmesh() = default;

void Navmesh::stand(Point at) {
  State& state = *state_;
  state.query.findNearestPoly(floats(at).data(), floats({1, 1, 1}).data(), &state.filter, &state.under,
                              state.feet.data());
}

void Navmesh::slide(Point step) {
  constexpr int most_visited = 16;
  State& state = *state_;
  std::array<float, 3> to{};
  dtVadd(to.data(), state.feet.data(), floats(step).data());
  int count = 0;
  state.query.moveAlongSurface(state.under, std::array(state.feet).data(), to.data(), &state.filter,
                               state.feet.data(), state.corridor.data(), &count, most_visited);
  if (count > 0) state.under = state.corridor[count - 1];
  state.query.getPolyHeight(state.under, state.feet.data(), &state.feet[1]);
}

bool Navmesh::raycast(Point ray) {
  State& state = *state_;
  std::array<float, 3> to{};
  dtVadd(to.data(), state.feet.data(), floats(ray).data());
  dtRaycastHit hit{};
  state.query.raycast(state.under, state.feet.data(), to.data(), &state.filter, 0, &hit);
  return hit.t <= 1;
}

double Navmesh::simulate(std::span<const Trip> trips, double radius, double speed, double seconds) {
  constexpr float step = 0.05F;
  dtCrowd crowd;
  require(crowd.init(int(trips.size()), float(radius), &state_->mesh), "the crowd");
  dtObstacleAvoidanceParams high_quality = *crowd.getObstacleAvoidanceParams(0);
  high_quality.velBias = 0.5F;
  high_quality.adaptiveRings = high_quality.adaptiveDepth = 3;
  crowd.setObstacleAvoidanceParams(0, &high_quality);
  dtCrowdAgentParams person{};
  person.radius = float(radius);
  person.height = 1.8F;
  person.maxAcceleration = 8;
  person.maxSpeed = float(speed);
  person.collisionQueryRange = 12 * person.radius;
  person.pathOptimizationRange = 30 * person.radius;
  person.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                       DT_CROWD_OPTIMIZE_TOPO;
  for (const Trip& trip : trips) {
    stand(trip.to);
    crowd.requestMoveTarget(crowd.addAgent(floats(trip.from).data(), &person), state_->under,
                            state_->feet.data());
  }
  double present = 0;
  for (int steps = int(seconds / step); steps > 0; --steps) {
    crowd.update(step, nullptr);
    for (int i = 0; i < int(trips.size()); ++i) {
      if (!crowd.getAgent(i)->active) continue;
      present += step;
      if (dtVdist2D(crowd.getAgent(i)->npos, floats(trips[i].to).data()) < radius) crowd.removeAgent(i);
    }
  }
  return present;
}

bool Navmesh::query(Point from, Point to) {
  constexpr std::array<float, 3> reach = {0.5F, 0.5F, 0.5F};
  State& state = *state_;
  std::array<dtPolyRef, 2> ends{};
  std::array<float, 3> start{};
  std::array<float, 3> goal{};
  int length = 0;
  state.point_count = 0;
  state.query.findNearestPoly(floats(from).data(), reach.data(), &state.filter, ends.data(), start.data());
  state.query.findNearestPoly(floats(to).data(), reach.data(), &state.filter, &ends[1], goal.data());
  state.query.findPath(ends[0], ends[1], start.data(), goal.data(), &state.filter, state.corridor.data(),
                       &length, most_points);
  if (length == 0) return false;
  state.query.findStraightPath(start.data(), goal.data(), state.corridor.data(), length, state.points.data(),
                               nullptr, state.entered.data(), &state.point_count, most_points,
                               DT_STRAIGHTPATH_ALL_CROSSINGS);
  return state.corridor[length - 1] == ends[1];
}

std::vector<Point> Navmesh::points(double spacing) const {
  std::vector<Point> points;
  const auto add = [&](dtPolyRef polygon, const float* at) {
    std::array<float, 3> on_mesh{};
    require(dtStatusSucceed(state_->query.closestPointOnPoly(polygon, at, on_mesh.data(), nullptr)),
            "finding a height");
    points.push_back({at[0], on_mesh[1], at[2]});
  };
  for (int i = 0; i + 1 < state_->point_count; ++i) {
    const float* from = &state_->points[3 * i];
    const float* to = from + 3;
    const int pieces = 1 + static_cast<int>(dtVdist2D(from, to) / spacing);
    for (int piece = 0; piece < pieces; ++piece) {
      std::array<float, 3> at{};
      dtVlerp(at.data(), from, to, static_cast<float>(piece) / static_cast<float>(pieces));
      add(state_->entered[i], at.data());
    }
    if (i + 2 == state_->point_count) add(state_->entered[i], to);
  }
  return points;
}

}  // namespace voxway::bench
