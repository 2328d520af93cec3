// Drawings and venues from memory. The viewer builds this for WebAssembly, so it touches no file.
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/dxf/dxf.hpp"
#include "io/map/map_formats.hpp"
#include "site/building/rooms.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

ModelFile with_rooms_named(ModelFile file) {
  site::name_rooms(file.model.site);
  return file;
}

}  // namespace

ModelFile dxf_from_bytes(std::string_view bytes, const ReadOptions& options) {
  return with_rooms_named(parse_dxf(bytes, options));
}

ModelFile imdf_from_files(std::span<const NamedBytes> files, const ReadOptions& options) {
  std::vector<ZipEntry> parts;
  for (const auto& [name, bytes] : files) {
    if (is_imdf_part(name)) parts.push_back({name, std::string(bytes)});
  }
  return with_rooms_named(parse_imdf(parts, options));
}

}  // namespace voxway
