// How a crowd fared, as JSON and for people.
#pragma once

#include <string>

#include "json.hpp"
#include "voxway/evacuation.hpp"

namespace voxway::cli {

Json::Members crowd_json(const EvacuationResult& result, const Site& site);
/// Who arrived and when, in a run that took so many `seconds`.
std::string arrivals_text(const EvacuationResult& result, double seconds);
/// The rooms that are cut off, the storeys and the busiest doors.
std::string evacuation_text(const EvacuationResult& result, const Site& site);

}  // namespace voxway::cli
