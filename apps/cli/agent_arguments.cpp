#include "agent_arguments.hpp"

#include <utility>

namespace voxway::cli {

std::vector<Option> AgentArguments::profile_options(std::vector<Option> own) {
  own.push_back({"--height", &height_, "Metres of headroom needed, from 0.01 to 1000. Default: 1.8", "H"});
  own.push_back({"--step", &step_, "Highest ledge taken in metres, from 0 to 1000. Default: 0.25", "S"});
  own.push_back({"--slope", &slope_, "Steepest ramp in degrees, from 0 to below 90. Default: 45", "DEG"});
  own.push_back(
      {"--step-free", &step_free_, "No stairs or escalator links; --step defaults to 0.02, --slope to 5"});
  return own;
}

std::vector<Option> AgentArguments::options(std::vector<Option> own) {
  own.push_back(
      {"--radius", &radius_, "Metres kept clear of walls and drops, from 0 to 1000. Default: 0.25", "R"});
  return profile_options(std::move(own));
}

Agent AgentArguments::agent() const {
  const Agent base = step_free_ ? step_free : Agent{};
  return {radius_.value_or(base.radius), height_.value_or(base.height), step_.value_or(base.step),
          slope_.value_or(base.slope), base.stairs};
}

}  // namespace voxway::cli
