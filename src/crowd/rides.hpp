// People on links. A lift takes a carful at a time. On any other link they are bodies in single file, and
// those who come the other way wait for their turn.
#pragma once

#include <span>
#include <vector>

#include "crowd/steering.hpp"
#include "crowd/wayfinder.hpp"

namespace voxway::crowd {

/// How many set off together, and how often.
int batch_of(const Boarding& ride);
double seconds_between_batches(const Boarding& ride, const Pedestrian& person);

/// Whether others have to keep off a rider; and off the place where their ride ends.
inline bool is_solid(const Riding& ride) { return ride.boarding.kind != LinkKind::lift; }
bool needs_landing(const Pedestrian& person);

/// Moves a rider on. True, with no move made, once they can step off.
bool ride_on(Pedestrian& person, const Moment& moment);

class Boarder {
 public:
  /// Starts the rides that can begin, first come first served.
  void board(std::span<Pedestrian> people, Wayfinder& wayfinder, const Moment& moment);

 private:
  struct Car {
    Point link;
    Point stop;
    double leaves_at;
    double free_at;
    int riders;
  };

  Car* seat_for(const Pedestrian& person, double time);
  /// Since when those who go the same way have had their turn, unless it is that of others.
  [[nodiscard]] std::optional<double> turn_for(const Pedestrian& person, double time) const;

  std::vector<Car> cars_;
  std::vector<const Pedestrian*> riders_;
  std::vector<Pedestrian*> queue_;
};

}  // namespace voxway::crowd
