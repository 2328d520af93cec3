// The calls behind js/src/world.ts.
#include "voxway/world.hpp"

#include "model.hpp"
#include "wire.hpp"

/// Supplied by JavaScript. Returns 0 to end the bake.
extern "C" int voxway_progress(double share);

namespace voxway::wire {
namespace {

Agent read_agent(Request& in) {
  Agent agent = in.flag() ? step_free : Agent{};
  in.option(agent.radius);
  in.option(agent.height);
  in.option(agent.step);
  in.option(agent.slope);
  in.option(agent.stairs);
  return agent;
}

RouteOptions read_options(Request& in) {
  RouteOptions options{.agent = read_agent(in)};
  in.option(options.snap);
  in.option(options.margin);
  in.option(options.closest);
  in.option(options.smooth);
  in.option(options.fly);
  in.option(options.directions);
  in.option(options.why);
  return options;
}

End read_end(Request& in) { return in.flag() ? End(in.text()) : End(in.point()); }

std::vector<End> read_ends(Request& in) {
  std::vector<End> ends;
  for (std::size_t left = in.count(); left > 0; --left) ends.push_back(read_end(in));
  return ends;
}

void write_why(Reply& out, const Why& why) {
  out.choice(why.kind);
  out.point(why.at);
  out.optional(why.has);
  out.optional(why.needs);
  out.text(why.object);
  out.text(why.text);
}

void write_route(Reply& out, const Route& route) {
  out.choice(route.status);
  out.number(route.length);
  out.number(route.cost);
  out.count(route.points.size());
  for (const Point point : route.points) out.point(point);
  out.optional(route.narrowest);
  out.optional(route.headroom);
  out.count(route.goal);
  out.count(route.links.size());
  for (const Ride& ride : route.links) {
    out.text(ride.name);
    out.choice(ride.kind);
    out.count(ride.index);
  }
  out.count(route.directions.size());
  for (const Direction& direction : route.directions) {
    out.choice(direction.kind);
    out.count(direction.index);
    out.number(direction.distance);
    out.number(direction.time);
    out.text(direction.floor);
    out.text(direction.text);
  }
  out.flag(route.why.has_value());
  if (route.why) write_why(out, *route.why);
}

void write_point(Reply& out, const std::optional<Point>& point) {
  out.flag(point.has_value());
  if (point) out.point(*point);
}

}  // namespace

VOXWAY_CALL(bake) {
  Model model = read_model(in);
  BakeOptions options{.agent = read_agent(in)};
  in.option(options.cell);
  options.progress = [](double share) {
    if (voxway_progress(share) == 0) throw Error("the bake was stopped");
  };
  out.object(new World(World::bake(std::move(model), options)));
}

VOXWAY_CALL(from_bytes) { out.object(new World(World::from_bytes(in.bytes()))); }

VOXWAY_CALL(to_bytes) { out.array(in.object<World>().to_bytes()); }

VOXWAY_CALL(dispose_world) { delete &in.object<World>(); }

VOXWAY_CALL(prepare) {
  const World& world = in.object<World>();
  world.prepare(read_options(in));
}

VOXWAY_CALL(route) {
  const World& world = in.object<World>();
  const End from = read_end(in);
  const End to = read_end(in);
  write_route(out, world.route(from, to, read_options(in)));
}

VOXWAY_CALL(route_to_nearest) {
  const World& world = in.object<World>();
  const End from = read_end(in);
  const std::vector<End> goals = read_ends(in);
  write_route(out, world.route_to_nearest(from, goals, read_options(in)));
}

VOXWAY_CALL(field) {
  const World& world = in.object<World>();
  const std::vector<End> goals = read_ends(in);
  const double spacing = in.number();
  const Field field = world.field(goals, spacing, read_options(in));
  out.number(field.spacing);
  out.count(field.samples.size());
  for (const Field::Sample& sample : field.samples) {
    out.point(sample.at);
    out.number(sample.cost);
    out.number(sample.clearance);
  }
}

VOXWAY_CALL(snap) {
  const World& world = in.object<World>();
  const End near = read_end(in);
  write_point(out, world.snap(near, read_options(in)));
}

VOXWAY_CALL(random_point) {
  const World& world = in.object<World>();
  const End from = read_end(in);
  const auto seed = static_cast<std::uint64_t>(in.number());
  write_point(out, world.random_point(from, seed, read_options(in)));
}

VOXWAY_CALL(is_clear) {
  const World& world = in.object<World>();
  const Point from = in.point();
  const Point to = in.point();
  out.flag(world.is_clear(from, to, read_options(in)));
}

VOXWAY_CALL(is_valid) {
  const World& world = in.object<World>();
  Route route{.status = in.choice<Status>(), .points = in.array<Point>()};
  route.links.resize(in.count());
  for (Ride& ride : route.links)
    ride = {in.text(), in.choice<LinkKind>(), static_cast<std::size_t>(in.integer("a link's index"))};
  out.flag(world.is_valid(route, read_options(in)));
}

VOXWAY_CALL(info) {
  const World& world = in.object<World>();
  const WorldInfo info = world.info(read_agent(in));
  out.point(info.min);
  out.point(info.max);
  out.count(info.triangles);
  out.number(info.floor_area);
  write_floors(out, info.floors);
}

VOXWAY_CALL(surface) {
  const World& world = in.object<World>();
  const Surface surface = world.surface(read_agent(in));
  out.array(surface.triangles);
  out.array(surface.walls);
}

VOXWAY_CALL(model) { write_model(out, in.object<World>().model()); }

VOXWAY_CALL(add) {
  auto& world = in.object<World>();
  Obstacle obstacle{.shape = in.choice<Obstacle::Shape>(), .at = in.point(), .size = in.point()};
  in.option(obstacle.yaw);
  obstacle.name = in.text();
  out.choice(world.add(obstacle));
}

VOXWAY_CALL(move) {
  auto& world = in.object<World>();
  const auto id = static_cast<ObstacleId>(in.integer("an obstacle's id"));
  world.move(id, in.point());
}

VOXWAY_CALL(remove) {
  auto& world = in.object<World>();
  world.remove(static_cast<ObstacleId>(in.integer("an obstacle's id")));
}

VOXWAY_CALL(set_closed) {
  auto& world = in.object<World>();
  const std::string name = in.text();
  world.set_closed(name, in.flag());
}

VOXWAY_CALL(set_cell) {
  auto& world = in.object<World>();
  const Cell cell = in.cell();
  world.set_cell(cell, in.flag());
}

}  // namespace voxway::wire
