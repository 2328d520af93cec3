// Finds places by what people call them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "voxway/model.hpp"

namespace voxway::site {

/// Gives each place and door an id that no other has, and its floor if the site names floors.
Model with_ids_and_floors(Model model);

/// The one place or door of this id, number or name; or all the places that match it, if it has wildcards; or
/// every exit. Letter case matters only where it tells two places apart. Throws Error if several
/// have a plain name.
std::vector<Place> find_places(const Site& site, const std::string& name);

/// Throws Error for a name that stands for nothing, with the close matches. Each place is matched by its
/// entry in `texts`, or else by its name and number.
[[noreturn]] void refuse_unknown(std::span<const Place> places, const std::string& name,
                                 std::vector<std::string> texts = {});

}  // namespace voxway::site
