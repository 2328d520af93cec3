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

/// The same for each value of any flag. None if there are none.
std::vector<End> parse_ends(const char* flag, const std::vector<std::string>& texts, const World& world,
                            const Agent& agent);

/// Turns the points of a table's rows into metres along the model's axes.
void take_inward(std::vector<RouteQuery>& queries, const std::string& path, const World& world,
                 const Agent& agent);

/// Where to mark an end on a picture.
std::optional<Point> locate(const End& end, const World& world, const RouteOptions& options);

}  // namespace voxway::cli
