// The arguments that describe the agent.
#pragma once

#include <optional>
#include <vector>

#include "command.hpp"
#include "voxway/route.hpp"

namespace voxway::cli {

class AgentArguments {
 public:
  /// A command's `own` options, then those that decide what is floor: all but --radius.
  std::vector<Option> profile_options(std::vector<Option> own);
  /// The same with --radius, for a command that moves the agent.
  std::vector<Option> options(std::vector<Option> own);

  [[nodiscard]] Agent agent() const;

 private:
  std::optional<double> radius_;
  std::optional<double> height_;
  std::optional<double> step_;
  std::optional<double> slope_;
  bool step_free_ = false;
};

}  // namespace voxway::cli
