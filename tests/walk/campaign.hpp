// Tries one seeded scene in every way that must not matter, and checks each answer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "voxway/model.hpp"

namespace voxway::test {

struct CampaignTally {
  std::uint64_t scenes = 0;
  std::uint64_t routes = 0;    ///< Found, and checked against the triangles.
  std::uint64_t refusals = 0;  ///< Checked against the plain reference.
  std::uint64_t compared = 0;  ///< Routes that another form of the same scene had shown to exist.
  std::uint64_t live = 0;      ///< Those of `compared` that were between live obstacles and a fresh bake.
  std::vector<std::string> faults;
};

/// The model is baked as it is, turned, far from the origin, mirrored, shuffled and scaled, and with live
/// obstacles beside a fresh bake of them. Each route is asked for both ways.
void try_model(const std::string& name, const Model& model, Random& random, CampaignTally& tally);
/// The same for the building, terrain, asset kit or scan that a seed gives.
void try_scene(std::uint64_t seed, CampaignTally& tally);

}  // namespace voxway::test
