// The costs and closures of one query, as what their patterns match.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "erode/prices.hpp"
#include "scene/local_frame.hpp"

namespace voxway {

/// In local coordinates.
struct Rules {
  erosion::Prices prices = {};  ///< Without areas.
  std::vector<double> room_factors = {};
  std::vector<double> zone_factors = {};
  std::vector<bool> closed_zones = {};
  std::vector<bool> closed_links = {};
  std::vector<bool> closed_objects = {};
  std::vector<scene::Area> closed = {};  ///< Of rooms and doors, and the name of each.
  std::vector<std::string> closed_names = {};
};

/// A room's floor, in local coordinates. Its pieces are of this `group`.
std::vector<scene::Area> areas_of(const Place& room, const scene::LocalFrame& frame, double cost,
                                  std::uint32_t group);

/// `zones` and `links` are as they are now. Throws Error, with the nearest names, if a pattern matches
/// nothing.
Rules match_rules(const Model& model, std::span<const Zone> zones, std::span<const Link> links,
                  const scene::LocalFrame& frame, const RouteOptions& options);

}  // namespace voxway
