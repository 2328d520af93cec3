// Errors that name the file or the flag at fault.
#pragma once

#include <string>

#include "voxway/base.hpp"

namespace voxway::cli {

/// Returns `task()`. An Error from it gets "`source`: " in front.
template <class Task>
auto within(const std::string& source, const Task& task) {
  try {
    return task();
  } catch (const Error& error) {
    throw Error(source + ": " + error.what(), error.code());
  }
}

/// The same for a row of a table.
template <class Task>
auto at_row(const std::string& path, std::size_t row, const Task& task) {
  try {
    return task();
  } catch (const Error& error) {
    throw Error(path + ": row " + std::to_string(row) + ": " + error.what(), error.code());
  }
}

}  // namespace voxway::cli
