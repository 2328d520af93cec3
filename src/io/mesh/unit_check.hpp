// Telling a model in millimetres or centimetres from a large one in metres.
#pragma once

#include "voxway/model.hpp"

namespace voxway {

/// Refuses a building whose storeys are hundreds of metres high, and suggests its unit.
void check_unit(const Model& model);

/// Whether a model that was taken to have Y up looks like a building with Z up: most of its area faces that
/// way.
bool lies_on_its_side(const Model& model);

}  // namespace voxway
