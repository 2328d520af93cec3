// The web pages that are installed with the command.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace voxway::cli {

/// Contents by the path of their address, such as "/index.html".
using Pages = std::map<std::string, std::string>;

/// The built "viewer" or "visitor" page, from share/voxway beside the folder that this program is in.
/// `command` is the one that needs it.
Pages installed_pages(const std::string& name, const std::string& command);

std::string contents_of(const std::filesystem::path& path);

}  // namespace voxway::cli
