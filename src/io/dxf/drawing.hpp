// The model space of a DXF file as lines, arcs and text, with its blocks put in place.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/map/venue_level.hpp"

namespace voxway::dxf {

/// Lengths are in the drawing's own unit. Its Y is -z here, so that it is a plan with Y up.
struct Stroke {
  Outline line;
  std::string layer;
  std::optional<Vec2> centre = {};  ///< If it is an arc of a circle.
  double width = 0;
  std::optional<double> bottom = {};  ///< The lowest Z of a face in space.
  std::string block = {};             ///< The innermost one that it is in, if any.
  std::string outer_block = {};
  std::size_t insert = 0;  ///< Counts the uses of blocks in model space from 1.
};

struct Text {
  Vec2 at;  ///< About its middle.
  double height = 0;
  std::string words;  ///< It may have several lines.
  std::string layer;
};

struct Drawing {
  std::vector<Stroke> strokes;
  std::vector<Text> texts;
  /// The layers that are frozen or off, and how many entities that hides.
  std::map<std::string, std::size_t> hidden;
  /// How many entities were not read, by layer and kind.
  std::map<std::pair<std::string, std::string>, std::size_t> unread;
  std::set<std::string> references;       ///< Other files that it shows, and blocks that it lacks.
  std::optional<double> metres_per_unit;  ///< As its header claims.
};

Drawing parse_drawing(std::string_view bytes);

}  // namespace voxway::dxf
