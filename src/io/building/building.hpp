// A building as one or more files give it, and what can only be settled once all of them are read.
#pragma once

#include <optional>
#include <vector>

#include "io/model/transform.hpp"
#include "voxway/io.hpp"

namespace voxway {

struct Building {
  ModelFile file;
  /// What an IFC file has besides the obstacles, which are in `file`.
  std::optional<Bim> bim = {};
  /// Its IfcMapConversion: to metres east, north and up.
  std::optional<Transform> to_map = {};
};

/// Joins the parts along the first one's axes, and interprets what IFC files state.
ModelFile assemble(std::vector<Building> parts);

/// Finds the rooms of a mesh that has none.
void find_missing_rooms(ModelFile& file);

}  // namespace voxway
