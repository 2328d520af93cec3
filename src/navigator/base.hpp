// What all the navigators of one agent share: the floor that a world was made with, and the bounds on its
// costs.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "navigator/rules.hpp"
#include "route/landmarks.hpp"

namespace voxway {

/// How far a stop may be from where the agent stands to board.
inline constexpr double stop_reach = 1;

/// The options that a navigator is made for, in local metres, and what their patterns match.
struct Recipe {
  RouteOptions options;
  Rules rules;

  [[nodiscard]] bool serves(const RouteOptions& other) const {
    const auto fields = [](const RouteOptions& one) {
      const Agent& agent = one.agent;
      return std::tie(agent.radius, agent.height, agent.step, agent.slope, agent.drop, agent.climb,
                      agent.jump, one.slope_cost, one.cost, one.avoid);
    };
    return fields(options) == fields(other);
  }

  /// In local metres, at the rules' price. It is open even if they close it.
  [[nodiscard]] navmesh::Links::Entry entry_for(Link link, const scene::LocalFrame& frame) const;
  [[nodiscard]] navmesh::Links::Entry entry_for(const navmesh::Leap& leap) const;
  /// Whether the agent fits through the door, if any, that a link's stop is in front of.
  [[nodiscard]] bool fits_door_at(Point stop, const Source& source) const;
  [[nodiscard]] bool closes(const Link& link) const {
    return rules.factor_of(link.name, link.kind) == infinity;
  }
};

/// Immutable but for what it remembers of its own answers.
struct Base {
  using Snap = std::function<std::optional<navmesh::Position>(Point)>;

  /// The graph has the links of the model, with their indices for numbers, and then the part's leaps.
  Base(std::shared_ptr<const Part> floor, const Source& source, const Recipe& recipe, const Snap& snap_stop);

  std::shared_ptr<const Part> part;
  route::Graph graph;
  Lazy<route::Landmarks> landmarks;
  mutable std::vector<std::atomic<float>> least_widths;  ///< In each polygon, or 0.
  enum class Inside : std::uint8_t { unknown, open, pocket };
  mutable std::vector<std::atomic<Inside>> insides;
};

}  // namespace voxway
