// The web server behind `voxway view`.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace voxway::cli {

/// Contents by the path of their address, such as "/index.html".
using Pages = std::map<std::string, std::string>;

/// The built viewer, from share/voxway/viewer beside the folder that this program is in.
Pages viewer_pages();

/// Serves these pages and nothing else on 127.0.0.1, until the process is stopped. Port 0 is any free one.
void serve(const Pages& pages, int port, const std::function<void(int port)>& on_listening);

}  // namespace voxway::cli
