// The real meshes and the queries on them, from routes.csv.
#pragma once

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

}  // namespace voxway::bench
