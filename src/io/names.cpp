#include "io/names.hpp"

#include <cstddef>

namespace voxway {

std::string_view name_of(LinkKind kind) { return link_kind_names.at(static_cast<std::size_t>(kind)); }

std::string_view name_of(Status status) {
  constexpr std::array names = {"found", "partial", "unreachable", "start_blocked", "goal_blocked"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Why::Kind kind) {
  constexpr std::array names = {"too_narrow", "too_low", "step_too_high",
                                "too_steep",  "closed",  "disconnected"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Direction::Kind kind) {
  constexpr std::array names = {"start",  "go_on", "turn_left", "turn_right", "turn_around",
                                "stairs", "ramp",  "link",      "arrive"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace voxway
