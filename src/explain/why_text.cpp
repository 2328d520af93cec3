#include "explain/why_text.hpp"

#include <optional>

#include "base/decimal.hpp"
#include "site/site_lookup.hpp"
#include "text/phrases.hpp"

namespace voxway::explain {

std::string sentence(const Why& why, int places, Language language) {
  const std::string name = why.object.empty() ? "" : say(language, phrase::quoted, {why.object});
  const auto figure = [&](std::optional<double> value) {
    if (why.kind == Why::Kind::too_steep) return decimal(value.value_or(0), 0);
    return say(language, phrase::metres, {decimal(value.value_or(0), places)});
  };
  const auto measured = [&](const Phrase& whole, const Phrase& where) {
    return say(language, whole,
               {name.empty() ? "" : say(language, where, {name}), figure(why.has), figure(why.needs)});
  };
  switch (why.kind) {
    case Why::Kind::too_narrow:
      return measured(why.needs ? phrase::too_narrow : phrase::too_tight, phrase::beside);
    case Why::Kind::too_low:
      return measured(phrase::too_low, phrase::under);
    case Why::Kind::step_too_high:
      return measured(why.has ? phrase::too_high : phrase::has_steps, phrase::at);  // A link has no measure.
    case Why::Kind::too_steep:
      return measured(phrase::too_steep, phrase::on);
    case Why::Kind::closed:
      return say(language, phrase::closed, {name.empty() ? say(language, phrase::the_way) : name});
    case Why::Kind::disconnected:
      break;
  }
  return say(language, name.empty() ? phrase::no_floor : phrase::no_floor_for, {name});
}

bool stands_in(const Why& why, const Door& door, Up up) {
  constexpr double frame = 0.05;  // A stop or a handle may take so much from a door's width.
  const double has = why.has.value_or(0);
  if (why.kind == Why::Kind::too_narrow) return has < door.width - frame;
  if (why.kind == Why::Kind::too_low) return has < door.height - site::floor_reach;
  return why.kind == Why::Kind::step_too_high &&
         site::upright(why.at - door.at, up).y + has > site::floor_reach / 2;
}

}  // namespace voxway::explain
