// Counts the people who pass each door of a model.
#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "geometry/plan_index.hpp"
#include "voxway/evacuation.hpp"

namespace voxway::auditing {

/// A person counts once for each door, however often they are pushed back over it. The model must outlive it.
class DoorCounter {
 public:
  explicit DoorCounter(const Model& model);

  /// For a short move, along the model's own axes.
  void count(std::size_t person, Point from, Point to, double time);
  /// People arrive at an exit just before they would cross it.
  void count_arrival(std::size_t person, Point at, double time);

  /// Busiest first.
  [[nodiscard]] std::vector<DoorFlow> flows() const;

 private:
  void add(std::size_t person, std::uint32_t door, double time);

  const Model& model_;
  PlanIndex index_;
  std::vector<DoorFlow> flows_;
  std::set<std::pair<std::size_t, std::uint32_t>> passed_;  // Each person with a door.
};

}  // namespace voxway::auditing
