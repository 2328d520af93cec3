// The rooms that are lift shafts.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/names.hpp"
#include "site/site_lookup.hpp"

namespace voxway::site {

inline bool is_named_as_lift(const Place& room) {
  constexpr double largest = 40;  // Square metres.
  const auto has_any = [&](std::string_view words) {
    for (std::size_t end = 0; (end = words.find(' ')) != std::string_view::npos;
         words.remove_prefix(end + 1)) {
      if (Pattern(words.substr(0, end)).matches(room.name)) return true;
    }
    return false;
  };
  return !room.room.empty() && room_area(room) <= largest &&
         has_any(
             "lift elev *aufzug* fahrstuhl ascenseur ascensor hiss winda výtah лифт 电梯 電梯 货梯 客梯 "
             "エレベータ 엘리베이터 승강기 ") &&
         !has_any(
             "elevated elevation lifting lobby hall landing vest foyer mach motor eq control pit *vorraum* "
             "*maschine* *technik* palier холл 厅 廳 机房 機房 前室 ホール ");
}

}  // namespace voxway::site
