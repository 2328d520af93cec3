// Doors and the gaps between walls are drawn shut. The regions that are then wide enough are rooms, and the
// narrow ones are the insides of walls.
#include "site/building/rooms.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "site/building/regions.hpp"
#include "site/building/room_index.hpp"
#include "site/building/wall_gaps.hpp"
#include "site/site_lookup.hpp"

namespace voxway::site {
namespace {

// In metres.
constexpr double widest_doorway = 2.5;
constexpr double found_door_height = 2.1;

/// The side of a square, or twice the width of a long strip.
double breadth_of(const Regions::Region& region) {
  return 4 * region.area / std::max(region.perimeter, 1e-9);
}

class RoomFinder {
 public:
  RoomFinder(Model& model, const StoreyPlan& storey) : model_(model), storey_(storey) {
    for (std::size_t i = 0; i < model.site.doors.size(); ++i) {
      const Door& door = model.site.doors[i];
      if (!is_on_storey(door.at) || !(door.width > 0)) continue;
      doors_.push_back(i);
      thresholds_.push_back(threshold_of(door, model.up));
    }
    sort_gaps();
    divide();
    // Indoors, a wide gap does not part two rooms.
    const auto is_indoors = [&](const Segment& gap) {
      return span_of(gap) > widest_doorway && !leads_out(gap);
    };
    if (std::erase_if(doorways_, is_indoors) > 0) divide();
  }

  bool run() {
    std::vector<bool> is_entered(regions_.all().size());
    for (const auto* ways : {&thresholds_, &doorways_}) {
      for (const Segment& way : *ways) {
        for (const double side : {-1, 1}) is_entered[beyond(way, side).value_or(Regions::outside)] = true;
      }
    }
    const auto labels = labels_by_region();
    const RoomIndex known(model_);
    std::vector<Place> unnamed;
    std::set<const Place*> absorbed;
    for (std::uint32_t i = 1; i < regions_.all().size(); ++i) {
      const Regions::Region& region = regions_.all()[i];
      const auto named = labels.find(i);
      if (!is_roomy(i) || !(is_entered[i] || named != labels.end() || is_shut_room(region))) continue;
      const auto height = floor_of(region);
      if (!height || known.at(point_at(region.centre, *height)) != nullptr) continue;
      Place& room = named == labels.end() ? unnamed.emplace_back(Place{"", point_at(region.centre, *height)})
                                          : label_of_room(named->second, absorbed);
      set_room_floor(room, region.parts, *height, model_.up);
    }
    std::vector<Place>& places = model_.site.places;
    std::erase_if(places, [&](const Place& place) { return absorbed.count(&place) > 0; });
    places.insert(places.end(), unnamed.begin(), unnamed.end());
    add_doors();
    return regions_.is_complete();
  }

 private:
  [[nodiscard]] bool is_on_storey(Point point) const {
    return std::abs(upright(point, model_.up).y - storey_.elevation) <= floor_reach;
  }
  [[nodiscard]] Point point_at(Vec2 at, double height) const {
    return along_model({at.x, height, at.z}, model_.up);
  }

  [[nodiscard]] std::optional<double> floor_under(Vec2 at) const {
    return storey_.floor_under ? storey_.floor_under(at) : storey_.elevation;
  }

  /// The lowest under its parts, since furniture may be over some. Nothing if most of it has no floor.
  [[nodiscard]] std::optional<double> floor_of(const Regions::Region& region) const {
    double lowest = infinity, area = 0;
    for (const std::vector<Vec2>& part : region.parts) {
      const auto height = floor_under(centre_of(part));
      if (!height || area_of(part) < 0.02 * region.area) continue;
      lowest = std::min(lowest, *height);
      area += area_of(part);
    }
    return area > 0.2 * region.area ? std::optional(lowest) : floor_under(region.centre);
  }

  /// In a mesh, a region that has no walls of two faces round it is the inside of a solid.
  [[nodiscard]] bool is_shut_room(const Regions::Region& region) const {
    constexpr double smallest = 1.8;
    double walled = 0;
    for (const auto& [other, length] : region.borders) walled += is_roomy(other) ? 0 : length;
    return breadth_of(region) >= smallest && (!storey_.floor_under || walled > 0.6 * region.perimeter);
  }

  void sort_gaps() {
    const SegmentIndex doors(thresholds_), sills(storey_.sills);
    for (const WallGap& gap : find_gaps(SegmentIndex(storey_.walls), sills)) {
      const bool is_wide = span_of(gap.line) >= narrowest_doorway;
      const bool has_door = doors.has_along(gap.line, thickest_wall / 2 + 0.1);
      const bool is_window = sills.has_along(gap.line, gap.thickness / 2 + 0.05);
      if (is_wide && !has_door && is_window && gap.thickness > 0) {
        // A partition may end at a window, and its reveal does not join the two rooms.
        for (const Segment& face : gap.faces()) shut_.push_back(face);
      } else {
        (is_wide && !has_door && !is_window ? doorways_ : shut_).push_back(gap.line);
      }
    }
  }

  void divide() {
    constexpr double drafting_error = 0.025;
    constexpr double widest_frame = 0.15;
    std::vector<Segment> lines;
    for (const auto* walls : {&storey_.walls, &std::as_const(shut_), &std::as_const(doorways_)}) {
      // The short sides of a curve would all cross each other.
      for (const Segment& wall : *walls)
        lines.push_back(lengthened(wall, span_of(wall) > 2 * drafting_error ? drafting_error : 0));
    }
    for (const Segment& door : thresholds_) {
      lines.push_back(lengthened(door, widest_frame));
      // A wall may be drawn open where it meets a door, and its inside is no part of the room.
      const Vec2 jamb = left_of(direction_of(door)) * (thickest_wall / 2);
      for (const Vec2 end : lengthened(door, drafting_error)) lines.push_back({end - jamb, end + jamb});
    }
    regions_ = Regions(lines);
  }

  [[nodiscard]] bool is_roomy(std::uint32_t region) const {
    constexpr double smallest_cubicle = 0.9;
    return region == Regions::outside || breadth_of(regions_.all()[region]) >= smallest_cubicle;
  }

  /// The first room on one side of a door, or the outside.
  [[nodiscard]] std::optional<std::uint32_t> beyond(const Segment& door, double side) const {
    for (int step = 1; step <= 6; ++step) {
      const std::uint32_t region =
          regions_.at(middle_of(door) + left_of(direction_of(door)) * (side * 0.15 * step));
      if (is_roomy(region)) return region;
    }
    return {};
  }

  [[nodiscard]] bool parts_regions(const Segment& door) const {
    return beyond(door, 1) && beyond(door, -1) && beyond(door, 1) != beyond(door, -1);
  }
  [[nodiscard]] bool leads_out(const Segment& door) const {
    return parts_regions(door) && std::min(beyond(door, 1), beyond(door, -1)) == Regions::outside;
  }

  /// Where outer walls have two faces, a single line round a region is the edge of a porch or a deck.
  [[nodiscard]] std::vector<bool> porches() const {
    const std::vector<Regions::Region>& all = regions_.all();
    std::vector<bool> is_porch(all.size());
    double thick_walls = 0;
    for (const auto& [i, length] : all[Regions::outside].borders) {
      thick_walls += is_roomy(i) ? -length : length;
      is_porch[i] = length > 0.3 * all[i].perimeter;
    }
    return thick_walls > 0 ? is_porch : std::vector<bool>(all.size());
  }

  [[nodiscard]] std::map<std::uint32_t, std::vector<std::size_t>> labels_by_region() const {
    std::map<std::uint32_t, std::vector<std::size_t>> labels;
    for (std::size_t i = 0; i < model_.site.places.size(); ++i) {
      const Place& place = model_.site.places[i];
      if (place.room.empty() && is_on_storey(place.at))
        labels[regions_.at(plan(upright(place.at, model_.up)))].push_back(i);
    }
    return labels;
  }

  Place& label_of_room(const std::vector<std::size_t>& labels, std::set<const Place*>& absorbed) {
    std::vector<Place>& places = model_.site.places;
    std::vector<std::size_t> names, numbers;
    for (const std::size_t i : labels) (is_room_number(places[i].name) ? numbers : names).push_back(i);
    Place& room = places[names.empty() ? numbers[0] : names[0]];
    if (!names.empty() && numbers.size() == 1 && room.number.empty()) {
      room.number = places[numbers[0]].name;
      absorbed.insert(&places[numbers[0]]);
    }
    return room;
  }

  void add_doors() {
    std::vector<Door>& doors = model_.site.doors;
    const std::vector<bool> is_porch = porches();
    bool has_exit = false;
    for (std::size_t i = 0; i < doors_.size(); ++i) {
      const auto has_porch = [&](double side) {
        return is_porch[beyond(thresholds_[i], side).value_or(Regions::outside)];
      };
      doors[doors_[i]].exit = leads_out(thresholds_[i]) || has_porch(1) != has_porch(-1);
      has_exit = has_exit || doors[doors_[i]].exit;
    }
    // A gap is found from both its ends, and in a wall without jambs along both its faces.
    const SegmentIndex index(doorways_);
    std::vector<bool> is_listed(doorways_.size());
    for (std::size_t i = 0; i < doorways_.size(); ++i) {
      const Segment& gap = doorways_[i];
      if (is_listed[i] || !(doors_.empty() ? parts_regions(gap) : !has_exit && leads_out(gap))) continue;
      const Vec2 along = direction_of(gap);
      for (const std::uint32_t other : index.near(middle_of(gap), thickest_wall))
        is_listed[other] =
            is_listed[other] || (runs_along(doorways_[other], along) &&
                                 std::abs(dot(middle_of(doorways_[other]) - middle_of(gap), along)) < 0.2);
      doors.push_back(
          {.id = "",
           .name = "",
           .at = point_at(middle_of(gap), floor_under(middle_of(gap)).value_or(storey_.elevation)),
           .along = along_model({along.x, 0, along.z}, model_.up),
           .width = span_of(gap),
           .height = found_door_height,
           .exit = leads_out(gap)});
    }
  }

  Model& model_;
  const StoreyPlan& storey_;
  std::vector<std::size_t> doors_;  // The model's on this storey, and their thresholds.
  std::vector<Segment> thresholds_;
  std::vector<Segment> doorways_;  // The gaps that have no door, and can be passed.
  std::vector<Segment> shut_;      // The other gaps.
  Regions regions_{{}};
};

}  // namespace

bool add_rooms(Model& model, const StoreyPlan& storey) { return RoomFinder(model, storey).run(); }

void name_rooms(Site& site) {
  std::set<std::string> taken;
  for (const Place& place : site.places) taken.insert(place.name);
  std::size_t serial = 0;
  for (Place& place : site.places) {
    while (place.name.empty() && !place.room.empty()) {
      if (std::string name = "Room " + std::to_string(++serial); taken.count(name) == 0)
        place.name = std::move(name);
    }
  }
}

bool is_room_number(const std::string& text) {
  const auto count = [&](char low, char high) {
    return std::size_t(
        std::count_if(text.begin(), text.end(), [&](char c) { return c >= low && c <= high; }));
  };
  const std::size_t digits = count('0', '9'), letters = count('a', 'z') + count('A', 'Z');
  return digits >= 2 && letters <= digits && digits + letters + count('-', '/') == text.size();
}

void set_room_floor(Place& room, const std::vector<std::vector<Vec2>>& parts, double height, Up up) {
  const auto lifted = [&](Vec2 at) { return along_model({at.x, height, at.z}, up); };
  for (const std::vector<Vec2>& part : parts) {
    for (std::size_t i = 2; i < part.size(); ++i) {
      if (std::abs(cross(part[i - 1] - part[0], part[i] - part[0])) > 1e-8)
        room.room.push_back({lifted(part[0]), lifted(part[i - 1]), lifted(part[i])});
    }
  }
}

}  // namespace voxway::site
