// What is done to a clear path once it is found. It stays clear through each of these.
#pragma once

#include <optional>

#include "flight/sphere.hpp"

namespace voxway::flight {

void shorten(const Sphere& sphere, Path& path);
/// Moves the path up to `margin` further from the faces, where there is room. Its ends stay.
void keep_margin(const Sphere& sphere, double margin, Path& path);
/// Cuts corners until no turn is above 15 degrees, where there is room.
void round_corners(const Sphere& sphere, Path& path);

struct Bottleneck {
  double width = 0;
  Contact stopped;  ///< What a wider sphere met. Without a face, there is no bottleneck up to `width`.
  Path path = {};   ///< Clear for a sphere of about that width. Its ends have moved if they had less room.
};

/// Grows the sphere, and lets it push the path aside, until it no longer passes or its radius is `largest`.
Bottleneck find_bottleneck(Sphere sphere, Path path, double largest);

/// The least height from the path to a face straight above it.
std::optional<double> find_headroom(const TriangleTree& tree, const Path& path);

}  // namespace voxway::flight
