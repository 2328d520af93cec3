// The layers of a glTF 2.0 file below its scene: container, buffers, views and accessors.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/file.hpp"
#include "io/json_view.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// Buffers are loaded and unpacked only when asked for, so those of textures may be missing.
class GltfFile {
 public:
  GltfFile(std::string bytes, ReadNamed read_named);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;

  [[nodiscard]] const JsonView& json() const { return json_; }

  /// The bytes of the buffer view of this index, with meshopt compression undone.
  std::string_view view(const JsonView& index);

  /// The values of the accessor of this index, `width` for each element.
  std::vector<double> accessor(const JsonView& index, std::size_t width);

  /// Scales an accessor's whole numbers to between -1 and 1, if it says that they are normalised.
  static void normalise(const JsonView& accessor, std::span<double> values);

 private:
  JsonView open_container();
  std::string_view buffer(const JsonView& index);
  /// The part of a buffer that `buffer`, `byteOffset` and `byteLength` give.
  std::string_view slice(const JsonView& range);
  /// Elements that start at the `bufferView` and `byteOffset` of `source`.
  std::vector<double> read(const JsonView& source, const JsonView& type, std::uint64_t count,
                           std::size_t width);

  std::string bytes_;
  ReadNamed read_named_;
  std::string_view binary_chunk_;
  JsonView json_;
  std::map<std::uint64_t, std::string> buffers_;
  std::map<std::uint64_t, std::string> unpacked_views_;
  double unpacked_bytes_ = 0;
};

/// The triangles of one of the file's scenes, scaled by `scale`.
Model read_gltf_scene(GltfFile& file, std::uint64_t scene, double scale, const ReadOptions& options);

}  // namespace voxway
