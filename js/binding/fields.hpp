// The setters and getters that js/src names for the fields of a world's calls.
#pragma once

#include <optional>
#include <string>

#include "primitives.hpp"

namespace voxway::wire {

inline void set_step_free(Agent& agent, std::optional<bool> wanted) {
  if (!wanted) return;
  const Agent like = *wanted ? step_free : Agent{};
  agent.step = like.step;
  agent.slope = like.slope;
  agent.stairs = like.stairs;
}

template <class T>
const T* unless_empty(const T& values) {
  return values.empty() ? nullptr : &values;
}

inline const auto* some_headings(const Route& route) { return unless_empty(route.headings); }
inline const auto* some_stops(const Route& route) { return unless_empty(route.stops); }

const std::string* named_object(const auto& holder) { return unless_empty(holder.object); }

}  // namespace voxway::wire
