#include "pages.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iterator>

#include "voxway/base.hpp"

namespace voxway::cli {

Pages installed_pages(const std::string& name, const std::string& command) {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/voxway" / name;
  if (!fs::exists(folder / "index.html"))
    throw Error(fmt::format("the {} is not in {}. In the source folder, `./run.sh {}` builds it.",
                            name == "viewer" ? name : "page", folder.string(), command));
  Pages pages;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      pages["/" / entry.path().lexically_relative(folder)] = contents_of(entry.path());
  }
  return pages;
}

std::string contents_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(fmt::format("{}: cannot be opened. Check its permissions.", path.string()));
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace voxway::cli
