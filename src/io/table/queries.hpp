// Tables of route queries.
#pragma once

#include <string_view>
#include <vector>

#include "voxway/io.hpp"

namespace voxway {

/// What read_queries makes of a file's text.
std::vector<RouteQuery> parse_queries(std::string_view text);

}  // namespace voxway
