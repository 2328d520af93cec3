// The ends of a query as places in local coordinates.
#pragma once

#include <span>
#include <vector>

#include "world/contents.hpp"

namespace voxway {

/// A name may stand for several places.
struct Ends {
  std::vector<Place> places;
  std::vector<std::size_t> ends;  ///< The end that each place comes from. Empty if each end is one place.

  [[nodiscard]] std::size_t end_of(std::size_t place) const { return ends.empty() ? place : ends[place]; }
};

/// `what` names the ends in an error.
Ends local_ends(const Contents& contents, std::span<const End> ends, const RouteOptions& options,
                const char* what);

/// The same for an end that has to be one place.
Place local_end(const Contents& contents, const End& end, const RouteOptions& options, const char* what);

}  // namespace voxway
