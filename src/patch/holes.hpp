// Cuts windows out of a component. Only the triangles near them are lifted out and worked on.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "clearance/clearance_mesh.hpp"

namespace voxway::patch {

/// What is left of the triangles round some windows.
struct Cutout {
  std::uint32_t component = 0;
  std::vector<std::int32_t> lifted;  ///< The clearance mesh's triangles that it stands for, rising.
  /// It has a seam along each window, and its border with the rest is marked with Boundary::lifted.
  Triangulation mesh;
  std::vector<std::int32_t> origins;  ///< The clearance mesh's triangle that each of its own lies in.
};

/// A triangle, and a window that reaches into it.
using WindowCut = std::pair<std::int32_t, const scene::Window*>;

/// The triangles that have to be lifted out to cut these: they and their neighbours. Rising.
std::vector<std::int32_t> triangles_around(const clearance::ClearanceMesh& clearance,
                                           std::span<const std::int32_t> cut);

/// `cuts` are those of one component, in order of their triangles.
Cutout cut_out(const clearance::ClearanceMesh& clearance, std::uint32_t component,
               std::span<const WindowCut> cuts);

/// The floor's height halfway along a part of a cutout's seam. It is infinite if that part is so near to a
/// wall that the true wall may be on its other side.
double seam_height(const clearance::ClearanceMesh& clearance, const Cutout& cutout, std::int32_t edge,
                   Vec2 from, Vec2 to);

}  // namespace voxway::patch
