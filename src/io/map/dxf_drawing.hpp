// The model space of a DXF file as lines, arcs and text, with its blocks put in place.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/map/venue_level.hpp"

namespace voxway {

/// In the drawing's own unit. Its Y is -z here, so that it is a plan with Y up.
struct DxfDrawing {
  struct Stroke {
    Outline line;
    std::string layer;
    std::optional<Vec2> centre = {};  ///< If it is an arc of a circle.
    std::string block = {};           ///< The outermost one that it is in, if any.
    std::size_t insert = 0;           ///< Counts the uses of blocks from 1.
  };
  struct Text {
    Vec2 at;  ///< About its middle.
    std::string words;
    std::string layer;
  };

  std::vector<Stroke> strokes;
  std::vector<Text> texts;
  std::set<std::string> frozen;  ///< The layers that are frozen or off. Nothing on them is listed.
  double metres_per_unit = 1;    ///< As its header claims.
};

DxfDrawing parse_dxf_drawing(std::string_view bytes);

/// Text without AutoCAD's format codes. Paragraphs become spaces.
std::string plain_dxf_text(std::string_view text, bool is_mtext);

}  // namespace voxway
