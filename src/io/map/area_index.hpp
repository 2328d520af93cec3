// Polygons by place.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/ranges.hpp"
#include "io/map/venue_level.hpp"
#include "site/building/segments.hpp"

namespace voxway {

class AreaIndex {
 public:
  explicit AreaIndex(std::vector<Polygon> areas) : areas_(std::move(areas)) {
    std::vector<Box> boxes(areas_.size(), Box::none());
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      for (const Vec2 corner : areas_[i][0]) boxes[i] = boxes[i].with({corner.x, 0, corner.z});
    }
    index_ = site::index_of(boxes);
  }

  [[nodiscard]] bool holds(Vec2 at) const {
    return ranges::any_of(index_.at(at), [&](std::uint32_t i) { return contains(areas_[i], at); });
  }

 private:
  std::vector<Polygon> areas_;
  PlanIndex index_;
};

}  // namespace voxway
