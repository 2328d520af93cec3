// The doors, gates and kerbs of a venue in OpenStreetMap.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/map/area_index.hpp"
#include "io/map/features.hpp"
#include "site/building/exits.hpp"

namespace voxway {

struct OsmLevel {
  std::string name;
  LevelPlan plan;
  std::vector<Polygon> outline;  ///< Of the whole level.
  std::vector<Polygon> indoors;  ///< Its rooms, corridors and areas.
  std::vector<Polygon> floor;    ///< Once it is built.
};

/// A feature without a level is on level 0.
inline std::vector<double> levels_of(const Feature& feature) {
  const std::vector<double> levels = feature.tags.levels().value_or(std::vector<double>());
  return levels.empty() ? std::vector{0.0} : levels;
}

/// What is round a node of a level.
class OsmSurroundings {
 public:
  /// Where a path runs through a node.
  struct Crossing {
    Vec2 way;
    double span = 0;  ///< Of a bar that shuts it.
  };

  explicit OsmSurroundings(const OsmLevel& level);

  [[nodiscard]] std::vector<Crossing> paths_through(Vec2 node) const;
  /// Of the nearest wall, or else of the edge of the floor, within a metre.
  [[nodiscard]] std::optional<Vec2> wall_direction(Vec2 node) const;

  AreaIndex indoors;
  AreaIndex floors;

 private:
  site::SegmentIndex walls_{{}};
  site::SegmentIndex edges_{{}};
  site::SegmentIndex paths_{{}};
  std::vector<double> widths_;  // Of `paths_`.
};

class OsmDoors {
 public:
  /// The levels have their floors and walls already.
  OsmDoors(std::map<double, OsmLevel>& levels, double level_height, Site& site);

  void add(const Feature& feature);
  void mark_exits(Model& model) const;
  /// The paths of the one-way doors whose direction is not known.
  [[nodiscard]] const std::vector<std::string>& undirected() const { return undirected_; }

 private:
  struct Use {
    site::DoorUse stated;
    int sides_indoors = 0;
  };

  /// Returns whether it is one-way.
  bool add_door(const Feature& feature, LevelPlan::Door gap, double level);

  std::map<double, OsmLevel>& levels_;
  std::map<double, OsmSurroundings> surroundings_;
  double level_height_;
  Site& site_;
  std::vector<Use> uses_;
  std::vector<std::string> undirected_;
};

}  // namespace voxway
