// What a room's name says of its use.
#pragma once

#include <string_view>

#include "base/names.hpp"
#include "site/site_lookup.hpp"

namespace voxway::site {

/// Each of the `patterns` ends with a space.
inline bool is_named(const Place& room, std::string_view patterns) {
  for (std::size_t end = 0; (end = patterns.find(' ')) != std::string_view::npos;
       patterns.remove_prefix(end + 1)) {
    if (Pattern(patterns.substr(0, end)).matches(room.name)) return true;
  }
  return false;
}

/// It is a room beside a lift or a stair, and named after that.
inline bool is_named_as_lobby(const Place& room) {
  return is_named(room,
                  "lobby hall landing vest foyer corridor flur *vorraum* palier холл 厅 廳 前室 ホール ");
}

inline bool is_named_as_lift(const Place& room) {
  constexpr double largest = 40;  // Square metres.
  return !room.room.empty() && room_area(room) <= largest &&
         is_named(room,
                  "lift elev *aufzug* fahrstuhl ascenseur ascensor hiss winda výtah лифт 电梯 電梯 货梯 客梯 "
                  "エレベータ 엘리베이터 승강기 ") &&
         !is_named_as_lobby(room) &&
         !is_named(room,
                   "elevated elevation lifting mach motor eq control pit *maschine* *technik* 机房 機房 ");
}

inline bool is_named_as_stairs_or_shaft(const Place& room) {
  return is_named(room,
                  "stair steps escalator shaft *treppe* *schacht escalier escalera лестни шахта 楼梯 樓梯 "
                  "扶梯 *井 "
                  "階段 ") &&
         !is_named_as_lobby(room) && !is_named(room, "stor wc toilet office ");
}

/// For plant and ducts.
inline bool is_named_as_service_room(const Place& room) {
  return is_named(room, "nonpublic plant mech elec boiler duct riser void *techni* 机房 機房 设备 配电 ");
}

}  // namespace voxway::site
