// The site file: a model or stacked plans, and what geometry cannot say.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/grid/grid_file.hpp"
#include "io/json_view.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// Reads the files that a site file names.
struct SiteSources {
  std::function<ModelFile(std::vector<std::string> names, const ReadOptions& options)> model;
  std::function<GridFile(const std::string& name)> plan;
};

/// The `up` and `unit` of the options win over the file's own; both lists of `exclude` count.
ModelFile parse_site(const JsonView& site, const ReadOptions& options, const SiteSources& sources);

}  // namespace voxway
