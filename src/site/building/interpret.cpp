// From what an IFC file states to a model with its site.
#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/decimal.hpp"
#include "base/names.hpp"
#include "base/sort_stably.hpp"
#include "site/building/door_shape.hpp"
#include "site/building/exits.hpp"
#include "site/building/lifts.hpp"
#include "site/building/regions.hpp"
#include "site/building/room_index.hpp"
#include "site/building/rooms.hpp"
#include "site/building/section.hpp"
#include "site/building/thresholds.hpp"
#include "site/room_names.hpp"
#include "site/site_lookup.hpp"
#include "site/unread.hpp"
#include "voxway/building.hpp"

namespace voxway {
namespace site {
namespace {

/// Sets a room's floor, the lowest level faces of its solid, and the centre of that floor.
void set_floor(Place& room, const Bim::Solid& solid) {
  constexpr double same_level = 0.3;  // A room may have a step in it.
  double bottom = infinity;
  for (const auto& [a, b, c] : solid) bottom = std::min({bottom, a.z, b.z, c.z});
  const Point origin = solid[0][0];
  Point moment;
  double area = 0;
  for (const auto& [a, b, c] : solid) {
    const Point normal = cross(b - a, c - a);
    if (std::min({a.z, b.z, c.z}) > bottom + same_level || std::abs(normal.z) <= 0.9 * norm(normal)) continue;
    room.room.push_back({a, b, c});
    moment = moment + ((a + b + c) * (1.0 / 3) - origin) * std::abs(normal.z);
    area += std::abs(normal.z);
  }
  room.at = area > 0 ? origin + moment * (1 / area) : Point{origin.x, origin.y, bottom};
}

/// What lies inside an odd number of the rings.
Bim::Solid filled(const std::vector<std::vector<Point>>& rings) {
  std::vector<Segment> sides;
  double height = 0;
  for (const std::vector<Point>& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      sides.push_back({plan(upright(ring[i], Up::z)), plan(upright(ring[(i + 1) % ring.size()], Up::z))});
      height = ring[i].z;
    }
  }
  const Regions regions(sides);
  Place room;
  for (const Regions::Region& region : std::span(regions.all()).subspan(1)) {
    const auto is_crossed = [at = region.centre](const Segment& side) {
      const auto [a, b] = side;
      return (a.z > at.z) != (b.z > at.z) && (cross(b - a, at - a) > 0) == (b.z > a.z);
    };
    if (std::count_if(sides.begin(), sides.end(), is_crossed) % 2 == 1)
      set_room_floor(room, region.parts, height, Up::z);
  }
  return std::move(room.room);
}

/// The middle of its largest triangle, which is in the room whatever its shape.
Point point_in(const Place& room) {
  const auto size = [](const auto& corners) {
    return norm(cross(corners[1] - corners[0], corners[2] - corners[0]));
  };
  const auto& [a, b, c] = *std::max_element(room.room.begin(), room.room.end(),
                                            [&](const auto& p, const auto& q) { return size(p) < size(q); });
  return (a + b + c) * (1.0 / 3);
}

std::string in_quotes(const std::string& name, const std::string& id) {
  return '"' + (name.empty() ? id : name) + '"';
}

class Interpreter {
 public:
  explicit Interpreter(Bim bim)
      : bim_(std::move(bim)), building_{std::move(bim_.model)}, model_(building_.model), site_(model_.site) {
    model_.up = Up::z;
  }

  Interpretation run() {
    add_storeys();
    for (const Bim::Space& space : bim_.spaces) add_space(space);
    add_doors();
    const LyingFaces faces(model_);
    find_missing_rooms(faces);
    name_rooms(site_);
    add_missing_slabs(faces);
    add_object(model_, {"Threshold"});
    for (const Door& door : std::span<const Door>(site_.doors).last(measured_.size()))
      fill_trench(model_, door, faces);
    if (!bim_.lifts.empty()) add_lifts(building_, bim_.lifts, LyingFaces(model_));
    find_exits(faces);
    if (!model_.objects.empty() && model_.objects.back().first_triangle == model_.triangles.size())
      model_.objects.pop_back();
    if (model_.objects.empty() && !unread_.empty()) model_.objects.emplace_back();
    for (const auto& [kind, name, id] : unread_) add_unread(model_, kind, name, id);
    return std::move(building_);
  }

 private:
  void warn(const std::string& what, const std::vector<std::string>& items, const std::string& advice) {
    if (!items.empty())
      building_.warnings.push_back(what + " (" + std::to_string(items.size()) + "): " + short_list(items) +
                                   ". " + advice);
  }

  /// An empty storey that is level with another is a leftover of the template.
  void add_storeys() {
    std::vector<Floor>& floors = site_.floors;
    for (const bool empty : {false, true}) {
      for (const Bim::Storey& storey : bim_.storeys) {
        const auto is_level = [&](const Floor& other) {
          return std::abs(other.elevation - storey.elevation) < storey_tolerance;
        };
        if (storey.empty == empty && (!empty || std::none_of(floors.begin(), floors.end(), is_level)))
          floors.push_back({storey.name, storey.elevation});
      }
    }
    sort_stably(floors.begin(), floors.end(),
                [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
    for (std::size_t i = 0; i < floors.size(); ++i) {
      if (floors[i].name.empty()) floors[i].name = "Level " + std::to_string(i + 1);
    }
  }

  void add_space(const Bim::Space& space) {
    Place room{.name = space.long_name, .at = space.origin, .number = space.name, .id = space.id};
    if (room.name.empty() || room.name == room.number) room.name = std::exchange(room.number, "");
    const Bim::Solid solid = space.solid.empty() ? filled(space.footprint) : space.solid;
    if (solid.empty()) return shapeless_.push_back(std::move(room));
    set_floor(room, solid);
    if (is_named_as_lift(room)) bim_.lifts.push_back({room.name, solid});
    if (space.outdoors) outdoors_.insert(room.id);
    site_.places.push_back(std::move(room));
  }

  void add_doors() {
    std::vector<std::string> shapeless, doubtful;
    for (const Bim::Door& door : bim_.doors) {
      auto measured = measure_door(door);
      if (!door.excluded) {
        add_object(model_, {door.name, 0, {"IfcDoor"}, door.id});
        // A door that lies flat is a hatch in the floor.
        for (const Bim::Solid& solid : measured ? std::vector<Bim::Solid>{measured->frame} : door.solids) {
          for (const auto& corners : solid) add_solid_face(model_, corners);
        }
      }
      if (door.solids.empty() && door.opening.empty()) {
        shapeless.push_back(in_quotes(door.name, door.id));
        unread_.emplace_back(Unread::door, door.name, door.id);
      }
      if (!measured) continue;
      if (!agrees_with_overall_width(measured->door.width, door.overall_width))
        doubtful.push_back(in_quotes(door.name, door.id) + " is " + decimal(measured->door.width, 2) +
                           " m and not " + decimal(door.overall_width, 2));
      measured->door.id = door.id;
      measured->door.name = door.name;
      site_.doors.push_back(std::move(measured->door));
      measured_.push_back(&door);
    }
    warn("doors without a shape or an opening are left out", shapeless, "Export them with their geometry.");
    warn("doors whose clear width disagrees with their OverallWidth", doubtful,
         "The shape counts: check it.");
  }

  /// A space without a shape is the room in which it is placed, or else the only one left on its storey.
  void find_missing_rooms(const LyingFaces& faces) {
    std::vector<Place>& places = site_.places;
    const std::vector<Floor> floors = site_.floors.empty() ? std::vector<Floor>{{}} : site_.floors;
    const std::vector<Door> doors = site_.doors;
    std::vector<std::string> lost;
    for (std::size_t storey = 0; storey < floors.size(); ++storey) {
      std::vector<Place> spaces;
      std::copy_if(shapeless_.begin(), shapeless_.end(), std::back_inserter(spaces),
                   [&](const Place& space) { return floor_at(floors, space.at.z) == storey; });
      const bool is_level_with_next =
          storey + 1 < floors.size() && floors[storey + 1].elevation - floors[storey].elevation < 1;
      const auto is_here = [&](const auto& one) { return floor_at(floors, one.at.z) == storey; };
      const bool lacks_rooms = bim_.spaces.empty() || (std::any_of(doors.begin(), doors.end(), is_here) &&
                                                       std::none_of(places.begin(), places.end(), is_here));
      if (spaces.empty() && (!lacks_rooms || is_level_with_next)) continue;
      const std::size_t first = places.size();
      StoreyPlan walls = plan_of_storey(model_, faces, floors[storey].elevation);
      if (!spaces.empty()) walls.floor_under = nullptr;  // The slabs may be missing too.
      add_rooms(model_, walls);
      site_.doors = doors;
      const std::span<Place> found = std::span<Place>(places).subspan(first);
      for (const Place& space : spaces) {
        const auto room = std::find_if(found.begin(), found.end(), [&](const Place& one) {
          const auto is_placed_in = [&](const Place& other) { return is_in_room(one, other.at, Up::z); };
          return (found.size() == 1 && spaces.size() == 1) ||
                 (is_placed_in(space) && std::count_if(spaces.begin(), spaces.end(), is_placed_in) == 1);
        });
        if (room == found.end()) {
          lost.push_back(in_quotes(space.name, space.id));
          unread_.emplace_back(Unread::room, title_of(space), space.id);
          continue;
        }
        *room = {space.name, room->at, space.number, room->room, space.id};
        if (is_named_as_lift(*room)) bim_.lifts.push_back({room->name, room->room});
      }
    }
    warn("spaces without a shape or a place", lost,
         "The rooms that their walls enclose are numbered instead.");
  }

  /// An architect's file often leaves the slabs to the engineer's.
  void add_missing_slabs(const LyingFaces& faces) {
    const std::vector<Floor> floors =
        site_.floors.empty() ? std::vector<Floor>{{"the building", 0}} : site_.floors;
    std::vector<int> bare(floors.size());  // The rooms without a slab, less those with one.
    for (const Place& room : site_.places) {
      if (!room.room.empty())
        bare[floor_at(floors, room.at.z)] += faces.floor_under(upright(point_in(room), Up::z)) ? -1 : 1;
    }
    for (std::size_t storey = 0; storey < floors.size(); ++storey) {
      if (bare[storey] <= 0) continue;
      building_.warnings.push_back("most rooms of \"" + floors[storey].name +
                                   "\" have no slab under them, so their own floors are used. "
                                   "If the slabs are in another file, name that too.");
      for (const Place& room : site_.places) {
        if (room.room.empty() || floor_at(floors, room.at.z) != storey || is_named_as_lift(room)) continue;
        add_object(model_, {"Floor of " + room.name});
        for (const auto& corners : room.room) {
          std::vector<Vec2> piece(3);
          for (std::size_t i = 0; i < 3; ++i) piece[i] = plan(upright(corners[i], Up::z));
          if (area_of(piece) < 0) std::swap(piece[1], piece[2]);
          add_floor(model_, faces.beside_stairs(std::move(piece), floors[storey].elevation), room.at.z);
        }
      }
      add_object(model_, {"Threshold"});
      for (const Door& door : site_.doors) {
        if (floor_at(floors, door.at.z) == storey) add_threshold(model_, door, door.at.z);
      }
    }
  }

  /// The height at which the storeys' own elevations would be 0, or that of the entrance level.
  [[nodiscard]] double ground() const {
    for (const Bim::Storey& storey : bim_.storeys) {
      if (storey.entrance) return storey.elevation;
    }
    const auto nearest = std::min_element(bim_.storeys.begin(), bim_.storeys.end(), [](auto& a, auto& b) {
      return std::pair(std::abs(a.above_ground), std::abs(a.elevation)) <
             std::pair(std::abs(b.above_ground), std::abs(b.elevation));
    });
    return nearest == bim_.storeys.end() ? 0 : nearest->elevation - nearest->above_ground;
  }

  /// Whether each of some doors leads out of all that the walls of its storey enclose.
  [[nodiscard]] std::vector<bool> lead_out_of_walls(std::span<const Door> doors, std::span<const int> sides,
                                                    const LyingFaces& faces) const {
    const std::vector<Floor> floors = site_.floors.empty() ? std::vector<Floor>{{}} : site_.floors;
    std::set<double> levels;
    for (std::size_t i = 0; i < doors.size(); ++i) {
      // A storey may have floors at several heights, such as a garage's and a hall's.
      const double height = doors[i].at.z, elevation = floors[floor_at(floors, height)].elevation;
      const auto is_level = [&](double level) { return std::abs(level - height) <= floor_reach; };
      if (sides[i] != 1) continue;
      if (is_level(elevation)) levels.insert(elevation);
      if (std::none_of(levels.begin(), levels.end(), is_level)) levels.insert(height);
    }
    Model scratch = {.up = Up::z, .site = {.doors = {doors.begin(), doors.end()}}};
    for (const double level : levels) add_rooms(scratch, plan_of_storey(model_, faces, level));
    std::vector<bool> lead_out(doors.size());
    for (std::size_t i = 0; i < doors.size(); ++i) lead_out[i] = sides[i] == 1 && scratch.site.doors[i].exit;
    return lead_out;
  }

  /// `IsExternal` often comes from a door's type, wherever that is used. So the rooms and walls overrule it,
  /// and it or the rooms alone decide only where they show no outer door.
  void find_exits(const LyingFaces& faces) {
    const RoomIndex rooms(model_);
    const auto is_indoors = [&](Point at) {
      const Place* room = rooms.at(at);
      return room != nullptr && outdoors_.count(room->id) == 0;
    };
    const std::span<const Door> doors = std::span<const Door>(site_.doors).last(measured_.size());
    std::vector<int> sides;
    sides.reserve(doors.size());
    for (const Door& door : doors) sides.push_back(sides_indoors(door, Up::z, is_indoors));
    const std::vector<bool> lead_out = lead_out_of_walls(doors, sides, faces);
    std::vector<DoorUse> uses(doors.size());
    for (int evidence = 0; evidence < 3; ++evidence) {
      for (std::size_t i = 0; i < doors.size(); ++i) {
        const bool is_stated = measured_[i]->outer;
        const std::array outer = {lead_out[i] || (is_stated && sides[i] < 2), is_stated, sides[i] == 1};
        uses[i] = {outer[evidence], measured_[i]->fire_exit};
      }
      if (std::any_of(uses.begin(), uses.end(), [](const DoorUse& use) { return use.outer; })) break;
    }
    mark_exits(model_, uses, ground());
    for (std::size_t i = 0; i < doors.size(); ++i) {
      const bool is_lift_door = std::any_of(site_.links.begin(), site_.links.end(), [&](const Link& link) {
        return std::any_of(link.stops.begin(), link.stops.end(), [&](Point stop) {
          return distance(stop, doors[i].at) < stop_before_door + floor_reach;
        });
      });
      const auto is_in_a_room = [&](Point at) { return rooms.at(at) != nullptr; };
      if (!uses[i].outer && !is_lift_door && sides_indoors(doors[i], Up::z, is_in_a_room) < 2)
        unread_.emplace_back(Unread::room_behind_door, doors[i].name, doors[i].id);
    }
  }

  Bim bim_;
  Interpretation building_;
  Model& model_;
  Site& site_;
  std::vector<Place> shapeless_;
  std::vector<std::tuple<Unread, std::string, std::string>> unread_;  // With the name and the id.
  std::set<std::string> outdoors_;                                    // The ids of such rooms.
  std::vector<const Bim::Door*> measured_;  // Those that are the last doors of the site.
};

}  // namespace
}  // namespace site

Interpretation interpret(Bim bim) { return site::Interpreter(std::move(bim)).run(); }

}  // namespace voxway
