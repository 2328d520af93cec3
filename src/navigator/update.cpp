// How a navigator follows the changes to a world: each becomes cuts, parts or links, and then the graph
// catches up.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/sort_unique.hpp"
#include "geometry/leap_arc.hpp"
#include "navigator/navigator.hpp"
#include "navigator/obstacles.hpp"
#include "navmesh/polygon_mesh.hpp"
#include "navmesh/validate.hpp"

namespace voxway {

using carve::Cut;

Navigator::Navigator(std::shared_ptr<const Source> source, std::shared_ptr<const Recipe> recipe,
                     std::shared_ptr<const Base> base)
    : contents_{std::move(source)},
      recipe_(std::move(recipe)),
      base_(std::move(base)),
      navmesh_(&base_->graph.navmesh()),
      graph_(&base_->graph) {}

Navigator::Navigator(const Navigator& other)
    : contents_(other.contents_),
      recipe_(other.recipe_),
      base_(other.base_),
      live_(other.live_ ? std::make_unique<Live>(*other.live_) : nullptr),
      navmesh_(live_ ? &live_->carver.navmesh() : other.navmesh_),
      graph_(live_ ? &live_->graph : other.graph_),
      has_started_(other.has_started_),
      more_parts_(other.more_parts_),
      moved_stops_(other.moved_stops_),
      priced_cuts_(other.priced_cuts_),
      cheap_cuts_(other.cheap_cuts_) {
  if (live_) live_->graph.follow(*navmesh_, base_->graph);
}

Navigator::~Navigator() = default;

std::unique_ptr<Navigator> Navigator::copy() const {
  return std::unique_ptr<Navigator>(new Navigator(*this));
}

Navigator::Live& Navigator::live() {
  if (live_) return *live_;
  live_.reset(new Live{{base_->part->navmesh, base_->part->bounds}, base_->graph});
  navmesh_ = &live_->carver.navmesh();
  graph_ = &live_->graph;
  live_->graph.follow(*navmesh_, base_->graph);
  for (std::uint32_t link = 0; link < graph_->links().entries().size(); ++link) index_link(link);
  return *live_;
}

std::int32_t Navigator::add_cut(Cut cut) {
  priced_cuts_ += int(cut.kind == Cut::Kind::price);
  cheap_cuts_ += int(cut.area.cost < 1);
  return live().carver.add_cut(std::move(cut));
}

void Navigator::remove_cut(std::int32_t id) {
  priced_cuts_ -= int(live_->carver.cut(id).kind == Cut::Kind::price);
  cheap_cuts_ -= int(live_->carver.cut(id).area.cost < 1);
  live_->carver.remove_cut(id);
}

void Navigator::replace_cuts(PersistentMap<std::vector<std::int32_t>> Live::* owners, std::uint64_t key,
                             std::vector<Cut> cuts) {
  const std::vector<std::int32_t>* old = live_ ? ((*live_).*owners).find(key) : nullptr;
  if (old == nullptr && cuts.empty()) return;
  for (std::size_t i = 0; old != nullptr && i < old->size(); ++i) remove_cut((*old)[i]);
  std::vector<std::int32_t> ids(cuts.size());
  for (std::size_t i = 0; i < cuts.size(); ++i) ids[i] = add_cut(std::move(cuts[i]));
  ids.empty() ? ((*live_).*owners).erase(key) : ((*live_).*owners).set(key, std::move(ids));
}

/// Floor within a step of an obstacle's top is walked over it. But one that is a wall to the floor round it
/// is a wall to a low platform on that floor too, as the agent's body reaches past the platform's edge.
static double highest_blocked(const navmesh::NavMesh& navmesh, const Prism& prism, double lowest_blocked) {
  const double top = prism.heights.high - height_tolerance;
  const Interval blocked = {lowest_blocked, top - navmesh.gait().step};
  const Box box = prism.box();
  const Vec2 centre = plan((box.min + box.max) * 0.5);
  const double reach = distance(centre, plan(box.max)) + navmesh.gait().radius;
  const auto is_blocked = [&](const navmesh::Position& floor) {
    return floor.height >= blocked.low && floor.height <= blocked.high && distance(floor.at, centre) <= reach;
  };
  const Point foot = {centre.x, prism.heights.low, centre.z};
  return nearest_standing(navmesh, foot, reach + navmesh.gait().height, is_blocked) ? top : blocked.high;
}

void Navigator::set_obstacle(std::uint64_t id) {
  const PlacedObstacle* placed = contents_.obstacles.find(id);
  const double factor = placed != nullptr ? recipe_->rules.factor_of(placed->obstacle.name) : 1;
  const bool is_baked = bake(id, placed);
  std::vector<Cut> cuts;
  if (placed != nullptr && (!is_baked || factor == infinity)) {
    for (const Prism& prism : prisms_of(placed->obstacle, contents_.frame())) {
      const double under = prism.heights.low - gait().height + height_tolerance;
      const double over = factor == infinity ? prism.heights.high + scene::area_slack
                                             : highest_blocked(base_->graph.navmesh(), prism, under);
      cuts.push_back({Cut::Kind::closed, prism.area({under, over}), placed->obstacle.name, std::uint32_t(id),
                      prism.heights});
    }
  }
  if (placed != nullptr && Rules::price_in(factor) != 1) {
    const Prism all = prism_round(placed->obstacle, contents_.frame());
    cuts.push_back({Cut::Kind::price,
                    all.area({all.heights.low - gait().step, all.heights.high + scene::area_slack}, factor)});
  }
  replace_cuts(&Live::obstacle_cuts, id, std::move(cuts));
}

void Navigator::set_zone(std::uint64_t key) {
  std::vector<Cut> cuts;
  if (const Zone* zone = contents_.zones.find(key)) {
    const double factor = zone->cost * recipe_->rules.factor_of(zone->name);
    const Box box = contents_.frame().to_local(*zone);
    if (zone->closed || factor == infinity) {
      cuts.push_back({Cut::Kind::closed, scene::Area::of_zone(box), zone->name});
    } else if (factor != 1 && !(has_prices() && key < contents_.model().site.zones.size())) {
      cuts.push_back({Cut::Kind::price, scene::Area::of_zone(box, factor)});
    }
  }
  replace_cuts(&Live::zone_cuts, key, std::move(cuts));
}

void Navigator::index_link(std::uint32_t link) {
  const navmesh::Links::Entry& entry = graph_->links().entries()[link];
  Box box = Box::none();
  for (const Point stop : entry.link.stops) box = box.with(stop);
  const double reach = entry.leap ? gait().radius + gait().step : stop_reach;
  live_->link_boxes.insert(std::int32_t(link), box.grown({reach, reach, reach}));
  live_->moved.resize(graph_->links().stops().size());
}

std::uint32_t Navigator::add_link(navmesh::Links::Entry entry) {
  const std::uint32_t link = live().graph.edit_links().add(std::move(entry));
  index_link(link);
  live_->stale_links.push_back(std::int32_t(link));
  return link;
}

void Navigator::remove_link(std::uint32_t link) {
  const navmesh::Links::Entry& entry = graph_->links().entries()[link];
  for (std::uint32_t stop = entry.first_stop; stop < entry.end_stop; ++stop) place_stop(stop, {});
  live_->link_boxes.erase(std::int32_t(link));
  live_->graph.edit_links().remove(link);
}

void Navigator::set_link(std::uint64_t key) {
  const Link* link = contents_.links.find(key);
  const bool is_closed = link == nullptr || link->closed || recipe_->closes(*link);
  if (key < contents_.model().site.links.size()) {
    if (is_closed != graph_->links().entries()[key].link.closed)
      live().graph.edit_links().set_closed(std::uint32_t(key), is_closed);
    // One that is gone cannot be boarded, so no reason names it.
    if (link == nullptr || live_) live().stale_links.push_back(std::int32_t(key));
    return;
  }
  if (const std::uint32_t* old = live().links.find(key)) remove_link(*old);
  if (link == nullptr) return live_->links.erase(key);
  navmesh::Links::Entry entry = recipe_->entry_for(*link, contents_.frame());
  entry.link.closed = is_closed;
  live_->links.set(key, add_link(std::move(entry)));
}

std::vector<std::int32_t> Navigator::price_slopes(const navmesh::NavMesh& navmesh) {
  const RouteOptions& options = recipe_->options;
  const double steepest = std::tan(options.agent.slope * (std::numbers::pi / 180)) + 0.001;
  std::vector<std::int32_t> cuts;
  for (std::int32_t i = 0; options.slope_cost > 0 && i < navmesh.polygon_count(); ++i) {
    for_each_plane(navmesh, i, [&](const Plane& floor, std::span<const Vec2> outline) {
      const double slope = norm(floor.gradient);
      if (slope > 0 && slope <= steepest && area_of(outline) > least_contact * least_contact)
        cuts.push_back(add_cut({Cut::Kind::price, scene::Area::on_floor(outline, floor, {0, 0},
                                                                        1 + options.slope_cost * slope)}));
    });
  }
  return cuts;
}

Navigator::Placement Navigator::place(const Part& part, const Box& bounds, bool replaces) {
  Placement placement = {live().carver.add_part(part.navmesh, bounds)};
  if (replaces) {
    const auto outline = bounds.outline();
    placement.cuts = {add_cut({Cut::Kind::hole, Prism{{outline.begin(), outline.end()}, {0, 0}}.area(
                                                    {-4 * farthest, 4 * farthest})})};
  } else {
    placement.cuts = price_slopes(*part.navmesh);
  }
  for (const navmesh::Leap& leap : part.leaps) {
    if (bounds.holds(plan(leap.brink))) placement.links.push_back(add_link(recipe_->entry_for(leap)));
  }
  ++more_parts_;
  return placement;
}

void Navigator::remove(const Placement& placement) {
  for (const std::uint32_t link : placement.links) remove_link(link);
  for (const std::int32_t cut : placement.cuts) remove_cut(cut);
  live_->carver.remove_part(placement.part);
  --more_parts_;
}

void Navigator::set_parts(std::uint64_t key) {
  if (const auto* old = live().parts.find(key)) {
    for (const Placement& placement : *old) remove(placement);
  }
  const Parts* parts = contents_.parts.find(key);
  if (parts == nullptr) return live_->parts.erase(key);
  std::vector<Placement> placements;
  for (const auto& part : *parts) placements.push_back(place(*part, part->bounds, false));
  live_->parts.set(key, std::move(placements));
}

bool Navigator::can_leap(const navmesh::Leap& leap, bool of_base) const {
  Box way = Box{leap.from, leap.from}.with(leap.to).with(leap.brink).with(leap.over.value_or(leap.to));
  way.max.y += leap_lift(leap.from, leap.to);
  return !any_cut(way, [&](const Cut& cut) {
    if (cut.kind == Cut::Kind::hole) return of_base && cut.box.holds(plan(leap.brink));
    return cut.kind == Cut::Kind::closed &&
           !shares_inside(cut.corners, plan(leap.from), plan(leap.to)).empty();
  });
}

void Navigator::place_stop(std::uint32_t stop, const std::optional<Position>& position) {
  const auto known = base_->graph.links().stops();
  const bool is_moved =
      position && (stop >= known.size() || distance(known[stop].position.at, position->at) > end_tolerance ||
                   known[stop].position.polygon != navmesh_->polygons()[position->polygon].origin);
  moved_stops_ += int(is_moved) - std::exchange(live_->moved[stop], is_moved);
  live_->graph.place(stop, position.value_or(Position{}));
}

void Navigator::place_link(std::uint32_t link) {
  const navmesh::Links::Entry& entry = graph_->links().entries()[link];
  const bool is_there =
      entry.leap ? can_leap(*entry.leap, link < base_->graph.links().entries().size())
                 : link >= contents_.model().site.links.size() || contents_.links.find(link) != nullptr;
  for (std::uint32_t stop = entry.first_stop; stop < entry.end_stop; ++stop) {
    const Point at = entry.link.stops[stop - entry.first_stop];
    std::optional<Position> position;
    if (is_there && entry.leap) {
      position = navmesh_->locate_near(at);
    } else if (is_there && recipe_->fits_door_at(at, *contents_.source)) {
      position = standing_at(*navmesh_, at, stop_reach);
      if (!position || navmesh_->polygons()[position->polygon].origin < 0)
        position = snap_off(at, stop_reach, false);
    }
    place_stop(stop, position);
  }
  for (std::uint32_t stop = entry.first_stop; stop < entry.end_stop; ++stop) live_->graph.note_pace(stop);
}

/// Adds what is the same in all contents, and is not in the base.
void Navigator::start() {
  const navmesh::NavMesh& navmesh = base_->graph.navmesh();
  const Box bounds = base_->part->bounds.grown({carve_tolerance, 0, carve_tolerance});
  if (navmesh.bounds().joined(bounds) != bounds) live();
  for (const auto& [area, name] : recipe_->rules.closed) add_cut({Cut::Kind::closed, area, name});
  if (has_prices()) return;
  for (const scene::Area& area : recipe_->rules.priced_rooms) add_cut({Cut::Kind::price, area});
  price_slopes(navmesh);
}

bool Navigator::update(const Contents& contents) {
  const Site& site = contents.model().site;
  std::vector<std::uint64_t> zones = contents.zones.keys_unlike(contents_.zones);
  for (const std::uint64_t key : zones) {
    const bool came_or_went = contents.zones.find(key) == nullptr || contents_.zones.find(key) == nullptr;
    if (has_started_ && has_prices() && key < site.zones.size() && came_or_went &&
        site.zones[key].cost * Rules::price_in(recipe_->rules.factor_of(site.zones[key].name)) != 1)
      return false;
  }
  const Contents before = std::exchange(contents_, contents);
  if (!std::exchange(has_started_, true)) {
    start();
    for (std::size_t key = 0; key < site.links.size(); ++key) {
      if (contents.links.find(key) == nullptr) set_link(key);
    }
  }
  for (const std::uint64_t key : zones) set_zone(key);
  for (const std::uint64_t key : contents.links.keys_unlike(before.links)) set_link(key);
  for (const std::uint64_t key : contents.parts.keys_unlike(before.parts)) set_parts(key);
  for (const std::uint64_t id : contents.obstacles.keys_unlike(before.obstacles)) set_obstacle(id);
  finish_baking();
  if (!live_) return true;

  if (more_parts_ == 0 && moved_stops_ == 0 && cheap_cuts_ == 0) live_->graph.restore_pace();
  const carve::Carver::Changes& changes = live_->carver.update();
  std::vector<std::uint32_t> unseated;
  live_->graph.update(changes.removed, changes.changed, unseated);
  live_->vertex_bounds.update(*graph_, changes.changed, base_->landmarks.peek());
  std::vector<std::int32_t>& stale = live_->stale_links;
  for (const std::uint32_t stop : unseated) stale.push_back(std::int32_t(graph_->links().stops()[stop].link));
  for (const Box& box : changes.boxes) live_->link_boxes.find(box, stale);
  sort_unique(stale);
  for (const std::int32_t link : stale) place_link(link);
  stale.clear();
#ifndef NDEBUG
  if (const std::string fault = validate(*navmesh_); !fault.empty()) {
    std::fprintf(stderr, "voxway: the carved navmesh is not valid: %s\n", fault.c_str());
    std::abort();
  }
#endif
  return true;
}

}  // namespace voxway
