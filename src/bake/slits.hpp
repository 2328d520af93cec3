// Closes the hairline walls that rounding leaves in open floor, where slivers of several faces meet.
#pragma once

#include "geometry/triangulation.hpp"
#include "navmesh/profile.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// Closes each hole that is smaller than a crack and has nothing standing in it. A wire or a thin pole stays.
/// True if it closed any: the mesh then needs simplifying again.
bool close_slits(Triangulation& mesh, const Source& source, const Profile& profile);

}  // namespace voxway
