// An opening of an IMDF venue, and who may pass it which way.
#pragma once

#include <vector>

#include "io/map/area_index.hpp"
#include "io/map/features.hpp"
#include "site/building/exits.hpp"

namespace voxway {

class ImdfOpening {
 public:
  ImdfOpening(const Feature& feature, const Outline& line, double ordinal, double elevation);

  /// It is out of service.
  [[nodiscard]] bool is_shut() const;
  /// Notes a traversal from one unit to another. Without either, it runs both ways.
  void allow(const std::vector<Polygon>* from, const std::vector<Polygon>* to);

  [[nodiscard]] site::DoorUse use(const AreaIndex& indoors) const;
  /// Adds it to the site's doors, and to the plan as a gap, a wall or a one-way link.
  void add_to(LevelPlan& plan, Site& site) const;

  Door door;
  double ordinal;

 private:
  const Feature* feature_;
  bool leads_left_ = false;  // By the traversals that were noted.
  bool leads_right_ = false;
};

}  // namespace voxway
