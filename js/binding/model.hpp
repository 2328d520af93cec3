// A Model on the wire. js/src/model.ts is the other end.
#pragma once

#include "voxway/model.hpp"
#include "wire.hpp"

namespace voxway::wire {

Model read_model(Request& in);
void write_model(Reply& out, const Model& model);
void write_floors(Reply& out, const std::vector<Floor>& floors);

}  // namespace voxway::wire
