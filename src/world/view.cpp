#include "world/view.hpp"

#include <algorithm>
#include <array>

#include "base/compiler.hpp"
#include "base/decimal.hpp"
#include "follow/directions.hpp"
#include "navigator/checks.hpp"
#include "navigator/planner.hpp"

namespace voxway {
namespace {

/// Gives the options the agent of a runtime world.
VOXWAY_NOINLINE void fit_to_runtime(const Source& source, RouteOptions& options) {
  if (options.fly || options.body) {
    throw Error(std::string("this is a runtime world, which keeps no geometry. For ") +
                    (options.fly ? "flight" : "a long body") + ", use a full bake",
                Error::Code::unsupported);
  }
  Agent own = source.options.agent;
  for (const auto& [field, name] : agent_measures) {
    if (options.agent.*field != Agent{}.*field && options.agent.*field != own.*field)
      refuse_agent(source, field);
  }
  own.stairs = own.stairs && options.agent.stairs;
  options.agent = own;
  options.why = false;
}

}  // namespace

View::View(WorldState& world, const RouteOptions& options)
    : world_(&world),
      version_(world.version.load(std::memory_order_acquire)),
      snapshot_(world.now()),
      options_(options) {
  check(options);
  if (contents().source->part) fit_to_runtime(*contents().source, options_);
  if (frame().scale != 1) options_ = frame().to_local(options_);
  if (!options.cost.empty() || !options.avoid.empty())
    snapshot_->pool_for(options_)->recipe()->rules.check(contents());
}

VOXWAY_NOINLINE void View::renew() {
  navigator_ = nullptr;
  borrowed_.reset();
  version_ = world_->version.load(std::memory_order_acquire);
  snapshot_ = world_->now();
}

VOXWAY_NOINLINE const Navigator& View::find_navigator() {
  navigator_ = snapshot_->first_navigator(options_);
  if (navigator_ == nullptr) navigator_ = (borrowed_ = snapshot_->navigator(options_)).get();
  return *navigator_;
}

Point View::take_in(Point point, const char* what) {
  check(point, what);
  const Point local = frame().to_local(point);
  if (contents().obstacles.empty() || options_.fly) return local;
  if (const auto id = navigator().obstacle_under(local, options_.snap)) {
    world_->change([&](Contents& contents) {
      if (const PlacedObstacle* placed = contents.obstacles.find(std::uint64_t(*id)))
        contents.obstacles.set(std::uint64_t(*id), {placed->obstacle, true});
    });
    renew();
  }
  return local;
}

void View::take_in(std::span<const End> ends, const char* what, std::vector<LocalEnd>& local) {
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const std::size_t first = local.size();
    if (const Point* point = std::get_if<Point>(&ends[i].value)) {
      local.push_back({take_in(*point, what), ends[i].location ? &*ends[i].location : nullptr});
    } else {
      snapshot_->shared()->names.add(contents(), std::get<std::string>(ends[i].value), options_, local);
    }
    for (std::size_t k = first; k < local.size(); ++k) local[k].number = i;
  }
}

std::vector<LocalEnd> View::ends(std::span<const End> ends, const char* what) {
  std::vector<LocalEnd> local;
  take_in(ends, what, local);
  return local;
}

LocalEnd View::end(const End& end, const char* what) {
  std::vector<LocalEnd> local;
  return std::move(this->end(end, what, local));
}

LocalEnd& View::end(const End& end, const char* what, std::vector<LocalEnd>& local) {
  local.clear();
  take_in({&end, 1}, what, local);
  if (local.size() > 1) {
    throw Error(std::string(what) + ": \"" + std::get<std::string>(end.value) + "\" stands for " +
                std::to_string(local.size()) + " places. Give one");
  }
  return local[0];
}

Route View::route(std::span<const LocalEnd> starts, std::span<const LocalEnd> goals) {
  if (!options_.fly && !options_.body)
    return Planner::of_thread().route(navigator(), starts, goals, options_);
  Route best;
  for (const LocalEnd& from : starts) {
    Route route = baker().fly_or_carry(*this, from, goals);
    if (&from == starts.data() || std::pair(route.status, route.cost) < std::pair(best.status, best.cost))
      best = std::move(route);
  }
  return best;
}

void View::finish(Route& route, const End& goal) {
  const scene::LocalFrame frame = this->frame();
  for (Point& point : route.points) point = frame.to_model(point);
  for (Point& heading : route.headings) heading = frame.direction_to_model(heading);
  route.length = frame.to_model(route.length);
  route.cost = frame.to_model(route.cost);
  if (route.narrowest) route.narrowest = frame.to_model(*route.narrowest);
  if (route.headroom) route.headroom = frame.to_model(*route.headroom);
  route.agent = frame.to_model(options_.agent);
  if (options_.body)
    route.agent.radius = frame.to_model(std::min(options_.body->length, options_.body->width)) / 2;
  route.fly = options_.fly;
  if (route.why) {
    baker().word(*route.why, *this);
    if (route.why->all.empty()) route.why->all = {*route.why};
  }
  if (!options_.directions) return;
  const Site& site = contents().model().site;
  const std::string* const name = std::get_if<std::string>(&goal.value);
  const std::vector<Place> goals = name != nullptr ? places_named(contents(), *name) : std::vector<Place>();
  route.directions = follow::describe(
      route, {options_.fly ? site.floors : baker().storeys(*this), frame.up, options_.fly, frame.scale,
              options_.language, site.doors, site.places, site.geo.has_value(), goals});
}

}  // namespace voxway
