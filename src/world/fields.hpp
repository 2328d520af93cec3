// Fields that are finer in some places than in others.
#pragma once

#include <span>
#include <vector>

#include "navmesh/lattice.hpp"
#include "voxway/world.hpp"

namespace voxway {

/// As World::field, for each of some lattices and from one search. They are in the model's metres, with Y up.
std::vector<Field> fields_on(std::span<const navmesh::Lattice> lattices, const World& world,
                             std::span<const End> goals, const RouteOptions& options);

}  // namespace voxway
