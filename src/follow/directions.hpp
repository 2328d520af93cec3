// A route as a few instructions for a person.
#pragma once

#include <span>
#include <vector>

#include "voxway/route.hpp"

namespace voxway::follow {

/// What directions are worded with, besides the route.
struct Narration {
  std::span<const Floor> floors = {};
  Up up = Up::y;
  bool flying = false;  ///< Then it takes no stairs.
  double scale = 1;     ///< In a miniature, turns and climbs are judged at this many times their size.
  Language language = Language::en;
  std::span<const Door> doors = {};
  std::span<const Place> places = {};
  bool is_venue = false;              ///< Then some places have only their category for a name.
  std::span<const Place> goals = {};  ///< What the route's goal stands for, if it is a name.
};

/// Works from the route's status, points and rides alone, along the model's own axes. The directions run from
/// `start` to `arrive`, and a route without points has none.
std::vector<Direction> describe(const Route& route, const Narration& narration);

}  // namespace voxway::follow
