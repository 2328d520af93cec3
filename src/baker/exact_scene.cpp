#include "baker/exact_scene.hpp"

#include <algorithm>

#include "navigator/obstacles.hpp"

namespace voxway {
namespace {

std::vector<NamedArea> closed_in(const Contents& contents, const Rules& rules) {
  std::vector<NamedArea> closed = rules.closed;
  for (const Zone& zone : contents.zones.values()) {
    if (zone.closed || rules.factor_of(zone.name) == infinity)
      closed.push_back({scene::Area::of_zone(contents.frame().to_local(zone)), zone.name});
  }
  for (const std::uint64_t id : contents.obstacles.keys()) {
    const Obstacle& obstacle = contents.obstacles.find(id)->obstacle;
    if (rules.factor_of(obstacle.name) != infinity) continue;
    const Prism prism = prism_round(obstacle, contents.frame());
    closed.push_back(
        {prism.area({prism.heights.low, prism.heights.high + scene::area_slack}), obstacle.name});
  }
  return closed;
}

}  // namespace

ExactScene::ExactScene(const std::shared_ptr<const ExactScene>& first, const ExactScene& before,
                       const Contents* contents, const Rules& rules)
    : first_(first), contents_(contents != nullptr ? *contents : Contents()), airspace_(&before.airspace_) {
  Geometry geometry = *before.geometry_;
  std::vector<Box> touched;
  const auto note = [&](const std::vector<Box>& boxes) {
    for (const Box& box : boxes) touched.push_back(box);
  };
  if (&before == first.get()) note(geometry.close_objects(rules.objects));
  for (const std::uint64_t id : contents_.obstacles.keys_unlike(before.contents_.obstacles)) {
    const PlacedObstacle* placed = contents_.obstacles.find(id);
    note(geometry.set_obstacle(id, placed != nullptr ? &placed->obstacle : nullptr));
  }
  note(geometry.set_voxels(contents_.voxels));
  if (contents != nullptr) note(geometry.set_closed(closed_in(contents_, rules), rules.closed.size()));
  geometry_ = std::make_shared<const Geometry>(std::move(geometry));
  const std::lock_guard lock(before.mutex_);
  for (const auto& old : before.clearances_)
    clearances_.push_back(std::make_shared<const ClearanceCache>(geometry_, *old, touched));
}

std::shared_ptr<const ClearanceCache> ExactScene::clearances(
    const clearance::Profile& profile, std::shared_ptr<const clearance::ClearanceMesh> known) const {
  constexpr std::size_t most_profiles = 8;
  const auto of_model = first_ ? first_->clearances(profile) : nullptr;
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(clearances_.begin(), clearances_.end(),
                                  [&](const auto& one) { return one->profile() == profile; });
  std::shared_ptr<const ClearanceCache> cache;
  if (found != clearances_.end()) {
    cache = *found;
  } else {
    cache = first_ ? std::make_shared<const ClearanceCache>(geometry_, *of_model, geometry_->changes(true))
                   : std::make_shared<const ClearanceCache>(geometry_, profile, std::move(known));
  }
  if (found != clearances_.end() || clearances_.size() == most_profiles)
    clearances_.erase(found != clearances_.end() ? found : clearances_.begin());
  return clearances_.emplace_back(std::move(cache));
}

}  // namespace voxway
