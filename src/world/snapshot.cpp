#include "world/snapshot.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/decimal.hpp"
#include "world/checks.hpp"

namespace voxway {
namespace {

constexpr std::size_t most_profiles = 8;
constexpr std::size_t most_radii = 16;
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
  for (const auto& old : before.queries_) {
    const auto serves = [&](const auto& one) { return one->profile() == old->clearances().profile(); };
    if (old->leaps().any())
      queries_.push_back(std::make_shared<const QueryCache>(
          *std::find_if(clearances_.begin(), clearances_.end(), serves), *old));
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
           one->leaps == LeapLimits::of(agent);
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
  ruled_.insert(ruled_.begin(), std::make_shared<const Ruled>(Ruled{options.cost, options.avoid, profile,
                                                                    LeapLimits::of(agent), snapshot}));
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

std::shared_ptr<const QueryCache> Snapshot::queries(const Agent& agent) const {
  const clearance::Profile profile = clearance::Profile::of(agent, contents_->scene().gap());
  const double radius = working_radius(agent.radius, contents_->scene().cell());
  const auto serves = [&](const auto& one) {
    return one->radius() == radius && one->clearances().profile() == profile &&
           one->leaps() == LeapLimits::of(agent);
  };
  const std::lock_guard lock(mutex_);
  if (!queries_.empty() && serves(queries_[0])) return queries_[0];
  if (profile != baked_profile()) require_geometry("another height, step or slope");
  if (LeapLimits::of(agent).any()) require_geometry("drops, climbs and jumps");
  auto clearances = use_first(clearances_, [&](const auto& one) { return one->profile() == profile; });
  if (!clearances) {
    clearances =
        *clearances_.insert(clearances_.begin(), std::make_shared<const ClearanceCache>(contents_, profile));
    if (clearances_.size() > most_profiles) {
      std::erase_if(queries_,
                    [&](const auto& one) { return &one->clearances() == clearances_.back().get(); });
      clearances_.pop_back();
    }
  }
  if (auto known = use_first(queries_, serves)) return known;
  if (queries_.size() == most_radii) queries_.pop_back();
  return *queries_.insert(queries_.begin(),
                          std::make_shared<const QueryCache>(clearances, radius, LeapLimits::of(agent)));
}

std::shared_ptr<const ClearanceCache> Snapshot::clearances(const Agent& agent) const {
  const auto cache = queries(agent);
  return {cache, &cache->clearances()};
}

std::shared_ptr<const PathQuery> Snapshot::query(const Agent& agent) const {
  const auto cache = queries(agent);
  return {cache, &cache->query()};
}

Route Snapshot::route(const Place& from, std::span<const Place> goals, const RouteOptions& options) const {
  return queries(options.agent)->route(from, goals, options);
}

void Snapshot::prepare(const Agent& agent, bool why) const {
  const auto cache = queries(agent);
  cache->query().prepare();
  if (why) (void)cache->clearances().barrier_graph();
}

const Airspace& Snapshot::airspace() const {
  require_geometry("flight");
  return airspace_.get(*contents_);
}

}  // namespace voxway
