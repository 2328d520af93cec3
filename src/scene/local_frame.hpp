// Between a model's coordinates and those that a world works in.
#pragma once

#include "scene/scene.hpp"
#include "site/floor_at.hpp"
#include "voxway/route.hpp"

namespace voxway::scene {

/// Local coordinates have Y up, and their origin in the model, so that far coordinates lose nothing. A
/// miniature is enlarged in them, so that every tolerance and limit of the engine suits it.
struct LocalFrame {
  Up up = Up::y;
  Point origin = {};  ///< In the model's metres, with Y up. Enlarged, it is whole metres.
  double scale = 1;   ///< Local metres to one of the model's. A power of two, so that it rounds nothing.

  [[nodiscard]] double to_local(double length) const { return length * scale; }
  [[nodiscard]] double to_model(double length) const { return length * (1 / scale); }
  [[nodiscard]] Point to_local(Point point) const { return (site::upright(point, up) - origin) * scale; }
  [[nodiscard]] Point to_model(Point local) const { return direction_to_model(local * (1 / scale) + origin); }
  [[nodiscard]] Point direction_to_model(Point local) const { return site::along_model(local, up); }
  [[nodiscard]] Box to_local(const Zone& zone) const {
    return Box::none().with(to_local(zone.min)).with(to_local(zone.max));
  }
  [[nodiscard]] Box to_local(const Box& upright) const {
    return {(upright.min - origin) * scale, (upright.max - origin) * scale};
  }
  [[nodiscard]] Agent to_local(const Agent& agent) const { return scaled(agent, scale); }
  [[nodiscard]] Agent to_model(const Agent& agent) const { return scaled(agent, 1 / scale); }
  [[nodiscard]] RouteOptions to_local(RouteOptions options) const {
    options.agent = to_local(options.agent);
    options.snap *= scale;
    options.margin *= scale;
    if (options.body) options.body = {options.body->length * scale, options.body->width * scale};
    return options;
  }

 private:
  static Agent scaled(Agent agent, double by) {
    for (double* length : {&agent.radius, &agent.height, &agent.step, &agent.drop, &agent.climb, &agent.jump})
      *length *= by;
    return agent;
  }
};

}  // namespace voxway::scene
