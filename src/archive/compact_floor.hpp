// What a compact world has in place of its model's triangles, and its bytes.
#pragma once

#include <vector>

#include "archive/archive.hpp"
#include "bake/floor_patches.hpp"
#include "scene/local_frame.hpp"

namespace voxway::archive {

struct CompactFloor {
  scene::LocalFrame frame;  ///< Of the patches.
  std::vector<bake::FloorPatch>
      patches;  ///< Those of no object first, and then in the order of their objects.

  /// Takes the floor of a clearance mesh, and leaves in `objects` only those that it lies on.
  static CompactFloor of(const clearance::ClearanceMesh& clearance, const scene::LocalFrame& frame,
                         std::vector<Object>& objects);
  static CompactFloor read(ByteReader& reader, const Model& model);
  void write(ByteWriter& writer) const;

  /// The model with no geometry but this floor, and a wall of this height on each edge where it ends.
  [[nodiscard]] Model fill(Model model, double height) const;
};

}  // namespace voxway::archive
