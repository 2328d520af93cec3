// The arguments that say which model to open and for whom, and the World that they give.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "voxway/io.hpp"

namespace voxway::cli {

struct OpenWorld {
  World world;
  std::optional<Point> start = {};  ///< As marked in a grid file.
  std::optional<Point> goal = {};
};

class WorldArguments {
 public:
  /// MODEL, then a command's `own` options, then those for the agent and for reading and baking.
  std::vector<Option> options(const std::vector<Option>& own);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::optional<double> cell() const { return cell_; }
  [[nodiscard]] Agent agent() const;
  /// Reads the model and bakes it for `first`, or opens a `.vxw` file.
  [[nodiscard]] OpenWorld open(Invocation& invocation, const Agent& first) const;

 private:
  [[nodiscard]] ReadOptions read_options() const;
  [[nodiscard]] World bake(Invocation& invocation, Model model, const Agent& agent) const;
  [[nodiscard]] World open_baked(Invocation& invocation, const Agent& agent) const;

  std::string path_;
  std::optional<double> radius_;
  std::optional<double> height_;
  std::optional<double> step_;
  std::optional<double> slope_;
  bool step_free_ = false;
  std::optional<double> cell_;
  std::string up_;
  std::string unit_;
  std::optional<double> pixel_;
  std::vector<std::string> exclude_;
};

}  // namespace voxway::cli
