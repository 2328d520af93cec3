// voxway route --queries: a table of routes from one bake.
#pragma once

#include <string>

#include "invocation.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {

/// Prints a line for each row of the CSV file at `path`, in the order of the rows. A row that
/// names no place has its error as its line, and the first such error is thrown when all rows have been
/// answered.
void route_table(Invocation& invocation, const std::string& path, const WorldArguments& model,
                 const RouteOptions& options);

}  // namespace voxway::cli
