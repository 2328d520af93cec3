// The doors and links at which people wait, and what that costs someone who chooses a way.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/pedestrian.hpp"

namespace voxway::crowd {

class Queues {
 public:
  /// Finds them from those who are held up, and counts all who are heading through them. Those with a long
  /// wait are made to look for another way.
  void count(std::span<Pedestrian> people, double time);

  [[nodiscard]] bool empty() const { return queues_.empty(); }
  /// The wait at the middle of a portal or at a stop, in metres of this person's walking.
  [[nodiscard]] double toll(Point at, const Pedestrian& person) const;

 private:
  struct Member {
    double away;
    std::uint32_t id;
    bool side;  // Of its portal.
  };
  struct Queue {
    Point at;
    Vec2 half;       // From there to an end of its portal. Zero at a stop.
    int batch;       // How many pass at once,
    double seconds;  // and how long they take.
    std::vector<Member> members = {};
    double blocked_for = 0;  // Seconds since anyone passed its portal.

    [[nodiscard]] bool side_of(const Pedestrian& person) const {
      return cross(half, person.at.at - plan(at)) > 0;
    }
  };

  void add(Queue queue);
  void add_bottleneck(const Pedestrian& person);
  /// Calls `visit(queue)` for each on so many metres of a person's way.
  template <class Visit>
  void for_each_ahead(const Pedestrian& person, double metres, Visit visit);
  static double toll(const Queue& queue, const Pedestrian& person);

  std::vector<Queue> queues_;
  BoxTree boxes_;
  double counted_at_ = 0;
};

}  // namespace voxway::crowd
