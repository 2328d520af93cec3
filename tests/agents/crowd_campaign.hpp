// Seeded trips, alone and in groups, in rooms, game levels, tile maps and stairs.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "voxway/crowd.hpp"

namespace voxway::test {

/// Alone, someone takes at most this many times as long as their route, with 2 s more to get going.
inline constexpr double most_alone = 1.5;
/// A group takes at most this many times as long as its people would alone, one after another.
inline constexpr double most_together = 4;

struct CrowdTally {
  std::uint64_t scenes = 0;
  std::uint64_t trips = 0;
  double worst_alone = 0;  ///< Those two multiples.
  double worst_together = 0;
  std::vector<std::string> faults;
};

/// Why the last update broke a promise, or nothing: two bodies overlap, or one was too fast.
std::string broken_promise(std::span<const Person> before, std::span<const Person> after, double radius,
                           double longest_move);

/// `watch` is called after each update of the group.
void try_crowd(std::uint64_t seed, CrowdTally& tally,
               const std::function<void(const World&, const Crowd&)>& watch = {});

}  // namespace voxway::test
