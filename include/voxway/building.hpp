// What a building's geometry says of its doors, rooms, lifts and exits.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "voxway/model.hpp"

namespace voxway {

/// A building information model as an IFC file states it. Lengths are in metres, and Z is up.
struct Bim {
  using Solid = std::vector<std::array<Point, 3>>;

  struct Storey {
    std::string name;
    double elevation = 0;     ///< Where it is in the model.
    double above_ground = 0;  ///< Its `Elevation`, which is 0 at the ground floor.
    bool entrance = false;    ///< Its `EntranceLevel`.
    bool empty = false;       ///< Nothing belongs to it.
  };
  struct Space {
    std::string id;
    std::string name;
    std::string long_name;
    Solid solid = {};
    std::vector<std::vector<Point>> footprint = {};  ///< Rings, which stand in for a missing solid.
    Point origin = {};  ///< For one without either: its placement, at the height of its storey.
    bool outdoors = false;
  };
  struct Door {
    std::string id;
    std::string name;
    std::vector<Solid> solids = {};  ///< Its frame, leaves and handles.
    Solid opening = {};              ///< The hole that it fills.
    double overall_width = 0;        ///< 0 if it is not stated.
    bool outer = false;              ///< Its `IsExternal`.
    bool fire_exit = false;
    bool excluded = false;  ///< Its frame is no obstacle.
  };
  struct Lift {
    std::string name;
    Solid solid = {};
  };

  Model model;  ///< All that is an obstacle or a floor, with Z up.
  std::vector<Storey> storeys = {};
  std::vector<Space> spaces = {};
  std::vector<Door> doors = {};
  std::vector<Lift> lifts = {};
};

struct Interpretation {
  Model model;
  std::vector<std::string> warnings = {};  ///< What was left out or looks wrong, a sentence for each.
};

/// Measures the doors, and adds the rooms, the floor that is missing, the lifts and the exits.
Interpretation interpret(Bim bim);

/// Adds the rooms that a model's walls enclose, and the gaps between them as doors. Those that lead outside
/// from the ground floor are exits, unless the model has some. A named point gives its name to its room.
void find_rooms(Model& model);

}  // namespace voxway
