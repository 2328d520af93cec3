// A crowd through time: who enters, walks, rides and arrives.
#pragma once

#include <cstdint>
#include <vector>

#include "crowd/rides.hpp"

namespace voxway::crowd {

class Simulation {
 public:
  /// By rising id. Those who are gone stay until the next `advance`.
  std::vector<Pedestrian> people;
  Wayfinder wayfinder;

  [[nodiscard]] double time() const { return moment_.time; }
  void advance(double seconds);

 private:
  void measure();
  void step();
  void see_bodies();
  void see(std::uint32_t index);
  void enter(std::uint32_t index);
  void attend(std::uint32_t index);
  void move(Pedestrian& person) const;
  void separate();

  Moment moment_;
  Boarder boarder_;
};

}  // namespace voxway::crowd
