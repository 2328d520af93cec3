#include "explain/why_text.hpp"

#include "base/decimal.hpp"

namespace voxway {

std::string sentence(const Why& why, int places) {
  const std::string name = why.object.empty() ? "" : '"' + why.object + '"';
  const auto at = [&](const char* word) { return name.empty() ? "" : std::string(" ") + word + " " + name; };
  const auto metres = [&](std::optional<double> value) { return decimal(value.value_or(0), places) + " m"; };
  switch (why.kind) {
    case Why::Kind::too_narrow:
      return "The way is " + metres(why.has) + " wide" + at("beside") + ", and " + metres(why.needs) +
             " is needed.";
    case Why::Kind::too_low:
      return "There is " + metres(why.has) + " of headroom" + at("under") + ", and " + metres(why.needs) +
             " is needed.";
    case Why::Kind::step_too_high:
      // A link has no measure.
      if (!why.has) return "The way has steps" + at("at") + ", and the route must have none.";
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
