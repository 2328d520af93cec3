// The parser of each mesh and point cloud format. Each takes the bytes of a file and gives metres along the
// file's own axes. Its errors leave the file's name to the caller.
#pragma once

#include <string>
#include <string_view>

#include "io/file.hpp"
#include "voxway/io.hpp"

namespace voxway {

Model parse_obj(std::string bytes, const ReadOptions& options);
Model parse_stl(std::string bytes, const ReadOptions& options);
Model parse_ply(std::string bytes, const ReadOptions& options);
Model parse_xyz(std::string bytes, const ReadOptions& options);
Model parse_pcd(std::string bytes, const ReadOptions& options);
Model parse_dae(std::string bytes, const ReadOptions& options);
Model parse_fbx(std::string bytes, const ReadOptions& options);
/// Text or binary.
Model parse_gltf(std::string bytes, const ReadOptions& options, const ReadNamed& read_named);

}  // namespace voxway
