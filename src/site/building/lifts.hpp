// Lifts, from their shafts and landing doors.
#pragma once

#include <string>
#include <vector>

#include "site/building/section.hpp"
#include "voxway/building.hpp"

namespace voxway::site {

/// Each of `shafts` is a lift element, or a room that is named as a lift. Those over each other are one lift.
void add_lifts(Interpretation& building, const std::vector<Bim::Lift>& shafts, const LyingFaces& faces);

}  // namespace voxway::site
