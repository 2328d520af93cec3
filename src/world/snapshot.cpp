#include "world/snapshot.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/decimal.hpp"
#include "world/checks.hpp"

namespace voxway {
namespace {

constexpr std::size_t most_profiles = 8;
constexpr std::size_t most_navigators = 16;
constexpr std::size_t most_rule_sets = 16;

/// Moves the first match to the front. Null if there is none.
template <class T, class Match>
T use_first(std::vector<T>& recent, Match match) {
  const auto found = std::find_if(recent.begin(), recent.end(), match);
  if (found == recent.end()) return nullptr;
  std::rotate(recent.begin(), found, found + 1);
  return recent.front();
}

}  // namespace

Snapshot::Snapshot(Contents contents, const Agent& agent)
    : contents_(std::make_shared<const Contents>(std::move(contents))), agent_(agent) {}

Snapshot::Snapshot(Contents contents, const Snapshot& before, const Touched& touched)
    : contents_(std::make_shared<const Contents>(std::move(contents))),
      agent_(before.agent_),
      airspace_(&before.airspace_) {
  const std::lock_guard lock(before.mutex_);
  for (const auto& old : before.clearances_)
    clearances_.push_back(std::make_shared<const ClearanceCache>(contents_, *old, touched.boxes));
  for (const auto& old : before.navigators_) {
    const auto serves = [&](const auto& one) { return one->profile() == old->key().profile; };
    navigators_.push_back(std::make_shared<const NavigatorSlot>(
        *std::find_if(clearances_.begin(), clearances_.end(), serves), *old, touched));
  }
  // An obstacle changes nothing that a pattern matches, so what was prepared for each set of them is kept.
  for (std::size_t i = 0; touched.obstacle && i < before.ruled_.size(); ++i) {
    Ruled ruled = *before.ruled_[i];
    Contents own = *contents_;
    own.set_rules(ruled.snapshot->contents().rules());
    ruled.snapshot = std::make_shared<const Snapshot>(std::move(own), *ruled.snapshot, touched);
    ruled_.push_back(std::make_shared<const Ruled>(std::move(ruled)));
  }
}

std::shared_ptr<const Snapshot> Snapshot::with_rules(const RouteOptions& options) const {
  const Agent agent = contents_->frame().to_local(options.agent);
  const clearance::Profile profile = clearance::Profile::of(agent, contents_->scene().gap());
  const auto serves = [&](const auto& one) {
    return one->cost == options.cost && one->avoid == options.avoid && one->profile == profile &&
           one->leaps == erosion::LeapLimits::of(agent);
  };
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = use_first(ruled_, serves)) return known->snapshot;
  }
  check(options);
  Contents own = *contents_;
  const Touched touched = own.set_rules(std::make_shared<const Rules>(
      match_rules(contents_->model(), contents_->zones(), contents_->links(), contents_->frame(), options)));
  (void)clearances(agent);  // So that every set of rules shares the base clearance mesh.
  auto snapshot = std::make_shared<const Snapshot>(std::move(own), *this, touched);
  const std::lock_guard lock(mutex_);
  if (ruled_.size() == most_rule_sets) ruled_.pop_back();
  ruled_.insert(ruled_.begin(),
                std::make_shared<const Ruled>(
                    Ruled{options.cost, options.avoid, profile, erosion::LeapLimits::of(agent), snapshot}));
  return snapshot;
}

void Snapshot::adopt(std::shared_ptr<const clearance::ClearanceMesh> clearance) {
  const clearance::Profile profile = clearance->profile();
  clearances_.push_back(std::make_shared<const ClearanceCache>(contents_, profile, std::move(clearance)));
}

void Snapshot::require_geometry(const char* purpose) const {
  if (!contents_->scene().is_compact()) return;
  const int places = 2 + extra_places(contents_->frame().scale);
  throw Error("this world is compact: it keeps only the floor for a height of " +
              decimal(agent_.height, places) + " m, a step of " + decimal(agent_.step, places) +
              " m and a slope of " + decimal(agent_.slope, 1) + " degrees. For " + purpose +
              ", use a bake that is not compact");
}

std::shared_ptr<const ClearanceCache> Snapshot::clearances_for(const clearance::Profile& profile) const {
  if (auto known = use_first(clearances_, [&](const auto& one) { return one->profile() == profile; }))
    return known;
  if (profile != baked_profile()) require_geometry("another height, step or slope");
  if (clearances_.size() == most_profiles) {
    std::erase_if(navigators_,
                  [&](const auto& one) { return one->key().profile == clearances_.back()->profile(); });
    clearances_.pop_back();
  }
  return *clearances_.insert(clearances_.begin(), std::make_shared<const ClearanceCache>(contents_, profile));
}

std::shared_ptr<const ClearanceCache> Snapshot::clearances(const Agent& agent) const {
  const std::lock_guard lock(mutex_);
  return clearances_for(clearance::Profile::of(agent, contents_->scene().gap()));
}

std::shared_ptr<const Navigator> Snapshot::navigator(const RouteOptions& options) const {
  const NavigatorKey key = {clearance::Profile::of(options.agent, contents_->scene().gap()),
                            erosion::working_radius(options.agent.radius, contents_->scene().cell()),
                            erosion::LeapLimits::of(options.agent), options.slope_cost};
  std::unique_lock lock(mutex_);
  if (navigators_.empty() || navigators_[0]->key() != key) {
    if (key.leaps.any()) require_geometry("drops, climbs and jumps");
    auto clearances = clearances_for(key.profile);
    if (!use_first(navigators_, [&](const auto& one) { return one->key() == key; })) {
      if (navigators_.size() == most_navigators) navigators_.pop_back();
      navigators_.insert(navigators_.begin(),
                         std::make_shared<const NavigatorSlot>(std::move(clearances), key));
    }
  }
  std::shared_ptr<const NavigatorSlot> slot = navigators_[0];
  lock.unlock();
  const Navigator* navigator = &slot->get();
  return {std::move(slot), navigator};
}

const Airspace& Snapshot::airspace() const {
  require_geometry("flight");
  return airspace_.get(*contents_);
}

}  // namespace voxway
