// Rooms by place.
#pragma once

#include <cstdint>
#include <vector>

#include "site/building/segments.hpp"
#include "site/footprints.hpp"
#include "site/site_lookup.hpp"

namespace voxway::site {

/// Of the rooms that a model has now. It may gain places later, but must lose none.
class RoomIndex {
 public:
  explicit RoomIndex(const Model& model) : model_(model) {
    std::vector<Box> boxes;
    for (std::uint32_t i = 0; i < model.site.places.size(); ++i) {
      if (model.site.places[i].room.empty()) continue;
      boxes.push_back(box_of(model.site.places[i], model.up));
      rooms_.push_back(i);
    }
    index_ = index_of(boxes);
  }

  /// Calls `is_it(i)` with the index in Site::places of each room that holds a point, until it returns true.
  template <class Test>
  const Place* any_at(Point feet, Test is_it) const {
    for (const std::uint32_t i : index_.at(plan(upright(feet, model_.up)))) {
      const Place& room = model_.site.places[rooms_[i]];
      if (is_in_room(room, feet, model_.up) && is_it(rooms_[i])) return &room;
    }
    return nullptr;
  }

  /// Null if the point is in no room.
  [[nodiscard]] const Place* at(Point feet) const {
    return any_at(feet, [](std::size_t) { return true; });
  }

 private:
  const Model& model_;
  std::vector<std::uint32_t> rooms_;
  PlanIndex index_;
};

}  // namespace voxway::site
