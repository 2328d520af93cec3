// The ends of routes as people give them: numbers along the file's own axes, or the name of a place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "world_arguments.hpp"

namespace voxway::cli {

/// What --from and each --to stand for, or else the ends that the model's file marks. Two numbers are enough
/// where there is one floor.
End parse_start(const std::string& text, const OpenWorld& open, const Agent& agent);
std::vector<End> parse_goals(const std::vector<std::string>& texts, const OpenWorld& open,
                             const Agent& agent);

/// Throws Error if the world has several floors.
double elevation_of_only_floor(const World& world, const Agent& agent);

/// Turns the numbers that were given into metres along the model's axes. With an `elevation`, only two were.
End inward(const End& end, const Model& model, std::optional<double> elevation);

/// Where to mark an end on a picture.
std::optional<Point> locate(const End& end, const World& world, const RouteOptions& options);

}  // namespace voxway::cli
