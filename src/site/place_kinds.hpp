// What a place is for, as far as its name tells.
#pragma once

#include <string>
#include <string_view>

#include "voxway/model.hpp"

namespace voxway::site {

/// Such as "toilet", "stairs" or "office". It is "service" for shafts, plant and stores, and
/// "room" if the name tells nothing.
std::string_view kind_of(const Place& place);

/// What people call a kind, in several languages, with spaces between.
std::string words_for(std::string_view kind);

/// All that a search finds a place by: its name, its number and the words for its kind.
std::string search_text(const Place& place);

}  // namespace voxway::site
