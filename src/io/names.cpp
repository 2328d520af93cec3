// How enumerations are spelt in files and in JSON.
#include <array>
#include <string_view>

#include "site/rides.hpp"
#include "voxway/io.hpp"

#include <cstddef>

namespace voxway {

std::string_view name_of(LinkKind kind) { return site::link_kind_names.at(static_cast<std::size_t>(kind)); }

std::string_view name_of(Finding::Rule rule) {
  constexpr std::array names = {"walk", "wheelchair", "turning", "escape"};
  return names.at(static_cast<std::size_t>(rule));
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::array names = {"no_room", "no_stair", "no_lift", "too_far"};
  return kind < Finding::Kind::no_room
             ? name_of(static_cast<Why::Kind>(kind))
             : names.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(Finding::Kind::no_room));
}

std::string_view name_of(Person::State state) {
  constexpr std::array names = {"waiting", "walking", "riding", "standing", "gone", "cut_off"};
  return names.at(static_cast<std::size_t>(state));
}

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
