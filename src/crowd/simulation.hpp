// A crowd through time: who enters, walks, rides and arrives.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "crowd/steering.hpp"

namespace voxway::crowd {

class Simulation {
 public:
  /// Lengths are `scale` times those of the model.
  explicit Simulation(double scale) : scale_(scale) {}

  std::vector<Pedestrian> people;

  [[nodiscard]] double time() const { return moment_.time; }
  void advance(double seconds);
  /// On the floor, or on a ride.
  [[nodiscard]] Point position_of(const Pedestrian& person) const;

 private:
  /// The car of a lift.
  struct Car {
    double free_at = 0;
    double leaves_at = 0;  // While its doors are open.
    Point stop;
    int riders = 0;
  };

  void step();
  void add_body(std::uint32_t id);
  [[nodiscard]] bool has_room(const Pedestrian& person, const navmesh::Position& at) const;
  void enter(std::uint32_t id);
  void alight(std::uint32_t id);
  void decide(Pedestrian& person) const;
  void board();
  /// When a ride would begin, if there is room on it.
  std::optional<double> take_seat(const Link& link, std::uint32_t number, Point from, double seconds);

  double scale_;
  Moment moment_;
  BodyHash bodies_;
  std::map<std::uint32_t, Car> cars_;  // By link, like the next.
  std::map<std::uint32_t, int> riders_;
};

}  // namespace voxway::crowd
