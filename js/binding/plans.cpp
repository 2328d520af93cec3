// The functions behind PlansCalls in js/src/calls.ts. Only the viewer loads them.
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "primitives.hpp"
#include "voxway/io.hpp"

namespace voxway::wire {
namespace {

struct UnpackedFile {
  std::string name;
  std::span<const std::byte> bytes;
};

std::string_view text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

ModelFile open_dxf(std::span<const std::byte> bytes, std::optional<Unit> unit) {
  return dxf_from_bytes(text_of(bytes), {.unit = unit});
}

ModelFile open_imdf(const std::vector<UnpackedFile>& files) {
  std::vector<NamedBytes> named;
  named.reserve(files.size());
  for (const UnpackedFile& file : files) named.push_back({file.name, text_of(file.bytes)});
  return imdf_from_files(named);
}

}  // namespace
}  // namespace voxway::wire

#include "plans_calls.hpp"
