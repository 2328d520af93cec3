// Where the time of a bake goes.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "voxway/model.hpp"

namespace voxway::bench {

/// The name and the seconds of each stage, for the default agent. Each is the least of some runs.
std::vector<std::pair<std::string, double>> time_stages(const Model& model, double cell, int runs);

}  // namespace voxway::bench
