#include "baker/model_baker.hpp"

#include <algorithm>
#include <cmath>

#include "bake/bake.hpp"
#include "baker/baked_navigator.hpp"
#include "baker/surface.hpp"
#include "baker/survey.hpp"
#include "base/decimal.hpp"
#include "base/sort_stably.hpp"
#include "body/long_body.hpp"
#include "explain/explain.hpp"
#include "explain/why_text.hpp"
#include "navigator/checks.hpp"
#include "navigator/planner.hpp"
#include "site/places.hpp"
#include "site/site_lookup.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

/// The middle of a few triangles spread through the model, so that a stray one does not draw it away.
Point origin_of(const Model& model, double scale) {
  constexpr std::size_t samples = 31;
  Point origin;
  if (model.vertices.empty()) return origin;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    std::array<double, samples> values = {};
    for (std::size_t i = 0; i < samples; ++i) {
      const std::size_t vertex = model.triangles.empty()
                                     ? i * model.vertices.size() / samples
                                     : model.triangles[i * model.triangles.size() / samples][i % 3];
      values[i] = site::upright(model.vertices[vertex], model.up).*axis;
    }
    sort_stably(values.begin(), values.end());
    origin.*axis = std::floor(values[samples / 2] * scale) / scale;
  }
  return origin;
}

/// The greatest scale at which the cell, the gap and the agent's height all stay within their defaults.
double scale_for(const BakeOptions& options) {
  const BakeOptions usual;
  const double size = std::max(
      {options.cell / usual.cell, options.gap / usual.gap, options.agent.height / usual.agent.height});
  double scale = 1;
  while (2 * scale * size <= 1) scale *= 2;
  return scale;
}

scene::LocalFrame frame_of(const Model& model, const BakeOptions& options) {
  check(options);
  check(model);
  const double scale = scale_for(options);
  return {model.up, origin_of(model, scale), scale};
}

std::shared_ptr<const Source> source_of(Model model, BakeOptions options) {
  model = site::with_ids_and_floors(std::move(model));
  const scene::LocalFrame frame = frame_of(model, options);
  options.progress = {};
  return std::make_shared<const Source>(Source{std::move(model), std::move(options), frame});
}

}  // namespace

World World::bake(Model model, const BakeOptions& options) {
  const auto baker = std::make_shared<ModelBaker>(std::move(model), options);
  baker->adopt(bake::bake_mesh(baker->base_scene(), baker->baked_profile(),
                               baker->first()->geometry().baked_box(), options.progress));
  const Contents contents = Contents::of(baker->source());
  for (const Link& link : contents.model().site.links) baker->check_stops(contents, link);
  World world(std::make_shared<State>(contents, baker));
  world.prepare({.agent = options.agent, .why = false});
  return world;
}

ModelBaker::ModelBaker(Model model, const BakeOptions& options,
                       std::shared_ptr<const archive::CompactFloor> compact)
    : compact_(std::move(compact)),
      source_(source_of(compact_ ? compact_->fill(std::move(model), options.agent.height) : std::move(model),
                        options)),
      first_(std::make_shared<const ExactScene>(Geometry(source_, compact_ != nullptr))) {}

void ModelBaker::adopt(std::shared_ptr<const clearance::ClearanceMesh> clearance) {
  (void)first_->clearances(baked_profile(), std::move(clearance));
}

void ModelBaker::require_geometry(const char* purpose) const {
  if (!compact_) return;
  const Agent& agent = source_->options.agent;
  const int places = 2 + extra_places(source_->frame.scale);
  throw Error("this world is compact: it keeps only the floor for a height of " +
                  decimal(agent.height, places) + " m, a step of " + decimal(agent.step, places) +
                  " m and a slope of " + decimal(agent.slope, 1) + " degrees. For " + purpose +
                  ", use a bake that is not compact",
              Error::Code::unsupported);
}

clearance::Profile ModelBaker::profile_of(const Agent& agent) const {
  const clearance::Profile profile = clearance::Profile::of(agent, base_scene().gap());
  if (profile != baked_profile()) require_geometry("another height, step or slope");
  return profile;
}

std::shared_ptr<const clearance::ClearanceMesh> ModelBaker::base_clearance(const Agent& agent) const {
  return first_->clearances(profile_of(source_->frame.to_local(agent)))->base_clearance();
}

std::shared_ptr<const ExactScene> ModelBaker::exact(const Contents& contents, const Recipe& recipe) const {
  constexpr std::size_t most_kept = 8;
  const auto is_closed = [&](std::uint64_t key) { return contents.zones.find(key)->closed; };
  if (recipe.options.avoid.empty() && contents.obstacles.empty() && contents.voxels.empty()) {
    const std::vector<std::uint64_t> zones = contents.zones.keys();
    if (std::none_of(zones.begin(), zones.end(), is_closed)) return first_;
  }
  const std::lock_guard lock(mutex_);
  auto found = std::find_if(recent_.begin(), recent_.end(),
                            [&](const auto& one) { return one.first == recipe.options.avoid; });
  if (found == recent_.end()) {
    if (recent_.size() == most_kept) recent_.pop_back();
    recent_.emplace_front(recipe.options.avoid, first_);
    found = recent_.begin();
  }
  if (found->second->contents() != contents)
    found->second = std::make_shared<const ExactScene>(first_, *found->second, &contents, recipe.rules);
  return found->second;
}

std::shared_ptr<const ExactScene> ModelBaker::exact(const View& view) const {
  return exact(view.contents(), *view.snapshot().pool_for(view.options())->recipe());
}

std::shared_ptr<const ClearanceCache> ModelBaker::clearances(const View& view) const {
  return exact(view)->clearances(profile_of(view.options().agent));
}

std::shared_ptr<const ExactScene> ModelBaker::in_air(const View& view) const {
  require_geometry("flight");
  return exact(view);
}

std::unique_ptr<Navigator> ModelBaker::make_navigator(const Contents& contents,
                                                      std::shared_ptr<const Recipe> recipe) const {
  if (erosion::LeapLimits::of(recipe->options.agent).any()) require_geometry("drops, climbs and jumps");
  // Closing a door or a zone needs no base of its own.
  const std::vector<Zone>& zones = source_->model.site.zones;
  bool is_plain = recipe->rules.leave_floor();
  for (std::size_t i = 0; i < zones.size(); ++i)
    is_plain = is_plain && (zones[i].cost == 1 || contents.zones.find(i) != nullptr);
  RouteOptions plain = recipe->options;
  plain.avoid.clear();
  std::shared_ptr<const BakedBase> base;
  std::unique_lock lock(mutex_);
  bases_.remove_if([](const auto& one) { return one.second.expired(); });
  for (const auto& [known, weak] : bases_) {
    if (is_plain && !base && known.serves(plain)) base = weak.lock();
  }
  lock.unlock();
  if (!base) {
    base = std::make_shared<const BakedBase>(*this, *recipe, &contents);
    lock.lock();
    if (is_plain) bases_.emplace_back(Recipe{plain, recipe->rules}, base);
  }
  return std::make_unique<BakedNavigator>(shared_from_this(), std::move(recipe), std::move(base));
}

std::shared_ptr<const Part> ModelBaker::runtime_part(const RouteOptions& options,
                                                     std::span<const Link> links) const {
  if (erosion::LeapLimits::of(options.agent).any()) require_geometry("drops, climbs and jumps");
  const BakedBase baked(*this, {options, {*source_, options}}, nullptr);
  const navmesh::NavMesh& whole = baked.floor->navmesh();
  Part part = *baked.base.part;
  std::vector<bool> has_stop(whole.polygon_count());
  const auto note = [&](const std::optional<navmesh::Position>& stop) {
    if (stop) has_stop[whole.islands()[stop->polygon]] = true;
  };
  for (const navmesh::Leap& leap : part.leaps) {
    for (const Point end : {leap.from, leap.to}) note(whole.locate_near(end));
  }
  for (const Link& link : links) {
    for (const Point stop : link.stops)
      note(erosion::snap(baked.floor->erosion(), base_scene(), source_->frame.to_local(stop), stop_reach));
  }
  carve::Carver carver(part.navmesh, part.bounds);
  carver.update();
  navmesh::NavMesh kept = carver.navmesh();
  for (std::int32_t i = 0; i < kept.polygon_count(); ++i) {
    const std::int32_t origin = kept.polygons()[i].origin;
    if (!kept.corners_of(i).empty() && !has_stop[whole.islands()[origin]] && baked.floor->is_pocket(origin))
      kept.remove(i);
  }
  part.navmesh = std::make_shared<const navmesh::NavMesh>(std::move(kept));
  return std::make_shared<const Part>(std::move(part));
}

void ModelBaker::prepare(View& view) const {
  const RouteOptions& options = view.options();
  if (options.fly) return in_air(view)->airspace().prepare(options.agent.radius);
  if (options.why) (void)clearances(view)->barrier_graph();
  if (options.directions) (void)storeys(view);
}

/// It looks at the triangles, not at one agent's floor: a stop that this agent cannot use may suit another.
void ModelBaker::check_stops(const Contents& contents, const Link& link) const {
  const auto has_floor = [&](const ExactScene& scene, Point stop) {
    const auto clearance = scene.clearances(baked_profile())->clearance();
    bool found = false;
    clearance->facets_near(
        Box{stop, stop}.grown({stop_reach, stop_reach, stop_reach}), [&](const clearance::FacetRef& ref) {
          const Point floor =
              ref.facet->plane.point_at(nearest_on(ref.tile->corners_of(*ref.facet), plan(stop)));
          found = found || (distance(floor, stop) <= stop_reach &&
                            floor.y <= stop.y + std::max(clearance->profile().step, sunk_tolerance));
        });
    return found ||
           scene.geometry().scene().first_hit(stop + Point{0, 0.1, 0}, stop - Point{0, stop_reach, 0});
  };
  for (std::size_t i = 0; i < link.stops.size(); ++i) {
    const Point stop = source_->frame.to_local(link.stops[i]);
    const Box bounds = source_->bounds();
    if (!bounds.holds(plan(stop)) || has_floor(*first_, stop) ||
        has_floor(*exact(contents, {{}, {*source_, {}}}), stop))
      continue;
    throw Error("link \"" + link.name + "\": stops[" + std::to_string(i) +
                "] has no floor under it. Give a point on the floor");
  }
}

std::vector<Floor> ModelBaker::storeys(View& view) const {
  return (view.contents().voxels.empty() ? first_->clearances(profile_of(view.options().agent))
                                         : clearances(view))
      ->storeys();
}

WorldInfo ModelBaker::info(View& view) const {
  const scene::LocalFrame& frame = source_->frame;
  const auto cache = clearances(view);
  Box box = Box::none();
  std::size_t triangles = 0;
  for (const auto& body : cache->geometry().scene().bodies()) {
    const Box local = body.second->bounds;
    box = box.with(frame.to_model(local.min)).with(frame.to_model(local.max));
    if (!body.second->triangles[0].point) triangles += body.second->triangles.size();
  }
  if (box == Box::none()) box = {};
  return {box.min, box.max, triangles,
          floor_area(*cache->clearance(), source_->bounds()) / (frame.scale * frame.scale), cache->storeys()};
}

Surface ModelBaker::surface(View& view, double radius) const {
  const auto cache = clearances(view);
  return radius > 0 ? surface_of(view.navigator().navmesh(), *cache->clearance(), view.contents())
                    : surface_of(*cache->clearance(), view.contents());
}

Why ModelBaker::explain(const Navigator& navigator, const navmesh::Position& from,
                        std::span<const navmesh::Position> goals, const Agent& agent) const {
  const auto cache = exact(navigator.contents(), navigator.recipe())->clearances(profile_of(agent));
  const Geometry& geometry = cache->geometry();
  if (cache->clearance()->triangle_count() == 0) return {.at = from.point()};
  const scene::LocalFrame& frame = source_->frame;
  const std::vector<Door>& doors = source_->model.site.doors;
  std::vector<explain::Doorway> doorways(doors.size());
  for (std::size_t i = 0; i < doors.size(); ++i)
    doorways[i] = {frame.to_local(doors[i].at),
                   unit(plan(site::upright(doors[i].along, frame.up))) * frame.to_local(doors[i].width / 2)};
  const explain::Ground ground(*cache->clearance(), navigator.graph(), geometry.scene());
  const explain::WhyNames names = {
      [&](const scene::Triangle& triangle) { return geometry.name_of(triangle); },
      [&](std::size_t zone) { return geometry.name_of_closed_zone(zone); }, doorways};
  if (auto why = explain::explain_on_floor(ground, from, goals, agent, names)) return std::move(*why);
  return explain::explain(ground, cache->barrier_graph(), from, goals, agent, names);
}

void ModelBaker::word(Why& why, const View& view) const {
  const scene::LocalFrame& frame = source_->frame;
  why.at = frame.to_model(why.at);
  for (std::optional<double>* figure : {&why.has, &why.needs}) {
    if (*figure && why.kind != Why::Kind::too_steep) *figure = frame.to_model(**figure);
  }
  if (view.options().fly) return;  // Flight words its own reasons.
  const Door* door = why.has ? site::door_at(source_->model.site.doors, why.at, frame.up) : nullptr;
  if (door != nullptr && (why.object.empty() || !explain::stands_in(why, *door, frame.up)))
    why.object = door->name.empty() ? door->id : door->name;
  why.text = explain::sentence(why, 2 + extra_places(frame.scale), view.options().language);
  for (Why& one : why.all) word(one, view);
}

/// The disc that fits inside the body goes first. Where it cannot, its reason is the body's.
Route ModelBaker::carry(View& view, const LocalEnd& from, std::span<const LocalEnd> goals) const {
  RouteOptions options = view.options();
  options.agent.radius = std::min(options.body->width, options.body->length) / 2;
  options.agent.drop = options.agent.climb = options.agent.jump = 0;
  const auto navigator = view.snapshot().navigator(options);
  Route disc = Planner::of_thread().route(*navigator, {&from, 1}, goals, options);
  if (disc.points.empty()) return disc;
  const auto clearance = clearances(view)->clearance();
  const auto start = floor_under(*clearance, disc.points.front());
  if (!start) return {.status = Status::start_blocked};
  const auto end_at = [](const clearance::FloorPoint& at, const LocalEnd& end) {
    return end.room ? body::BodyEnd{at, end.room->floor()} : body::BodyEnd{at};
  };
  std::vector<body::BodyEnd> ends;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (i != disc.goal && disc.status != Status::found) continue;
    const auto position = i == disc.goal ? navigator->navmesh().locate_near(disc.points.back())
                                         : locate(*navigator, goals[i], options.snap);
    const auto end = position ? floor_under(*clearance, position->point()) : std::nullopt;
    if (!end) continue;
    ends.push_back(disc.status == Status::found ? end_at(*end, goals[i]) : body::BodyEnd{*end});
    numbers.push_back(i);
  }
  if (ends.empty()) return {.status = Status::goal_blocked};
  // The body's centre may pass a corner closer than the disc's navmesh allows, so a smaller disc guides it.
  RouteOptions smaller = options;
  smaller.agent.radius = std::max(options.agent.radius - corner_excess, 0.0);
  Route route = body::find_body_route(*clearance, view.snapshot().navigator(smaller)->graph(),
                                      end_at(*start, from), ends, options);
  route.goal = numbers[route.goal];
  if (route.status == Status::found && disc.status == Status::partial) {
    route.status = Status::partial;
    route.why = disc.why;
  }
  return route;
}

Route ModelBaker::fly_or_carry(View& view, const LocalEnd& from, std::span<const LocalEnd> goals) const {
  if (!view.options().fly) return carry(view, from, goals);
  const auto scene = in_air(view);
  const auto recipe = view.snapshot().pool_for(view.options())->recipe();
  std::vector<Point> points;
  for (const LocalEnd& goal : goals) points.push_back(goal.at);
  return scene->airspace().fly(
      from.at, points, view.options(),
      [&](std::uint32_t id) { return name_in_airspace(scene->geometry(), id); },
      priced_areas(view.contents(), recipe->rules, UINT64_MAX));
}

std::optional<Point> ModelBaker::snap_in_air(View& view, Point point) const {
  return in_air(view)->airspace().snap(point, view.options());
}

std::optional<Point> ModelBaker::random_in_air(View& view, Point from, std::uint64_t seed,
                                               double within) const {
  return in_air(view)->airspace().random_point(from, seed, view.options(), within);
}

bool ModelBaker::is_clear_in_air(View& view, std::span<const Point> line, double radius) const {
  const auto scene = in_air(view);
  Point from = line[0];
  return std::all_of(line.begin(), line.end(), [&](Point to) {
    return scene->airspace().is_clear(std::exchange(from, to), to, radius);
  });
}

}  // namespace voxway
