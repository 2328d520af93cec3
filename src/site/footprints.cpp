#include "site/footprints.hpp"

#include "site/floor_at.hpp"

namespace voxway::site {

Box box_of(const Place& room, Up up) {
  Box box = Box::none();
  for (const auto& corners : room.room) {
    for (const Point corner : corners) box = box.with(upright(corner, up));
  }
  return box;
}

std::vector<Box> footprints(const Model& model, double margin) {
  std::vector<Box> boxes;
  const auto add = [&](const Box& part) {
    Box box = part.grown({margin, infinity, margin});
    // It grows with each that it takes in, and may then reach one that was passed.
    for (std::size_t i = 0; i < boxes.size();) {
      if (!boxes[i++].overlaps(box)) continue;
      box = box.joined(boxes[i - 1]);
      boxes[i - 1] = boxes.back();
      boxes.pop_back();
      i = 0;
    }
    boxes.push_back(box);
  };
  for (const Place& place : model.site.places) {
    if (!place.room.empty()) add(box_of(place, model.up));
  }
  for (const Door& door : model.site.doors) add(Box::none().with(upright(door.at, model.up)));
  return boxes;
}

}  // namespace voxway::site
