// An audit as a table of rooms, and as issues for BIM tools.
#pragma once

#include <functional>
#include <string>

#include "voxway/io.hpp"

namespace voxway {

std::string audit_csv(const Audit& audit, const Model& model);
/// `snapshot(i)` is the PNG file for a finding.
std::string audit_bcf(const Audit& audit, const Model& model,
                      const std::function<std::string(std::size_t)>& snapshot);

/// The titles of the rooms that a finding affects.
std::string rooms_of(const Finding& finding, const Audit& audit, const Model& model);

/// Text that XML can hold: UTF-8 without control characters.
std::string xml_text(std::string text);

}  // namespace voxway
