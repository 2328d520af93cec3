// Names, points and routes as the command prints them for people.
#pragma once

#include <string>

#include "voxway/io.hpp"

namespace voxway::cli {

/// A name from a file, fit for a terminal: bytes that are not UTF-8 become U+FFFD, and control characters
/// become spaces.
std::string printable(const std::string& text);
/// The start of an argument, fit to stand in a one-line message.
std::string excerpt(const std::string& text);

/// A point as --from takes it.
std::string point_text(Point point, const Site& site);
/// Its name, and its number unless the name holds it.
std::string place_text(const Place& place);
/// The summary, the reason and the directions, each on a line.
std::string route_text(const Route& route);

}  // namespace voxway::cli
