// The arguments that describe the agent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "voxway/route.hpp"

namespace voxway::cli {

/// --language, whose value `language_of` takes.
Option language_option(std::string& value);
Language language_of(const std::string& value);

class AgentArguments {
 public:
  explicit AgentArguments(double radius = Agent{}.radius) : radius_(radius) {}

  /// A command's `own` options, then those that decide what is floor: all but --radius.
  std::vector<Option> profile_options(std::vector<Option> own);
  /// The same with --radius, for a command that moves the agent.
  std::vector<Option> options(std::vector<Option> own);

  /// The same with the agent's leaps.
  std::vector<Option> leap_options(std::vector<Option> own);
  /// The same with costs and closures, for a command that finds ways.
  std::vector<Option> route_options(std::vector<Option> own);

  [[nodiscard]] Agent agent() const;
  /// Sets the agent, the costs and the closures.
  void apply(RouteOptions& options) const;

 private:
  double radius_;
  std::optional<double> height_;
  std::optional<double> step_;
  std::optional<double> slope_;
  bool step_free_ = false;
  double drop_ = 0;
  double climb_ = 0;
  double jump_ = 0;
  double slope_cost_ = 0;
  std::vector<std::string> cost_;
  std::vector<std::string> avoid_;
};

}  // namespace voxway::cli
