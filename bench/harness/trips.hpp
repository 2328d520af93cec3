// The real meshes and the queries on them, from routes.csv.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "voxway/world.hpp"

namespace voxway::bench {

struct Trip {
  Point from;
  Point to;
};

struct MeshTrips {
  std::string mesh;  ///< The name of a file in meshes/.
  double cell = 0;
  Agent agent;
  std::vector<Trip> trips = {};
};

std::vector<MeshTrips> read_trips();

/// Different trips between seeded points of the floor that the job's own trips are on. Both voxway and Detour
/// find each of them.
std::vector<Trip> seeded_trips(const World& world, const MeshTrips& job, std::size_t count = 2000);

/// The files in levels/, and the cell that a game would bake them at.
inline constexpr std::array levels = {"bridges.glb", "nav-test.glb", "office.glb", "proto-level.glb"};
inline constexpr double level_cell = 0.15;

}  // namespace voxway::bench
