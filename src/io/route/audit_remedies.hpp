// An audit's findings as the few things that an owner has to do.
#pragma once

#include <string>
#include <vector>

#include "voxway/audit.hpp"

namespace voxway {

struct Remedy {
  std::string text;
  std::vector<std::size_t> findings = {};  ///< Indices into Audit::findings.
  std::size_t rooms = 0;                   ///< How many they affect.
};

/// Findings of one kind are one remedy, but for long ways out, which are one for each storey. Those that
/// affect the most rooms come first.
std::vector<Remedy> remedies_for(const Audit& audit);

/// The first `most` of some names, each once, and how many more there are.
std::string listed_in(Language language, const std::vector<std::string>& names, std::size_t most);

}  // namespace voxway
