#include "route/world/snapshot.hpp"

#include <algorithm>

#include "route/survey.hpp"
#include "route/why.hpp"

namespace voxway {
namespace {

constexpr std::size_t most_profiles = 8;
constexpr std::size_t most_radii = 16;
/// A profile that has gone unused for this many changes is baked afresh.
constexpr std::size_t most_changes = 4096;

/// Moves the first match to the front. Null if there is none.
template <class T, class Match>
T use_first(std::vector<T>& recent, Match match) {
  const auto found = std::find_if(recent.begin(), recent.end(), match);
  if (found == recent.end()) return nullptr;
  std::rotate(recent.begin(), found, found + 1);
  return recent.front();
}

}  // namespace

Snapshot::Snapshot(Contents contents, const Snapshot& before, const Contents::Touched& touched)
    : Snapshot(std::move(contents), before.agent_) {
  const std::lock_guard lock(before.mutex_);
  for (const auto& old : before.baked_) {
    if (old->touched.size() > most_changes && old->ground.peek() == nullptr) continue;
    const auto& baked = baked_.emplace_back(std::make_shared<Baked>());
    const auto* ground = old->ground.peek();
    const Barriers* barriers = old->barriers.peek();
    baked->profile = old->profile;
    baked->earlier = ground != nullptr ? *ground : old->earlier;
    baked->touched = touched;
    if (ground == nullptr)
      baked->touched.insert(baked->touched.end(), old->touched.begin(), old->touched.end());
    baked->earlier_hurdles = barriers != nullptr ? barriers->tiles() : old->earlier_hurdles;
    std::erase_if(baked->earlier_hurdles, [&](const auto& tile) {
      return contents_.source().tiling().is_near(tile.first, touched, 2 * hurdle_margin);
    });
  }
}

void Snapshot::adopt(std::shared_ptr<const Ground> ground) {
  const auto& baked = baked_.emplace_back(std::make_shared<Baked>());
  baked->profile = ground->profile();
  baked->earlier = std::move(ground);
}

std::shared_ptr<const Snapshot::Walking> Snapshot::walking(const Agent& agent) const {
  const Profile profile = Profile::of(agent);
  const double radius = working_radius(agent.radius, contents_.source().cell());
  const std::lock_guard lock(mutex_);
  if (!walking_.empty() && walking_[0]->serves(profile, radius)) return walking_[0];
  auto baked = use_first(baked_, [&](const auto& one) { return one->profile == profile; });
  if (!baked) {
    baked = *baked_.insert(baked_.begin(), std::make_shared<Baked>());
    baked->profile = profile;
    if (baked_.size() > most_profiles) {
      std::erase_if(walking_, [&](const auto& one) { return one->baked_ == baked_.back(); });
      baked_.pop_back();
    }
  }
  if (auto known = use_first(walking_, [&](const auto& one) { return one->serves(profile, radius); }))
    return known;
  if (walking_.size() == most_radii) walking_.pop_back();
  return *walking_.insert(walking_.begin(), std::make_shared<const Walking>(*this, baked, radius));
}

const Network& Snapshot::Walking::network() const {
  return network_.get([&] {
    const auto& ground = baked_->ground.get([&] {
      if (!baked_->earlier) return Ground::bake(source(), baked_->profile);
      return baked_->touched.empty() ? baked_->earlier : baked_->earlier->rebake(source(), baked_->touched);
    });
    return Network(ground, source(), snapshot_.contents().local_links(), radius_);
  });
}

const Stations& Snapshot::Walking::stations() const {
  return stations_.get([&] { return Stations(network(), snapshot_.contents().cost_zones()); });
}

Why Snapshot::Walking::explain(const Spot& from, std::span<const Spot> goals, const Agent& agent) const {
  const Barriers& barriers =
      baked_->barriers.get([&] { return Barriers(source(), network().ground(), baked_->earlier_hurdles); });
  const Contents& contents = snapshot_.contents();
  return voxway::explain(network(), barriers, source(), from, goals, agent,
                         {[&](const Triangle& triangle) { return contents.name_of(triangle); },
                          [&](std::size_t zone) { return contents.name_of_closed_zone(zone); }});
}

const std::vector<Floor>& Snapshot::Walking::storeys() const {
  return baked_->storeys.get([&] {
    std::vector<Floor> floors = snapshot_.contents().model().site.floors;
    std::stable_sort(floors.begin(), floors.end(),
                     [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
    if (!floors.empty()) return floors;
    for (const double height : find_storeys(network().ground())) {
      floors.push_back(
          {"Level " + std::to_string(floors.size() + 1), height + snapshot_.contents().frame().origin.y});
    }
    return floors;
  });
}

/// Ids are closed zones, then the model's objects, then bodies in their order.
const Airspace& Snapshot::airspace() const {
  return airspace_.get([&] {
    const Source& source = contents_.source();
    std::vector<Airspace::ClosedZone> closed;
    for (const Box& box : source.closed()) closed.push_back({box.min, box.max, std::uint32_t(closed.size())});
    std::vector<std::array<Point, 3>> triangles;
    std::vector<std::uint32_t> ids;
    auto body_id = std::uint32_t(closed.size() + contents_.model().objects.size());
    for (const auto& body : source.bodies()) {
      for (const Triangle& triangle : body.second->triangles) {
        triangles.push_back(triangle.corners);
        ids.push_back(triangle.object == no_object ? body_id
                                                   : std::uint32_t(closed.size()) + triangle.object);
      }
      ++body_id;
    }
    return Airspace(triangles, ids, std::move(closed), source.cell());
  });
}

std::string Snapshot::name_in_airspace(std::uint32_t id) const {
  const std::size_t zones = contents_.source().closed().size();
  const auto& objects = contents_.model().objects;
  const auto& bodies = contents_.source().bodies();
  if (id < zones) return contents_.name_of_closed_zone(id);
  if (id - zones < objects.size()) return objects[id - zones].name;
  const std::size_t body = id - zones - objects.size();
  return body < bodies.size() ? std::next(bodies.begin(), std::ptrdiff_t(body))->second->name : "";
}

}  // namespace voxway
