// What a baked navigator answers from the geometry.
#include "baker/baked_navigator.hpp"

#include <algorithm>

#include "clearance/widths.hpp"

namespace voxway {
namespace {

std::shared_ptr<const ClearanceCache> clearances_for(const ModelBaker& baker, const Recipe& recipe) {
  const std::vector<double>& objects = recipe.rules.objects;
  const clearance::Profile profile = baker.profile_of(recipe.options.agent);
  if (std::count(objects.begin(), objects.end(), infinity) == 0) return baker.first()->clearances(profile);
  return ExactScene(baker.first(), *baker.first(), nullptr, recipe.rules).clearances(profile);
}

erosion::Prices prices_for(const Rules& rules, const Contents& contents) {
  erosion::Prices prices = {priced_areas(contents, rules, contents.model().site.zones.size()), rules.objects};
  for (double& factor : prices.objects) factor = Rules::price_in(factor);
  return prices;
}

}  // namespace

std::vector<scene::Area> priced_areas(const Contents& contents, const Rules& rules, std::uint64_t end_key) {
  std::vector<scene::Area> areas = rules.priced_rooms;
  for (const std::uint64_t key : contents.zones.keys()) {
    const Zone& zone = *contents.zones.find(key);
    const double cost = zone.cost * Rules::price_in(rules.factor_of(zone.name));
    if (key < end_key && cost != 1)
      areas.push_back(scene::Area::of_zone(contents.frame().to_local(zone), cost));
  }
  return areas;
}

BakedBase::BakedBase(const ModelBaker& baker, const Recipe& recipe, const Contents* contents)
    : clearances(clearances_for(baker, recipe)),
      prices(contents != nullptr ? prices_for(recipe.rules, *contents) : erosion::Prices()),
      floor(clearances->floor(erosion::working_radius(recipe.options.agent.radius, baker.base_scene().cell()),
                              priced_areas(*clearances->clearance(), prices, recipe.options.slope_cost))),
      base(std::make_shared<const Part>(
               Part{floor->erosion().shared_navmesh(),
                    find_leaps(floor->erosion(), clearances->geometry().scene(),
                               erosion::LeapLimits::of(recipe.options.agent), baker.source()->bounds()),
                    baker.source()->bounds()}),
           *baker.source(), recipe,
           [&](Point stop) {
             return snap(floor->erosion(), clearances->geometry().scene(), stop, stop_reach);
           }),
      has_room(clearances->clearance()->components().size()) {
  for (std::int32_t i = 0; i < floor->navmesh().polygon_count(); ++i)
    has_room[clearances->clearance()->component_at(floor->erosion().triangle_of(i))] = true;
}

BakedNavigator::BakedNavigator(std::shared_ptr<const ModelBaker> baker, std::shared_ptr<const Recipe> recipe,
                               std::shared_ptr<const BakedBase> baked)
    : Navigator(baker->source(), std::move(recipe), {baked, &baked->base}),
      baker_(std::move(baker)),
      baked_(std::move(baked)) {
  if (baked_->clearances->clearance() == baked_->clearances->base_clearance())
    beams_ = &baked_->clearances->base_beams();
  prepare();
}

std::optional<ObstacleId> BakedNavigator::obstacle_under(Point point, double reach) const {
  std::optional<ObstacleId> found;
  const double sunk = std::min(gait().step, reach) + end_tolerance;
  any_cut({point - Point{0, gait().step + reach + end_tolerance, 0}, point}, [&](const carve::Cut& cut) {
    const bool is_on_top = point.y >= std::max(cut.solid.high - sunk, (cut.solid.low + cut.solid.high) / 2);
    if (cut.obstacle != 0 && is_on_top && contains(cut.area.outline, plan(point)) &&
        obstacle_changes_.find(cut.obstacle) == nullptr)
      found = ObstacleId(cut.obstacle);
    return found.has_value();
  });
  return found && baker_->compact() == nullptr && !standing_at(navmesh(), point, reach) ? found
                                                                                        : std::nullopt;
}

bool BakedNavigator::is_pocket(std::int32_t origin) const {
  if (!floor().is_pocket(origin)) {
    base().insides[origin].store(Base::Inside::open, std::memory_order_relaxed);
    return false;
  }
  const std::vector<std::uint32_t>& islands = floor().navmesh().islands();
  const auto stops = graph().links().stops();
  return std::none_of(stops.begin(), stops.end(), [&](const navmesh::Stop& stop) {
    const std::int32_t own =
        stop.position.polygon < 0 ? -1 : navmesh().polygons()[stop.position.polygon].origin;
    return own >= 0 && islands[own] == islands[origin];
  });
}

bool BakedNavigator::find_solid(const Position& position) const {
  if (const std::int32_t origin = navmesh().polygons()[position.polygon].origin; origin >= 0)
    return is_pocket(origin);
  return is_in_obstacle(geometry_->scene(), position, gait()) || is_in_pocket(position.point());
}

/// A window may hold only a part of a pocket, so the base is asked.
bool BakedNavigator::is_in_pocket(Point feet) const {
  const auto under = standing_at(floor().navmesh(), feet, 0);
  return under && contents().voxels.empty() && is_pocket(under->polygon);
}

/// `from` is where a point snaps to on a navmesh that has no cuts.
std::optional<navmesh::Position> BakedNavigator::nearest_in_sight(const navmesh::NavMesh& uncut,
                                                                  const std::optional<Position>& from,
                                                                  Point point, double reach) const {
  if (!from) return {};
  const auto same = navmesh().locate_near(from->point());
  if (same && distance(same->point(), point) <= reach + end_tolerance && !is_cut_off(point, *same))
    return same;
  return nearest_standing(navmesh(), point, reach, [&](const Position& position) {
    const auto end = is_cut_off(point, position)
                         ? std::nullopt
                         : follow_line(uncut, *from, from->at, position.at, arc_tolerance);
    return end && std::abs(end->height - position.height) <= gait().step + surface_tolerance;
  });
}

std::optional<navmesh::Position> BakedNavigator::snap_by_bake(const Geometry& geometry, Point point,
                                                              double reach, bool leaves_pockets) const {
  const Box column = Box{point, point}.grown({reach + least_contact, infinity, reach + least_contact});
  const BakedFloor near(geometry, erode(geometry, column, false));
  const auto is_inside = [&](const Position& at) { return leaves_pockets && is_in_pocket(at.point()); };
  return nearest_in_sight(near.navmesh(), near.snap(point, reach, is_inside), point, reach);
}

/// For a point in an obstacle that is only carved, and in or at a wall. No navmesh tells which way it leaves
/// both.
std::optional<Geometry> BakedNavigator::with_covering_obstacles(Point point, double reach) const {
  const auto covers = [&](const carve::Cut& cut) {
    return cut.obstacle != 0 && contains(cut.area.outline, plan(point));
  };
  const auto is_any = [](const Position&) { return true; };
  if (reach < gait().radius || baker_->compact() != nullptr || !any_cut({point, point}, covers) ||
      nearest_standing(floor().navmesh(), point, gait().radius / 2, is_any) ||
      floor().navmesh().locate(point, {point.y - gait().height, point.y + sunk_tolerance}))
    return {};
  Geometry geometry = geometry_ ? *geometry_ : baked_->clearances->geometry();
  const double range = std::min(reach, 1.0) + gait().radius;
  any_cut(Box{point, point}.grown({range, range, range}), [&](const carve::Cut& cut) {
    if (cut.obstacle != 0)
      geometry.set_obstacle(cut.obstacle, &contents().obstacles.find(cut.obstacle)->obstacle);
    return false;
  });
  return geometry;
}

std::optional<navmesh::Position> BakedNavigator::snap_off(Point point, double reach,
                                                          bool leaves_pockets) const {
  const auto has_window = [&](double range) {
    return window_boxes_.any(Box{point, point}.grown({range, 0, range}), [](std::int32_t) { return true; });
  };
  const auto from_base = [&](double range) {
    const auto position = floor().snap(
        point, range, [&](const Position& at) { return leaves_pockets && is_pocket(at.polygon); });
    // A compact world has a wall wherever its floor ends, so that tells nothing.
    if (!position && baker_->compact() != nullptr &&
        !find_location(floor().erosion().clearance(), point, sunk_tolerance))
      return Navigator::snap_off(point, range, leaves_pockets);
    return is_carved() ? nearest_in_sight(floor().navmesh(), position, point, range) : position;
  };
  if (const auto geometry = with_covering_obstacles(point, reach)) {
    if (const auto position = snap_by_bake(*geometry, point, std::min(reach, 1.0), leaves_pockets))
      return position;
  }
  if (!has_window(reach)) return from_base(reach);
  // Most ends that are off the navmesh are just too near to a wall.
  const Point knee = {0, gait().step + surface_tolerance, 0};
  auto position =
      nearest_standing(navmesh(), point, std::min(reach, 1.5 * gait().radius), [&](const Position& at) {
        return at.height <= point.y + knee.y && !is_cut_off(point, at) && !is_solid(at) &&
               !geometry_->scene().first_hit(at.point() + knee,
                                             Point{point.x, std::max(at.height, point.y), point.z} + knee);
      });
  // The others need the floor all round them, which no window has.
  for (double tried = -1, range = std::min(reach, 1.0); !position && tried < reach;
       tried = range, range = std::min(reach, 4 * range)) {
    position = has_window(range) ? snap_by_bake(*geometry_, point, range, leaves_pockets) : from_base(range);
  }
  return position;
}

double BakedNavigator::base_width_at(const Position& position, double least,
                                     navmesh::WallFinder& /*walls*/) const {
  const erosion::Erosion& erosion = floor().erosion();
  const std::int32_t triangle = erosion.triangle_at(position.polygon, position.at);
  return beams_ != nullptr ? beams_->width_at(triangle, position.at, least)
                           : clearance::width_at(erosion.clearance(), triangle, position.at, least);
}

std::string BakedNavigator::name_of_new_wall(const Position& position, Vec2 normal) const {
  const Point out = {normal.x, 0, normal.z};
  return geometry_->name_of_wall(position.point() - out * gait().radius, out, profile());
}

}  // namespace voxway
