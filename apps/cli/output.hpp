// Results: on standard output, which carries nothing else, and in the files that -o names.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "io/json_writer.hpp"
#include "voxway/grid.hpp"

namespace voxway::cli {

void print(std::string_view text);
/// As one line.
void print(const JsonWriter& json);
void print_lines(const std::vector<std::string>& lines);

/// Adds the field "size".
JsonWriter& add_size(JsonWriter& json, Size size);

/// The extension of an output file, which has to be one of those `allowed`. Empty if `path` is.
std::string output_type(const std::string& path, std::initializer_list<std::string_view> allowed);

/// Writes a .npy or .txt file.
void write_cells(const std::string& path, const BitGrid& solid, bool is_2d);

}  // namespace voxway::cli
