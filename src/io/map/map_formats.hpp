// The parser of each map format. Its errors leave the file's name to the caller.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/file.hpp"
#include "io/json_view.hpp"
#include "io/zip/zip.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// A ROS occupancy map: its YAML file, and the picture that this names.
Model parse_ros_map(std::string bytes, const ReadNamed& read_named, const ReadOptions& options = {});
/// An indoor venue in GeoJSON.
ModelFile parse_geojson(const JsonView& document, const ReadOptions& options);

/// The same as OpenStreetMap's own XML.
ModelFile parse_osm(std::string_view bytes, const ReadOptions& options);

/// Whether a file of an IMDF archive or folder is one that `parse_imdf` needs.
bool is_imdf_part(std::string_view name);
ModelFile parse_imdf(std::span<const ZipEntry> files, const ReadOptions& options);

}  // namespace voxway
