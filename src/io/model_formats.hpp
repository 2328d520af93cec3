// The parser of each 3D model and map format. Each takes the bytes of a file and gives metres along the
// file's own axes. Its errors leave the file's name to the caller.
#pragma once

#include <string>
#include <string_view>

#include "io/file.hpp"
#include "io/json_view.hpp"
#include "voxway/io.hpp"

namespace voxway {

Model parse_obj(std::string bytes, const ReadOptions& options);
Model parse_stl(std::string bytes, const ReadOptions& options);
Model parse_ply(std::string bytes, const ReadOptions& options);
Model parse_dae(std::string bytes, const ReadOptions& options);
Model parse_fbx(std::string bytes, const ReadOptions& options);
/// Zipped or not.
Model parse_ifc(std::string bytes, const ReadOptions& options);
/// Text or binary.
Model parse_gltf(std::string bytes, const ReadOptions& options, const ReadNamed& read_named);
Model parse_ros_map(std::string bytes, const ReadNamed& read_named);
Model parse_geojson(const JsonView& document, const ReadOptions& options);

}  // namespace voxway
