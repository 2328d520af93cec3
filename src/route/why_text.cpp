#include "route/why_text.hpp"

#include <cmath>

namespace voxway {
namespace {

std::string decimal(double value, int places) {
  const int scale = places == 0 ? 1 : 100;
  const long long count = std::llround(value * scale);
  std::string text = std::to_string(count / scale);
  if (places > 0) text.append(".").append(std::to_string(100 + count % scale), 1);
  return text;
}

}  // namespace

std::string sentence(const Why& why, bool link) {
  const std::string name = why.object.empty() ? "" : '"' + why.object + '"';
  const auto at = [&](const char* word) { return name.empty() ? "" : std::string(" ") + word + " " + name; };
  const auto metres = [](std::optional<double> value) { return decimal(value.value_or(0), 2) + " m"; };
  switch (why.kind) {
    case Why::Kind::too_narrow:
      return "The way is " + metres(why.has) + " wide" + at("beside") + ", and " + metres(why.needs) +
             " is needed.";
    case Why::Kind::too_low:
      return "There is " + metres(why.has) + " of headroom" + at("under") + ", and " + metres(why.needs) +
             " is needed.";
    case Why::Kind::step_too_high:
      if (link) return "The way has steps" + at("at") + ", and the route must have none.";
      return "There is a step of " + metres(why.has) + at("at") + ", and the most allowed is " +
             metres(why.needs) + ".";
    case Why::Kind::too_steep:
      return "There is a slope of " + decimal(*why.has, 0) + " degrees" + at("on") +
             ", and the most allowed is " + decimal(*why.needs, 0) + ".";
    case Why::Kind::closed:
      return (name.empty() ? "The way" : name) + " is closed.";
    case Why::Kind::disconnected:
      break;
  }
  return "No floor joins the start to the goal" + (name.empty() ? "." : ": " + name + " is in the way.");
}

}  // namespace voxway
