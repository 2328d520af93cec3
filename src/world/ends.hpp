// The ends of a query as places in local coordinates.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "world/contents.hpp"

namespace voxway {

/// `what` names the end in an error.
Place local_end(const Contents& contents, const End& end, const RouteOptions& options, const char* what);

struct Goals {
  std::vector<Place> places;
  std::vector<std::size_t> ends;  ///< The end that each place comes from. Empty if each end is one place.

  [[nodiscard]] std::size_t end_of(std::size_t place) const { return ends.empty() ? place : ends[place]; }
};

Goals local_goals(const Contents& contents, std::span<const End> goals, const RouteOptions& options);

}  // namespace voxway
