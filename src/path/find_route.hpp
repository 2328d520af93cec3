// The questions that a path query answers, in local coordinates.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "path/query.hpp"
#include "voxway/route.hpp"

namespace voxway {

/// The cheapest route to any of the goals, without directions or a reason.
Route find_route(const PathQuery& query, const Place& from, std::span<const Place> goals,
                 const RouteOptions& options);

/// Where the agent stands for an end. In a room that is in several parts, that is in the largest.
std::optional<clearance::FloorPoint> locate(const PathQuery& query, const Place& end, double snap);
/// The same for each of the ends that has a standing place.
std::vector<clearance::FloorPoint> locate(const PathQuery& query, std::span<const Place> ends, double snap);

/// Whether a disc can follow these points in straight lines, each within `off_floor` of the floor.
bool can_walk(const clearance::ClearanceMesh& clearance, std::span<const Point> points, double radius,
              double off_floor);

}  // namespace voxway
