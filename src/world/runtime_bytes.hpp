// The .vxw file of a runtime world, and what it shares with that of any other.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "archive/world_file.hpp"
#include "world/snapshot.hpp"

namespace voxway {

/// With the zones and links as they are now.
Site site_of(const Contents& contents);
archive::SavedObstacles obstacles_of(const Contents& contents);
Contents contents_with(std::shared_ptr<const Source> source, const archive::SavedObstacles& obstacles);

std::vector<std::byte> runtime_bytes(const Contents& contents);
/// From what follows the kind of the file.
std::shared_ptr<WorldState> read_runtime_world(archive::ByteReader& reader);

}  // namespace voxway
