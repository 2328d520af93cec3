// Solids to build with, and small scenes that each show one thing.
#pragma once

#include <cstdint>
#include <string>

#include "scenes/scenes.hpp"

namespace voxway::scenes {

/// Names the triangles that are added from now on.
void begin_object(Model& model, std::string name);
void add_quad(Model& model, Point a, Point b, Point c, Point d);
void add_box(Model& model, Point low, Point high, const Placement& placement = {});
/// An upright prism of twelve sides. `base` is the centre of its underside.
void add_cylinder(Model& model, Point base, double radius, double height);
/// Adds the triangles, objects, places, doors, links and zones of `part`, with `prefix` before each name.
void append(Model& model, const Model& part, const std::string& prefix = {});

// Each scene below has the places "Start" and "Goal", in that order.

/// "Floor", 8 m along X and 4 m along Z, with its top at y = 0. The ends are (1, 0, 2) and (7, 0, 2).
Model open_floor();
/// The open floor with "Wall" across it, from x = 3.95 to 4.05, and an opening under "Lintel" about z = 2.
Model doorway(double width = 0.9, double height = 2.1);
/// The open floor with "Stairs", 1.2 m wide about z = 2, which climb from x = 3 to the goal on "Landing".
Model stairs(int count = 10, double rise = 0.18, double run = 0.28, bool open_risers = false);
/// "Ramp", 4 m wide, which climbs from x = 3 to the goal on "Landing".
Model ramp(double degrees, double rise = 1);
/// A walled square room with racks and columns at random places and angles. The ends are in opposite corners.
Model cluttered_room(std::uint64_t seed, double side = 12, int obstacles = 14);

}  // namespace voxway::scenes
