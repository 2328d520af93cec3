// A grid and a path through it, drawn for people.
#pragma once

#include <string>

#include "draw/picture.hpp"
#include "voxway/search.hpp"

namespace voxway {

/// What to draw. It refers to its parts.
struct SearchView {
  const BitGrid& solid;
  const Grid3D<double>& weights;  ///< May be empty.
  GridQuery query;
  const GridPath& path;
};

/// The grid in the .txt format, with '*' on the path and '+' on the cells explored.
std::string draw_search_text(const SearchView& view);

/// One slice as it is. Several are seen along each axis, darker where more of the way is solid.
Picture draw_search(const SearchView& view);

}  // namespace voxway
