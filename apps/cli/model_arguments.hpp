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
  /// MODEL, then a command's `own` options, then --unit, --pixel and --exclude.
  std::vector<Option> options(const char* model_help, std::vector<Option> own);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Whether any of --unit, --pixel and --exclude was given.
  [[nodiscard]] bool changes_the_model() const { return !unit_.empty() || pixel_ || !exclude_.empty(); }
  [[nodiscard]] ModelFile read(Invocation& invocation, std::optional<Up> up = {}) const;

 private:
  std::string path_;
  std::string unit_;
  std::optional<double> pixel_;
  std::vector<std::string> exclude_;
};

}  // namespace voxway::cli
