// What ReadOptions mean to a reader: which objects to leave out, and the length of a unit.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "voxway/io.hpp"

namespace voxway {

bool matches_any(std::span<const std::string> patterns, std::string_view name);

/// Whether ReadOptions::exclude leaves out an object of this name.
bool is_excluded(const ReadOptions& options, std::string_view name);

/// Metres to one unit of a file, which by its own account has `claimed` metres to the unit.
double metres_per_unit(const ReadOptions& options, double claimed = 1);

}  // namespace voxway
