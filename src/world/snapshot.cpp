#include "world/snapshot.hpp"

#include <algorithm>
#include <utility>

namespace voxway {
namespace {

constexpr std::size_t most_profiles = 8;
constexpr std::size_t most_radii = 16;

/// Moves the first match to the front. Null if there is none.
template <class T, class Match>
T use_first(std::vector<T>& recent, Match match) {
  const auto found = std::find_if(recent.begin(), recent.end(), match);
  if (found == recent.end()) return nullptr;
  std::rotate(recent.begin(), found, found + 1);
  return recent.front();
}

std::shared_ptr<const Contents> bare_of(const std::shared_ptr<const Contents>& contents) {
  return contents->obstacles().empty() ? contents
                                       : std::make_shared<const Contents>(contents->without_obstacles());
}

}  // namespace

Snapshot::Snapshot(Contents contents, const Agent& agent)
    : contents_(std::make_shared<const Contents>(std::move(contents))),
      bare_(bare_of(contents_)),
      agent_(agent) {}

Snapshot::Snapshot(Contents contents, const Snapshot& before, const Touched& touched)
    : contents_(std::make_shared<const Contents>(std::move(contents))),
      bare_(touched.obstacle ? before.bare_ : bare_of(contents_)),
      agent_(before.agent_) {
  const std::lock_guard lock(before.mutex_);
  for (const auto& old : before.baked_) {
    auto bare = old->bare() ? old->bare() : old;
    if (!touched.obstacle) bare = std::make_shared<const Baked>(bare_, *bare, touched.boxes, nullptr);
    baked_.push_back(contents_->obstacles().empty()
                         ? bare
                         : std::make_shared<const Baked>(contents_, *old, touched.boxes, bare));
  }
}

std::shared_ptr<const Baked> Snapshot::begin_profile(const Profile& profile,
                                                     std::shared_ptr<const Ground> bare_ground) const {
  auto bare = std::make_shared<const Baked>(bare_, profile, nullptr, std::move(bare_ground));
  return contents_->obstacles().empty() ? bare : std::make_shared<const Baked>(contents_, profile, bare);
}

void Snapshot::adopt(std::shared_ptr<const Ground> ground) {
  const Profile profile = ground->profile();
  baked_.push_back(begin_profile(profile, std::move(ground)));
}

std::shared_ptr<const Walking> Snapshot::walking(const Agent& agent) const {
  const Profile profile = Profile::of(agent);
  const double radius = working_radius(agent.radius, contents_->source().cell());
  const auto serves = [&](const auto& one) {
    return one->radius() == radius && one->baked().profile() == profile;
  };
  const std::lock_guard lock(mutex_);
  if (!walking_.empty() && serves(walking_[0])) return walking_[0];
  auto baked = use_first(baked_, [&](const auto& one) { return one->profile() == profile; });
  if (!baked) {
    baked = *baked_.insert(baked_.begin(), begin_profile(profile, nullptr));
    if (baked_.size() > most_profiles) {
      std::erase_if(walking_, [&](const auto& one) { return &one->baked() == baked_.back().get(); });
      baked_.pop_back();
    }
  }
  if (auto known = use_first(walking_, serves)) return known;
  if (walking_.size() == most_radii) walking_.pop_back();
  return *walking_.insert(walking_.begin(), std::make_shared<const Walking>(baked, radius));
}

/// Ids are closed zones, then the model's objects, then bodies in their order.
const Airspace& Snapshot::airspace() const {
  return airspace_.get([&] {
    const Source& source = contents_->source();
    std::vector<Airspace::ClosedZone> closed;
    for (const Box& box : source.closed()) closed.push_back({box.min, box.max, std::uint32_t(closed.size())});
    std::vector<std::array<Point, 3>> triangles;
    std::vector<std::uint32_t> ids;
    auto body_id = std::uint32_t(closed.size() + contents_->model().objects.size());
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
  const std::size_t zones = contents_->source().closed().size();
  const auto& objects = contents_->model().objects;
  const auto& bodies = contents_->source().bodies();
  if (id < zones) return contents_->name_of_closed_zone(id);
  if (id - zones < objects.size()) return objects[id - zones].name;
  const std::size_t body = id - zones - objects.size();
  return body < bodies.size() ? std::next(bodies.begin(), std::ptrdiff_t(body))->second->name : "";
}

}  // namespace voxway
