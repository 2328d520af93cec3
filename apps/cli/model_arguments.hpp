// The arguments that say which model file to read, and how.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "voxway/io.hpp"

namespace voxway::cli {

class ModelArguments {
 public:
  /// MODEL, then a command's `own` options, then those for reading it.
  std::vector<Option> options(const char* model_help, std::vector<Option> own);

  /// The first file, or nothing.
  [[nodiscard]] std::string path() const { return paths_.empty() ? "" : paths_[0]; }
  /// Whether more files or any option for reading were given.
  [[nodiscard]] bool changes_the_model() const {
    return paths_.size() > 1 || !unit_.empty() || pixel_ || !read_.exclude.empty() || !read_.walls.empty() ||
           !read_.doors.empty() || read_.thin != 0 || read_.unknown_free || read_.find_rooms;
  }
  /// Its warnings go to standard error.
  [[nodiscard]] ModelFile read(Invocation& invocation, std::optional<Up> up = {},
                               bool needs_rooms = false) const;

 private:
  std::vector<std::string> paths_;
  std::string unit_;
  std::optional<double> pixel_;
  ReadOptions read_;
};

}  // namespace voxway::cli
