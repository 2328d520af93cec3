// ZIP archives in memory, through libzip. Nothing is unpacked to disk, so a name is only a name.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace voxway {

struct ZipEntry {
  std::string name;
  std::string bytes;
};

/// The files whose names are `wanted`, in the archive's order. It leaves out those that macOS adds.
std::vector<ZipEntry> unzip(std::string_view archive, const std::function<bool(std::string_view)>& wanted);

std::string zip(std::span<const ZipEntry> entries);

}  // namespace voxway
