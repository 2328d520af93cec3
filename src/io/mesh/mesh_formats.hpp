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

/// Whether its extension is one of these formats.
bool is_mesh_file(const std::string& path);
/// Refuses a parser's model if it is empty or its unit is wrong, and warns if it seems to lie on its side.
ModelFile finish_mesh(Model model, const std::string& extension, const ReadOptions& options);

}  // namespace voxway
