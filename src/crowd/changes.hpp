// How people take in the changes to their world: they are carried by what they stand on, pushed by what
// covers them, and look for another way only if a change could matter to theirs.
#pragma once

#include <memory>
#include <span>

#include "crowd/pedestrian.hpp"

namespace voxway::crowd {

/// If it throws, nobody has moved, and it has to be called again before any navmesh is used.
void catch_up(const WorldState& world, std::span<const std::shared_ptr<Party>> parties,
              std::span<Pedestrian> people, double time);

}  // namespace voxway::crowd
