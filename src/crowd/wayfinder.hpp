// Finds and mends people's corridors.
#pragma once

#include <span>

#include "crowd/queues.hpp"
#include "route/refract.hpp"

namespace voxway::crowd {

/// It holds the scratch memory of a search.
class Wayfinder {
 public:
  Queues queues;

  /// Gives someone a new corridor: out of a closed zone, back to their post, or to their goals. That decides
  /// whether they are cut off.
  void search(Pedestrian& person, double time);
  /// Leads someone who has lost sight of their corridor back to it.
  void mend(Pedestrian& person, double time);
  /// For someone whose goals are new.
  void redirect(Pedestrian& person, double time);

 private:
  bool find(const Pedestrian& person, std::span<const Position> goals);
  bool find_goal(Pedestrian& person);

  route::Search<route::Metric::plan> search_;
  route::Refractor refractor_;
  route::Journey journey_;
};

}  // namespace voxway::crowd
