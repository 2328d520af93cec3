// The ground outside an outer door.
#pragma once

#include <optional>

#include "audit/walks.hpp"

namespace voxway::auditing {

/// The point nearest to the door that is beyond its porch and its steps. `walks` lead to the exits, on foot.
/// Empty if the model has no floor there.
std::optional<Point> ground_outside(const Door& door, const Building& building, const Walks& walks);

}  // namespace voxway::auditing
