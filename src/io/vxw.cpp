// Reads and writes .vxw files, which hold what World::to_bytes gives.
#include <span>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "voxway/io.hpp"

namespace voxway {

World read_world(const std::string& path) {
  const std::string bytes = read_file(path);
  return within(path, [&] { return World::from_bytes(std::as_bytes(std::span(bytes))); });
}

void write_world(const std::string& path, const World& world) {
  const std::vector<std::byte> bytes = world.to_bytes();
  write_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace voxway
