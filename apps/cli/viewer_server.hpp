// The web server behind `voxway view`.
#pragma once

#include <functional>

#include "pages.hpp"

namespace voxway::cli {

/// Serves these pages and nothing else on 127.0.0.1, until the process is stopped. Port 0 is any free one.
void serve(const Pages& pages, int port, const std::function<void(int port)>& on_listening);

}  // namespace voxway::cli
