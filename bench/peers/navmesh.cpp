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
#include <utility>

#include "peers/recast.hpp"

namespace voxway::bench {
namespace {

constexpr int corners_in_polygon = 6;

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

struct Navmesh::State : PathFinder {};

Navmesh::Input::Input(const Model& model) {
  for (const Point vertex : model.vertices)
    for (const float value : floats(vertex)) vertices.push_back(value);
  for (const auto& triangle : model.triangles)
    for (const std::uint32_t corner : triangle) triangles.push_back(static_cast<int>(corner));
}

Navmesh::Navmesh(const Input& input, double cell, const Agent& agent) : state_(std::make_unique<State>()) {
  rcContext context(false);
  const auto floor = find_floor(context, input, config_for(input, cell, agent));
  require(rcBuildDistanceField(&context, *floor) && rcBuildRegions(&context, *floor, 0, 8 * 8, 20 * 20),
          "finding regions");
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

Navmesh::Footing Navmesh::stand(Point at) const {
  Footing found;
  state_->query.findNearestPoly(floats(at).data(), floats({1, 1, 1}).data(), &state_->filter, &found.polygon,
                                found.feet.data());
  return found;
}

Navmesh::Footing Navmesh::slide(const Footing& from, Point to) {
  constexpr int most_visited = 16;
  State& state = *state_;
  Footing end = from;
  int count = 0;
  state.query.moveAlongSurface(from.polygon, from.feet.data(), floats(to).data(), &state.filter,
                               end.feet.data(), state.corridor.data(), &count, most_visited);
  if (count > 0) end.polygon = state.corridor[count - 1];
  state.query.getPolyHeight(end.polygon, end.feet.data(), &end.feet[1]);
  return end;
}

bool Navmesh::raycast(const Footing& from, Point to) const {
  dtRaycastHit hit{};
  state_->query.raycast(from.polygon, from.feet.data(), floats(to).data(), &state_->filter, 0, &hit);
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
    const Footing goal = stand(trip.to);
    crowd.requestMoveTarget(crowd.addAgent(floats(trip.from).data(), &person), goal.polygon,
                            goal.feet.data());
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

bool Navmesh::query(Point from, Point to) { return state_->find(from, to); }

int Navmesh::bytes() const { return std::as_const(state_->mesh).getTile(0)->dataSize; }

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
