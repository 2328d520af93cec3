#include "io/building/ifc_script.hpp"

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "voxway/base.hpp"

namespace voxway {
namespace {

std::vector<std::filesystem::path> script_folders() {
  if (const char* chosen = std::getenv("VOXWAY_IFC")) return {chosen};
  std::vector<std::filesystem::path> folders = {VOXWAY_IFC_SOURCE, VOXWAY_IFC_INSTALLED};
#ifdef __linux__
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  folders.insert(folders.begin(), program.parent_path() / "../share/voxway/ifc");
#endif
  return folders;
}

}  // namespace

std::string find_ifc_script() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  for (const fs::path& folder : script_folders()) {
    if (fs::exists(folder / "dist/main.js", ignored) && fs::exists(folder / "node_modules/web-ifc", ignored))
      return fs::absolute(folder / "dist/main.js").string();
  }
  throw Error(
      "the IFC reader is not installed. It needs web-ifc: build voxway with npm on the PATH, as ./run.sh "
      "does, or set VOXWAY_IFC to the folder share/voxway/ifc.",
      Error::Code::unsupported);
}

}  // namespace voxway
