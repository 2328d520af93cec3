#include "agent_arguments.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "values.hpp"
#include "wording.hpp"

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

std::vector<Option> AgentArguments::route_options(std::vector<Option> own) {
  own.push_back({"--cost", &cost_,
                 "Multiply the cost of the objects, zones, rooms and links that match. May be repeated",
                 "PATTERN=FACTOR"});
  own.push_back({"--slope-cost", &slope_cost_,
                 "Each metre on a slope costs 1 + K * tan(slope). From 0 to 1000. Default: 0", "K"});
  own.push_back({"--avoid", &avoid_, "Close those that match, and doors too. May be repeated", "PATTERN"});
  return leap_options(std::move(own));
}

std::vector<Option> AgentArguments::leap_options(std::vector<Option> own) {
  own.push_back(
      {"--drop", &drop_, "Metres that the agent may drop from an edge, from 0 to 1000. Default: 0", "H"});
  own.push_back({"--climb", &climb_, "Metres of ledge that it may climb, from 0 to 1000. Default: 0", "H"});
  own.push_back({"--jump", &jump_, "Metres of gap that it may jump, from 0 to 1000. Default: 0", "D"});
  return options(std::move(own));
}

void AgentArguments::apply(RouteOptions& options) const {
  options.agent = agent();
  options.avoid = avoid_;
  options.slope_cost = slope_cost_;
  for (const std::string& text : cost_) {
    const std::size_t sign = text.rfind('=');
    const auto factor = sign == std::string::npos ? std::nullopt : number_in<double>(text.substr(sign + 1));
    if (!factor)
      throw Error(
          fmt::format("--cost: \"{}\" is not a pattern and a factor, such as water=3.", excerpt(text)));
    options.cost.push_back({text.substr(0, sign), *factor});
  }
}

Option language_option(std::string& value) {
  return {"--language", &value, "Of directions, reasons and reports. Default: en", "en|zh"};
}

Language language_of(const std::string& value) {
  return choice<Language>("en|zh", value).value_or(Language::en);
}

Agent AgentArguments::agent() const {
  const Agent base = step_free_ ? step_free : Agent{};
  return {radius_,
          height_.value_or(base.height),
          step_.value_or(base.step),
          slope_.value_or(base.slope),
          base.stairs,
          drop_,
          climb_,
          jump_};
}

}  // namespace voxway::cli
