// Grid files of every format, scenarios and waypoint graphs, from memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "voxway/io.hpp"

namespace voxway {

/// As read_grid. `name` gives the extension, and is quoted in messages.
GridFile parse_grid(std::string_view bytes, const std::string& name, const GridFileOptions& options = {});

/// Whether parse_grid knows this extension, given in lower case with its dot.
bool is_grid_extension(std::string_view extension);

// The messages of all that follow leave the file's name to the caller.

/// Returns the size that a file promises. Throws Error if it is empty or above the limit.
Size promised_size(std::int64_t x, std::int64_t y, std::int64_t z);

GridFile parse_json_grid(std::string_view text, const GridFileOptions& options);
GridFile parse_csv_grid(std::string_view text, const GridFileOptions& options);
GridFile parse_npy_grid(std::string_view bytes, const GridFileOptions& options);
GridFile parse_text_grid(std::string_view text);
GridFile parse_map(std::string_view text);
GridFile parse_3dmap(std::string_view text);
Scenario parse_scenario(std::string_view text, Size size);
GraphFile parse_graph(std::string_view text);

}  // namespace voxway
