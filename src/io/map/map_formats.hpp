// The parser of each map format. Its errors leave the file's name to the caller.
#pragma once

#include <string>

#include "io/file.hpp"
#include "io/json_view.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// A ROS occupancy map: its YAML file, and the picture that this names.
Model parse_ros_map(std::string bytes, const ReadNamed& read_named);
/// An indoor venue in GeoJSON.
Model parse_geojson(const JsonView& document, const ReadOptions& options);

}  // namespace voxway
