// Fills the hairline holes that rounding leaves in open floor, where slivers of several faces meet.
//
// Invariant: a hole is filled only if no triangle of the scene stands in it.
#pragma once

#include "clearance/profile.hpp"
#include "geometry/triangulation.hpp"
#include "scene/scene.hpp"

namespace voxway::bake {

/// Closes each hole that is smaller than a crack and has nothing standing in it. A wire or a thin pole stays.
/// True if it closed any: the mesh then needs simplifying again.
bool close_slits(Triangulation& mesh, const scene::Scene& scene, const clearance::Profile& profile);

}  // namespace voxway::bake
