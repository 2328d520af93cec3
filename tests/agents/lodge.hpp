// A small building for the audit and the evacuation, to which each test adds its own fault.
#pragma once

#include <string>

#include "scenes/parts.hpp"

namespace voxway::test {

/// Each storey is a row of three rooms along X, 4 m square: "Hall", "Office" and "Store", numbered by storey.
/// The way out is at x = 0, and the inner doors at x = 4 and 8, all about z = 2.
struct Lodge {
  static constexpr double storey_height = 3;

  int storeys = 1;
  double front_door = 1.2;
  double store_door = 0.9;
  double riser = 0;  ///< By how much the office and the store are above the hall.

  [[nodiscard]] Model model() const {
    Model model;
    for (int storey = 0; storey < storeys; ++storey) {
      const double y = storey * storey_height;
      const std::string level = std::to_string(storey);
      model.site.floors.push_back({"Level " + level, y});
      add_solid(model, "Slab", {-0.05, y - 0.2, -0.1}, {12.1, y, 4.1});
      if (riser > 0) add_solid(model, "Platform", {3, y, 0}, {12, y + riser, 4});
      for (const double z : {-0.1, 4.0}) add_solid(model, "Wall", {0, y, z}, {12, y + 2.8, z + 0.1});
      add_solid(model, "Wall", {12, y, 0}, {12.1, y + 2.8, 4});
      add_wall(model, 0, y, storey == 0 ? front_door : 0, "Way out");
      add_wall(model, 4, y + riser, 1, "Office door " + level);
      add_wall(model, 8, y + riser, store_door, "Store door " + level);
      add_room(model, "Hall " + level, 0, y);
      add_room(model, "Office " + level, 4, y + riser);
      add_room(model, "Store " + level, 8, y + riser);
    }
    return model;
  }

  /// With level ground outside.
  [[nodiscard]] Model on_ground() const {
    Model whole = model();
    add_solid(whole, "Ground", {-9, -0.2, -6}, {-0.05, 0, 10});
    return whole;
  }

  /// In the middle of level ground that is twice `reach` across.
  [[nodiscard]] Model on_site(double reach) const {
    Model whole = model();
    add_solid(whole, "Ground", {-reach, -0.2, -reach}, {reach, 0, reach});
    return whole;
  }

  static void add_solid(Model& model, std::string name, Point low, Point high) {
    scenes::begin_object(model, std::move(name));
    scenes::add_box(model, low, high);
  }

  /// Between the two halls.
  static Link link(LinkKind kind, std::string name) {
    return {std::move(name), kind, {{2, 0, 3}, {2, storey_height, 3}}};
  }

 private:
  static void add_wall(Model& model, double x, double y, double door, const std::string& name) {
    add_solid(model, "Wall", {x - 0.05, y, 0}, {x + 0.05, y + 2.4, 2 - door / 2});
    add_solid(model, "Wall", {x - 0.05, y, 2 + door / 2}, {x + 0.05, y + 2.4, 4});
    if (door > 0) model.site.doors.push_back({name, name, {x, y, 2}, {0, 0, 1}, door, 2.4, {}, x == 0});
  }

  static void add_room(Model& model, const std::string& name, double x, double y) {
    const Point a = {x + 0.05, y, 0}, b = {x + 3.95, y, 0}, c = {x + 3.95, y, 4}, d = {x + 0.05, y, 4};
    model.site.places.push_back({name, {x + 2, y, 2}, {}, {{a, b, c}, {a, c, d}}});
  }
};

}  // namespace voxway::test
