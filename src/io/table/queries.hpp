// Tables of route queries.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "voxway/world.hpp"

namespace voxway {

/// One row of a table of route queries.
struct Query {
  End from;
  End to;
  std::optional<double> radius = {};  ///< Metres, like `height` and `step`. Empty where the row has none.
  std::optional<double> height = {};
  std::optional<double> step = {};
  std::size_t row = 0;  ///< In the file, from 1.
  bool is_2d = false;  ///< The table has two columns to a point, as on a one-floor plan. They are in x and y.
};

/// Reads a CSV table with columns `from_x`, `from_y`, `from_z` or `from`, and the same for `to`.
std::vector<Query> read_queries(const std::string& path);

/// What read_queries makes of a file's text.
std::vector<Query> parse_queries(std::string_view text);

}  // namespace voxway
