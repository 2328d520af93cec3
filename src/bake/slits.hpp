// Fills the hairline holes that rounding leaves in open floor, where slivers of several faces meet.
//
// Invariant: a hole is filled only if no triangle of the scene stands in it.
#pragma once

#include "geometry/triangulation.hpp"
#include "navmesh/profile.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// Closes each hole that is smaller than a crack and has nothing standing in it. A wire or a thin pole stays.
/// True if it closed any: the mesh then needs simplifying again.
bool close_slits(Triangulation& mesh, const Scene& scene, const Profile& profile);

}  // namespace voxway
