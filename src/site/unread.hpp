// What a file names or implies, but gives no shape. Each is kept as an object with no triangles, so that it
// goes wherever the model goes, and an audit can say that it was not checked.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "voxway/model.hpp"

namespace voxway::site {

enum class Unread : std::uint8_t { room, door, room_behind_door };

/// The one alias of such an object, in the order of Unread.
inline constexpr std::array unread_aliases = {"UnreadRoom", "UnreadDoor", "UnreadRoomBehind"};

/// For a room behind a door, `name` and `id` are the door's. No triangles may be added afterwards.
inline void add_unread(Model& model, Unread kind, std::string name, std::string id) {
  if (name.empty()) name = id;
  model.objects.push_back({std::move(name),
                           std::uint32_t(model.triangles.size()),
                           {unread_aliases.at(std::size_t(kind))},
                           std::move(id)});
}

inline std::optional<Unread> unread_kind(const Object& object) {
  for (std::size_t i = 0; i < unread_aliases.size() && object.aliases.size() == 1; ++i) {
    if (object.aliases[0] == unread_aliases[i]) return Unread(i);
  }
  return {};
}

}  // namespace voxway::site
