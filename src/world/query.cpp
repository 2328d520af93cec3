// The public Query, on the World's own calls.
#include <algorithm>

#include "path/snap.hpp"
#include "world/queries.hpp"

namespace voxway {

struct Query::State {
  World world;
  RouteOptions options;
};

Query World::query(const RouteOptions& options) const {
  if (options.fly || options.body)
    throw Error("a query is for a walking disc: it cannot fly or carry a body");
  RouteOptions own = options;
  own.why = false;
  prepare(own);
  return Query(std::make_unique<Query::State>(Query::State{World(state_), own}));
}

Query::Query(std::unique_ptr<State> state) : state_(std::move(state)) {}
Query::Query(Query&& other) noexcept = default;
Query& Query::operator=(Query&& other) noexcept = default;
Query::~Query() = default;

std::optional<Location> Query::locate(const End& near) {
  const auto at = state_->world.snap(near, state_->options);
  return at ? std::optional(Location(*at)) : std::nullopt;
}
Location Query::slide(const Location& from, Point to) {
  return Location(state_->world.slide(from.at, to, state_->options));
}
std::optional<RayHit> Query::raycast(const Location& from, Point to) {
  return state_->world.raycast(from.at, to, state_->options);
}
Route Query::route(const End& from, const End& to) { return state_->world.route(from, to, state_->options); }
double Query::distance_to_wall(const Location& from, double most) {
  const auto snapshot = state_->world.state_->now(state_->options);
  const auto& frame = snapshot->contents().frame();
  const auto query = snapshot->query(frame.to_local(state_->options.agent));
  const auto at = snap(query->clearance(), query->scene(), frame.to_local(from.at), query->radius(), 1);
  return at ? frame.to_model(
                  nearest_wall(query->clearance(), at->triangle, at->at, at->at, frame.to_local(most))
                      .distance)
            : 0;
}

}  // namespace voxway
