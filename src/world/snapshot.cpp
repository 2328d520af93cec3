#include "world/snapshot.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/decimal.hpp"
#include "scene/site_lookup.hpp"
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
    : contents_(std::make_shared<const Contents>(std::move(contents))), agent_(before.agent_) {
  const std::lock_guard lock(before.mutex_);
  for (const auto& old : before.navmeshes_)
    navmeshes_.push_back(std::make_shared<const NavMeshCache>(contents_, *old, touched.boxes));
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
  const Profile profile = Profile::of(agent, contents_->scene().gap());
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
  (void)navmeshes(agent);  // So that every set of rules shares the base navmesh.
  auto snapshot = std::make_shared<const Snapshot>(std::move(own), *this, touched);
  const std::lock_guard lock(mutex_);
  if (ruled_.size() == most_rule_sets) ruled_.pop_back();
  ruled_.insert(ruled_.begin(), std::make_shared<const Ruled>(Ruled{options.cost, options.avoid, profile,
                                                                    LeapLimits::of(agent), snapshot}));
  return snapshot;
}

void Snapshot::adopt(std::shared_ptr<const NavMesh> navmesh) {
  const Profile profile = navmesh->profile();
  navmeshes_.push_back(std::make_shared<const NavMeshCache>(contents_, profile, std::move(navmesh)));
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
  const Profile profile = Profile::of(agent, contents_->scene().gap());
  const double radius = working_radius(agent.radius, contents_->scene().cell());
  const auto serves = [&](const auto& one) {
    return one->radius() == radius && one->navmeshes().profile() == profile &&
           one->leaps() == LeapLimits::of(agent);
  };
  const std::lock_guard lock(mutex_);
  if (!queries_.empty() && serves(queries_[0])) return queries_[0];
  if (profile != baked_profile()) require_geometry("another height, step or slope");
  if (LeapLimits::of(agent).any()) require_geometry("drops, climbs and jumps");
  auto navmeshes = use_first(navmeshes_, [&](const auto& one) { return one->profile() == profile; });
  if (!navmeshes) {
    navmeshes =
        *navmeshes_.insert(navmeshes_.begin(), std::make_shared<const NavMeshCache>(contents_, profile));
    if (navmeshes_.size() > most_profiles) {
      std::erase_if(queries_, [&](const auto& one) { return &one->navmeshes() == navmeshes_.back().get(); });
      navmeshes_.pop_back();
    }
  }
  if (auto known = use_first(queries_, serves)) return known;
  if (queries_.size() == most_radii) queries_.pop_back();
  return *queries_.insert(queries_.begin(),
                          std::make_shared<const QueryCache>(navmeshes, radius, LeapLimits::of(agent)));
}

std::shared_ptr<const NavMeshCache> Snapshot::navmeshes(const Agent& agent) const {
  const auto cache = queries(agent);
  return {cache, &cache->navmeshes()};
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
  if (why) (void)cache->navmeshes().barrier_graph();
}

/// Ids are closed zones, then the model's objects, then bodies in their order.
const Airspace& Snapshot::airspace() const {
  require_geometry("flight");
  return airspace_.get([&] {
    const Scene& scene = contents_->scene();
    std::vector<Airspace::ClosedZone> closed;
    for (const Area& area : scene.closed()) {
      // A room or a door is known only by its floor, and is shut to the height of a storey.
      constexpr double storey = 2.5;
      const bool on_floor = contents_->rules() && closed.size() < contents_->rules()->closed.size();
      closed.push_back({area.box.min,
                        area.box.max + Point{0, on_floor ? storey - floor_reach : area_slack, 0},
                        std::uint32_t(closed.size())});
    }
    std::vector<std::array<Point, 3>> triangles;
    std::vector<std::uint32_t> ids;
    auto body_id = std::uint32_t(closed.size() + contents_->model().objects.size());
    for (const auto& body : scene.bodies()) {
      for (const Triangle& triangle : body.second->triangles) {
        const auto& [a, b, c] = triangle.corners;
        if (a == b && b == c && !triangle.point) continue;
        triangles.push_back(triangle.corners);
        ids.push_back(triangle.object == no_object ? body_id
                                                   : std::uint32_t(closed.size()) + triangle.object);
      }
      ++body_id;
    }
    return Airspace(triangles, ids, std::move(closed), scene.cell(), contents_->frame().scale);
  });
}

std::string Snapshot::name_in_airspace(std::uint32_t id) const {
  const std::size_t zones = contents_->scene().closed().size();
  const auto& objects = contents_->model().objects;
  const auto& bodies = contents_->scene().bodies();
  if (id < zones) return contents_->name_of_closed_zone(id);
  if (id - zones < objects.size()) return objects[id - zones].name;
  const std::size_t body = id - zones - objects.size();
  return body < bodies.size() ? std::next(bodies.begin(), std::ptrdiff_t(body))->second->name : "";
}

}  // namespace voxway
