#include "support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace voxway::test {

std::string data_path(std::string_view name) {
  return (std::filesystem::path(VOXWAY_ROOT).parent_path() / "shared" / "data" / name).string();
}

std::string contents_of(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

TempFolder::TempFolder() {
  do {
    folder_ = std::filesystem::temp_directory_path() / ("voxway-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(folder_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string TempFolder::path(std::string_view name) const {
  return (name.empty() ? folder_ : folder_ / name).string();
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) const {
  const std::filesystem::path file = folder_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file.string();
}

}  // namespace voxway::test
