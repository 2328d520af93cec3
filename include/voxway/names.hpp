// Finds names as people type them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "voxway/model.hpp"

namespace voxway {

/// How unlike each name is to what was typed: 0 if it has every word, more for part of a word, still more for
/// a slip of spelling, and infinite if it is no match. Letter case and accents do not count, and slips are
/// forgiven only if no name matches without one.
std::vector<double> match_names(std::string_view typed, std::span<const std::string> names);

/// For a name that stands for no place: throws Error with the places that it may mean, by their names or by
/// their kind ("toilet" for "WC"), if there are any.
void suggest_places(const Site& site, const std::string& name);

}  // namespace voxway
