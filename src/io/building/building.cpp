#include "io/building/building.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/plan_index.hpp"
#include "io/building/append_file.hpp"
#include "io/fail.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

/// A threshold reaches this far to each side of its door, which spans a thick wall.
constexpr double threshold_depth = 0.4;

std::vector<Polygon> outline_of(const Place& room, Up up) {
  std::vector<Polygon> pieces;
  pieces.reserve(room.room.size());
  for (const auto& [a, b, c] : room.room)
    pieces.push_back({{plan(site::upright(a, up)), plan(site::upright(b, up)), plan(site::upright(c, up))}});
  return combine(pieces, {});
}

/// The model's triangles that are not upright, with Y up.
class LyingFaces {
 public:
  explicit LyingFaces(const Model& model) {
    const std::array<std::string, 2> climbs = {"IfcStair*", "IfcRamp*"};
    Box box = Box::none().with(model.vertices.empty() ? Point{} : site::upright(model.vertices[0], model.up));
    bool is_stair = false;
    auto object = model.objects.begin();
    for (std::size_t i = 0; i < model.triangles.size(); ++i) {
      for (; object != model.objects.end() && object->first_triangle <= i; ++object) {
        is_stair = matches_any(climbs, object->name) ||
                   std::any_of(object->aliases.begin(), object->aliases.end(),
                               [&](const std::string& alias) { return matches_any(climbs, alias); });
      }
      const auto corner = [&](int k) {
        return site::upright(model.vertices[model.triangles[i][k]], model.up);
      };
      const Point normal = cross(corner(1) - corner(0), corner(2) - corner(0));
      if (std::abs(normal.y) < 0.5 * norm(normal)) continue;
      Face face = {{plan(corner(0)), plan(corner(1)), plan(corner(2))},
                   Plane::through(corner(0), corner(1), corner(2)),
                   is_stair};
      if (area_of(face.corners) < 0) std::swap(face.corners[1], face.corners[2]);
      faces_.push_back(face);
      box = box.with(corner(0)).with(corner(1)).with(corner(2));
    }
    index_ = {plan(box.min), plan(box.max), std::max(norm(plan(box.max - box.min)) / 128, 2.0), faces_.size(),
              [&](std::size_t i) { return faces_[i].corners; }};
  }

  [[nodiscard]] bool has_floor(Point feet) const {
    const auto near = index_.at(plan(feet));
    return std::any_of(near.begin(), near.end(), [&](std::uint32_t i) {
      return std::abs(faces_[i].plane.at(plan(feet)) - feet.y) <= site::floor_reach &&
             !shares_inside(faces_[i].corners, plan(feet), plan(feet)).empty();
    });
  }

  /// The stairs and ramps that rise to a height from below, as seen from above.
  [[nodiscard]] std::vector<Polygon> stairwells(double height) const {
    constexpr double headroom = 2.6;
    std::vector<Polygon> pieces;
    for (const Face& face : faces_) {
      const double under = height - face.plane.at(centre_of(face.corners));
      if (face.is_stair && under > 0.05 && under < headroom)
        pieces.push_back({{face.corners.begin(), face.corners.end()}});
    }
    return combine(pieces, {});
  }

 private:
  struct Face {
    std::array<Vec2, 3> corners;
    Plane plane;
    bool is_stair;
  };

  std::vector<Face> faces_;
  PlanIndex index_;
};

void add_floor(Model& model, const std::vector<Polygon>& polygons, double height) {
  for (const Polygon& polygon : polygons) {
    for (const auto& [a, b, c] : triangles_of(polygon, height))
      add_corners(model, site::along_model(a, model.up), site::along_model(b, model.up),
                  site::along_model(c, model.up));
  }
}

void add_threshold(Model& model, const Door& door) {
  const auto [a, b] = site::threshold_of(door, model.up);
  const Vec2 out = left_of(unit(b - a)) * threshold_depth;
  add_floor(model, {{{a - out, b - out, b + out, a + out}}}, site::upright(door.at, model.up).y);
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

/// An architect's file often leaves the slabs to the engineer's.
void add_missing_slabs(ModelFile& file, const LyingFaces& faces) {
  Model& model = file.model;
  const std::vector<Floor> floors =
      model.site.floors.empty() ? std::vector<Floor>{{"the building", 0}} : model.site.floors;
  const auto storey_of = [&](Point point) {
    return site::floor_at(floors, site::upright(point, model.up).y);
  };
  std::vector<int> bare(floors.size());  // The rooms without a slab, less those with one.
  for (const Place& room : model.site.places) {
    if (!room.room.empty())
      bare[storey_of(room.at)] += faces.has_floor(site::upright(point_in(room), model.up)) ? -1 : 1;
  }
  for (std::size_t storey = 0; storey < floors.size(); ++storey) {
    if (bare[storey] <= 0) continue;
    file.warnings.push_back(
        fmt::format("most rooms of \"{}\" have no slab under them, so their own floors are used. "
                    "If the slabs are in another file, name that too.",
                    floors[storey].name));
    const std::vector<Polygon> wells = faces.stairwells(floors[storey].elevation);
    for (const Place& room : model.site.places) {
      if (room.room.empty() || storey_of(room.at) != storey || is_named_as_lift(room)) continue;
      begin_object(model, "Floor of " + room.name);
      add_floor(model, combine(outline_of(room, model.up), wells), site::upright(room.at, model.up).y);
    }
    begin_object(model, "Threshold");
    for (const Door& door : model.site.doors) {
      if (storey_of(door.at) == storey) add_threshold(model, door);
    }
  }
}

/// Those above each other become one.
std::vector<LiftShaft> joined_shafts(std::vector<LiftShaft> parts) {
  std::vector<LiftShaft> shafts;
  for (LiftShaft& part : parts) {
    const auto same = std::find_if(shafts.begin(), shafts.end(), [&](const LiftShaft& shaft) {
      return area_of(overlap(shaft.outline, part.outline)) >
             0.5 * std::min(area_of(shaft.outline), area_of(part.outline));
    });
    if (same == shafts.end()) {
      shafts.push_back(std::move(part));
    } else {
      same->heights.add(part.heights.low);
      same->heights.add(part.heights.high);
    }
  }
  return shafts;
}

/// A door on the shaft's outline that opens into the shaft, and not into some room that is over or under it.
bool is_landing_door(const Model& model, const Door& door, const LiftShaft& shaft) {
  for (const double side : {-2 * threshold_depth, 2 * threshold_depth}) {
    const Point inside = door.at + normal_of(door, model.up) * side;
    if (!contains(shaft.outline[0], plan(site::upright(inside, model.up)))) continue;
    const Place* room = room_at(model, inside);
    if (room == nullptr || is_named_as_lift(*room) || site::room_area(*room) < 2 * area_of(shaft.outline))
      return true;
  }
  return false;
}

/// A stop is in the middle of the car, whose floor is added, so that an agent has to fit through the door.
void add_lift(ModelFile& file, const LiftShaft& shaft, const LyingFaces& faces) {
  Model& model = file.model;
  std::vector<const Door*> landings;
  for (const Door& door : model.site.doors) {
    if (is_landing_door(model, door, shaft)) landings.push_back(&door);
  }
  std::vector<double> heights;
  heights.reserve(landings.size());
  for (const Door* door : landings) heights.push_back(site::upright(door->at, model.up).y);
  for (const Floor& floor : model.site.floors) {
    const bool served = floor.elevation >= shaft.heights.low - site::storey_tolerance &&
                        floor.elevation <= shaft.heights.high + site::storey_tolerance;
    if (served && landings.size() < 2) heights.push_back(floor.elevation);
  }
  std::sort(heights.begin(), heights.end());
  heights.erase(std::unique(heights.begin(), heights.end(),
                            [](double a, double b) { return b - a < site::storey_tolerance; }),
                heights.end());
  if (heights.size() < 2) {
    file.warnings.push_back(
        fmt::format("the lift \"{}\" has a landing on one storey only, so it is not used. "
                    "Give its stops in a site file.",
                    shaft.name));
    return;
  }
  const Vec2 middle = point_inside(shaft.outline[0], centroid_of(shaft.outline));
  Link link = {shaft.name, LinkKind::lift, {}};
  begin_object(model, shaft.name);
  for (const double height : heights) {
    if (!faces.has_floor({middle.x, height, middle.z})) add_floor(model, shaft.outline, height);
    link.stops.push_back(site::along_model({middle.x, height, middle.z}, model.up));
  }
  for (const Door* door : landings) add_threshold(model, *door);
  model.site.links.push_back(std::move(link));
}

}  // namespace

bool is_named_as_lift(const Place& room) {
  constexpr double largest = 40;  // Square metres.
  static const std::vector<std::string> lifts = {
      "lift",     "elevator", "elev",       "*aufzug*",   "fahrstuhl", "ascenseur", "ascensor",
      "elevador", "hiss",     "winda",      "výtah",      "лифт",      "电梯",      "電梯",
      "货梯",     "客梯",     "エレベータ", "엘리베이터", "승강기"};
  static const std::vector<std::string> others = {
      "elevated", "elevation", "lifting", "lobby",   "hall", "landing",   "vest",       "foyer",
      "mach",     "motor",     "eq",      "control", "pit",  "*vorraum*", "*maschine*", "*technik*",
      "palier",   "холл",      "厅",      "廳",      "机房", "機房",      "前室",       "ホール"};
  return !room.room.empty() && site::room_area(room) <= largest && matches_any(lifts, room.name) &&
         !matches_any(others, room.name);
}

ModelFile assemble(std::vector<Building> parts) {
  Building whole = std::move(parts[0]);
  for (Building& part : std::span(parts).subspan(1)) {
    whole.door_uses.resize(whole.file.model.site.doors.size());
    append_file(whole.file, part.file);
    whole.is_bim = whole.is_bim || part.is_bim;
    whole.door_uses.insert(whole.door_uses.end(), part.door_uses.begin(), part.door_uses.end());
    whole.lifts.insert(whole.lifts.end(), part.lifts.begin(), part.lifts.end());
  }
  if (!whole.is_bim) return std::move(whole.file);
  Model& model = whole.file.model;
  whole.door_uses.resize(model.site.doors.size());
  const LyingFaces faces(model);
  add_missing_slabs(whole.file, faces);
  for (const LiftShaft& shaft : joined_shafts(std::move(whole.lifts))) add_lift(whole.file, shaft, faces);
  mark_exits(model, whole.door_uses);
  return std::move(whole.file);
}

}  // namespace voxway
