// Results: on standard output, which carries nothing else, and in the files that -o names.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "json.hpp"

namespace voxway::cli {

void print(std::string_view text);
/// An object, as one line.
void print_json(const Json::Members& members);
void print_lines(const std::vector<std::string>& lines);

/// In lower case, with its dot: ".png". Empty if there is none.
std::string file_type(const std::string& path);
/// The extension of an output file, which has to be one of those `allowed`. Empty if `path` is.
std::string output_type(const std::string& path, std::initializer_list<std::string_view> allowed);

}  // namespace voxway::cli
