// Baking a World, and changing it.
#include "voxway/world.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "bake/bake.hpp"
#include "world/checks.hpp"
#include "world/snapshot.hpp"

namespace voxway {
namespace {

/// It looks at the triangles, not at one agent's floor: a stop that this agent cannot use may suit another.
void check_stops(const Contents& contents, const clearance::ClearanceMesh& clearance,
                 std::size_t first_link = 0) {
  const std::vector<Link> links = contents.local_links();
  for (const Link& link : std::span(links).subspan(first_link)) {
    for (std::size_t i = 0; i < link.stops.size(); ++i) {
      const Point stop = link.stops[i];
      const Box near = Box{stop, stop}.grown(Point{1, 1, 1} * Navigator::stop_reach);
      bool has_floor = false;
      clearance.facets_near(near, [&](const clearance::FacetRef& ref) {
        const Vec2 at = nearest_on(ref.tile->corners_of(*ref.facet), plan(stop));
        const Point floor = {at.x, ref.facet->plane.at(at), at.z};
        has_floor = has_floor || (distance(floor, stop) <= Navigator::stop_reach &&
                                  floor.y <= stop.y + std::max(clearance.profile().step, sunk_tolerance));
      });
      if (has_floor ||
          contents.scene().first_hit(stop + Point{0, 0.1, 0}, stop - Point{0, Navigator::stop_reach, 0})) {
        continue;
      }
      throw Error("link \"" + link.name + "\": stops[" + std::to_string(i) +
                  "] has no floor under it. Give a point on the floor");
    }
  }
}

}  // namespace

World World::bake(Model model, const BakeOptions& options) {
  const auto snapshot = std::make_shared<Snapshot>(Contents(std::move(model), options), options.agent);
  const auto clearance =
      bake::bake_mesh(*snapshot->contents().base_scene(), snapshot->baked_profile(), options.progress);
  check_stops(snapshot->contents(), *clearance);
  snapshot->adopt(clearance);
  World world(std::make_unique<State>(snapshot));
  world.prepare({.agent = options.agent, .why = false});
  return world;
}

World::World(std::shared_ptr<State> state) : state_(std::move(state)) {}
World::World(const World& other) : state_(std::make_unique<State>(other.state_->now())) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
  state_.swap(other.state_);
  return *this;
}

void World::prepare(const RouteOptions& options) const {
  check(options);
  const auto snapshot = state_->now(options);
  if (options.fly) return void(snapshot->airspace());
  const auto navigator = snapshot->navigator(snapshot->contents().frame().to_local(options));
  if (options.why) (void)navigator->clearances().barrier_graph();
  if (options.directions) (void)navigator->clearances().storeys();
}

const Model& World::model() const { return state_->now()->contents().model(); }

std::vector<Link> World::links() const { return state_->now()->contents().links(); }

ObstacleId World::add(const Obstacle& obstacle) {
  ObstacleId id = {};
  state_->change([&](Contents& contents) {
    id = contents.unused_obstacle_id();
    return contents.set_obstacle(id, obstacle);
  });
  return id;
}

void World::move(ObstacleId id, Point at) {
  state_->change([&](Contents& contents) {
    Obstacle moved = contents.obstacle(id);
    moved.at = at;
    return contents.set_obstacle(id, moved);
  });
}

void World::move(ObstacleId id, Point at, double yaw) {
  state_->change([&](Contents& contents) {
    Obstacle moved = contents.obstacle(id);
    moved.at = at;
    moved.yaw = yaw;
    return contents.set_obstacle(id, moved);
  });
}

void World::add_link(const Link& link) {
  state_->change([&](Contents& contents) {
    const auto before = state_->now();
    Touched touched = contents.add_link(link);
    check_stops(contents, *before->clearances(contents.frame().to_local(before->baked_for()))->clearance(),
                contents.links().size() - 1);
    return touched;
  });
}

void World::remove_link(std::string_view name) {
  state_->change([&](Contents& contents) { return contents.remove_link(name); });
}

void World::remove(ObstacleId id) {
  state_->change([&](Contents& contents) { return contents.remove_obstacle(id); });
}

void World::set_closed(std::string_view name, bool closed) {
  state_->change([&](Contents& contents) { return contents.set_closed(name, closed); });
}

void World::set_cell(Cell cell, bool solid) {
  state_->change([&](Contents& contents) { return contents.set_cell(cell, solid); });
}

}  // namespace voxway
