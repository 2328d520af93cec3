// The real meshes and the queries on them, from routes.csv.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "voxway/route.hpp"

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

/// The files in levels/, and the cell that a game would bake them at.
inline constexpr std::array levels = {"bridges.glb", "nav-test.glb", "office.glb", "proto-level.glb"};
inline constexpr double level_cell = 0.15;

}  // namespace voxway::bench
