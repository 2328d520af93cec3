// Which text of a drawing names a place.
#pragma once

#include <string>
#include <vector>

#include "io/dxf/drawing.hpp"

namespace voxway::dxf {

/// Joins the texts that stand under each other like the lines of a paragraph. They are in metres.
std::vector<Text> with_lines_joined(std::vector<Text> texts);

/// The name and the room number in a text, if it has them. Sizes, levels, areas, the marks of doors and
/// windows and long notes are neither.
std::vector<std::string> labels_in(const Text& text);

}  // namespace voxway::dxf
