// Changing a World. A change only notes what is different; the navigators take it in when they are next asked
// for.
#include "voxway/world.hpp"

#include <algorithm>

#include "navigator/checks.hpp"
#include "navmesh/translate.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

const Obstacle& obstacle_in(const Contents& contents, ObstacleId id) {
  const PlacedObstacle* placed = contents.obstacles.find(std::uint64_t(id));
  if (placed == nullptr)
    throw Error("there is no obstacle " + std::to_string(std::uint32_t(id)) + ". It may have been removed",
                Error::Code::not_found);
  return placed->obstacle;
}

void move_obstacle(Contents& contents, ObstacleId id, Point at, std::optional<double> yaw) {
  Obstacle moved = obstacle_in(contents, id);
  if (moved.at == at && yaw.value_or(moved.yaw) == moved.yaw) return;
  moved.at = at;
  moved.yaw = yaw.value_or(moved.yaw);
  check(moved);
  contents.obstacles.set(std::uint64_t(id), {std::move(moved)});
}

template <class T>
std::vector<std::uint64_t> keys_named(const PersistentMap<T>& map, std::string_view name) {
  std::vector<std::uint64_t> keys = map.keys();
  std::erase_if(keys, [&](std::uint64_t key) { return map.find(key)->name != name; });
  return keys;
}

template <class T>
void remove_named(PersistentMap<T>& map, std::string_view name, const char* kind) {
  const std::vector<std::uint64_t> keys = keys_named(map, name);
  if (keys.empty())
    throw Error(std::string("no ") + kind + " is named \"" + std::string(name) + "\"",
                Error::Code::not_found);
  for (const std::uint64_t key : keys) map.erase(key);
}

/// False if none has the name.
template <class T>
bool close_named(PersistentMap<T>& map, std::string_view name, bool closed) {
  const std::vector<std::uint64_t> keys = keys_named(map, name);
  for (const std::uint64_t key : keys) {
    T one = *map.find(key);
    if (std::exchange(one.closed, closed) != closed) map.set(key, std::move(one));
  }
  return !keys.empty();
}

Parts parts_of(const Contents& contents) {
  Parts all = {contents.source->part};
  for (const std::uint64_t id : contents.parts.keys()) {
    for (const auto& part : *contents.parts.find(id)) all.push_back(part);
  }
  return all;
}

std::shared_ptr<const Part> moved_by(const Part& part, Point by) {
  Part moved = {translated(*part.navmesh, by), part.leaps, {part.bounds.min + by, part.bounds.max + by}};
  for (navmesh::Leap& leap : moved.leaps) {
    for (Point* point : {&leap.from, &leap.to, &leap.brink}) *point = *point + by;
    if (leap.over) leap.over = *leap.over + by;
  }
  return std::make_shared<const Part>(std::move(moved));
}

}  // namespace

World::World(std::shared_ptr<State> state) : state_(std::move(state)) {}
World::World(const World& other) : state_(std::make_shared<State>(other.state_->now())) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
  state_.swap(other.state_);
  return *this;
}

void World::prepare(const RouteOptions& options) const {
  View view(*state_, options);
  if (!options.fly) view.navigator().prepare();
  view.baker().prepare(view);
}

const Model& World::model() const { return state_->now()->contents().model(); }
Agent World::agent() const { return state_->now()->contents().source->options.agent; }
bool World::is_runtime() const { return state_->now()->contents().source->part != nullptr; }
std::vector<Zone> World::zones() const { return state_->now()->contents().zones.values(); }
std::vector<Link> World::links() const { return state_->now()->contents().links.values(); }

void World::require(const Agent& agent) const {
  const auto snapshot = state_->now();
  const Source& source = *snapshot->contents().source;
  for (const auto& [field, name] : agent_measures) {
    if (source.part && agent.*field != source.options.agent.*field) refuse_agent(source, field);
  }
}

ObstacleId World::add(const Obstacle& obstacle) {
  check(obstacle);
  ObstacleId id = {};
  state_->change([&](Contents& contents) {
    if (contents.last_obstacle + 1 >= scene::first_obstacle_body)
      throw Error("too many obstacles have been added to this world. Move them instead",
                  Error::Code::too_large);
    id = ObstacleId{++contents.last_obstacle};
    contents.obstacles.set(contents.last_obstacle, {obstacle});
  });
  return id;
}

void World::move(ObstacleId id, Point at) {
  state_->change([&](Contents& contents) { move_obstacle(contents, id, at, {}); });
}

void World::move(ObstacleId id, Point at, double yaw) {
  state_->change([&](Contents& contents) { move_obstacle(contents, id, at, yaw); });
}

void World::remove(ObstacleId id) {
  state_->change([&](Contents& contents) {
    (void)obstacle_in(contents, id);
    contents.obstacles.erase(std::uint64_t(id));
  });
}

void World::add_link(const Link& link) {
  check(link);
  state_->change([&](Contents& contents) {
    state_->now()->shared()->baker->check_stops(contents, link);
    contents.links.set(contents.next_key++, link);
  });
}

void World::remove_link(std::string_view name) {
  state_->change([&](Contents& contents) { remove_named(contents.links, name, "link"); });
}

void World::add_zone(const Zone& zone) {
  check(zone);
  state_->change([&](Contents& contents) { contents.zones.set(contents.next_key++, zone); });
}

void World::remove_zone(std::string_view name) {
  state_->change([&](Contents& contents) { remove_named(contents.zones, name, "zone"); });
}

void World::set_closed(std::string_view name, bool closed) {
  state_->change([&](Contents& contents) {
    const bool any_zone = close_named(contents.zones, name, closed);
    if (!close_named(contents.links, name, closed) && !any_zone)
      throw Error("no zone or link is named \"" + std::string(name) + "\"", Error::Code::not_found);
  });
}

void World::set_cell(Cell cell, bool solid) {
  state_->change([&](Contents& contents) {
    if (!contents.model().voxels) throw Error("this world has no voxels to set. Add an obstacle instead");
    const BitGrid& given = contents.model().voxels->solid;
    if (!given.size().contains(cell)) throw Error("the cell is outside the world's voxels");
    const Index index = given.size().index(cell);
    if ((contents.voxels.find(index) != nullptr) == (solid != given[cell])) return;
    solid == given[cell] ? contents.voxels.erase(index) : contents.voxels.set(index, solid);
  });
}

PartId World::join(const World& other) {
  const Contents given = other.state_->now()->contents();
  if (!is_runtime() || !given.source->part)
    throw Error("only runtime worlds are joined. Take the runtime world of each", Error::Code::unsupported);
  require(given.source->options.agent);
  PartId id = {};
  state_->change([&](Contents& contents) {
    const scene::LocalFrame& frame = contents.frame();
    if (frame.up != given.frame().up || frame.scale != given.frame().scale)
      throw Error("the worlds to join must be baked with the same up axis, cell and gap");
    Parts parts = parts_of(given);
    const Parts known = parts_of(contents);
    for (auto& part : parts) {
      part = moved_by(*part, (given.frame().origin - frame.origin) * frame.scale);
      const Box inside = part->navmesh->bounds().grown({-end_tolerance, 0, -end_tolerance});
      if (std::any_of(known.begin(), known.end(),
                      [&](const auto& one) { return one->navmesh->bounds().overlaps(inside); }))
        throw Error(
            "the world to join overlaps floor that is there already. Bake each part with bounds of its own");
    }
    id = PartId{++contents.last_part};
    contents.parts.set(contents.last_part, std::move(parts));
  });
  return id;
}

void World::remove_part(PartId id) {
  state_->change([&](Contents& contents) {
    if (contents.parts.find(std::uint64_t(id)) == nullptr)
      throw Error("there is no part " + std::to_string(std::uint32_t(id)) + ". It may have been removed",
                  Error::Code::not_found);
    contents.parts.erase(std::uint64_t(id));
  });
}

}  // namespace voxway
