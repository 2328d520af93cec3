// Answers one walking query, in local coordinates: snap, search, pull taut, measure.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "path/corridor.hpp"
#include "path/steiner_graph.hpp"
#include "scene/zones.hpp"
#include "voxway/route.hpp"

namespace voxway {

/// What a query needs of a world. The parts that are costly to make are asked for only when needed.
class WalkingWorld {
 public:
  [[nodiscard]] virtual const Network& network() const = 0;
  [[nodiscard]] virtual const Source& source() const = 0;
  [[nodiscard]] virtual std::span<const CostZone> zones() const = 0;
  [[nodiscard]] virtual const Stations& stations() const = 0;
  [[nodiscard]] virtual Why explain(const Spot& from, std::span<const Spot> goals,
                                    const Agent& agent) const = 0;

 protected:
  ~WalkingWorld() = default;
};

class Walker {
 public:
  Walker(const WalkingWorld& world, const RouteOptions& options)
      : world_(world),
        network_(world.network()),
        ground_(network_.ground()),
        options_(options),
        rides_{options.agent.stairs} {}

  /// The cheapest route to any of the goals, without directions.
  [[nodiscard]] Route route(const Place& from, std::span<const Place> goals) const;
  /// Where the agent stands for an end. In a room that is in several parts, that is in the largest.
  [[nodiscard]] std::optional<Spot> stand(const Place& end) const;
  [[nodiscard]] std::optional<Spot> random_spot(const Place& from, std::uint64_t seed) const;
  /// Whether the agent can follow these points in straight lines, each within `off_floor` of the floor.
  [[nodiscard]] bool can_walk(std::span<const Point> points, double off_floor, double tolerance) const;

 private:
  [[nodiscard]] std::optional<Spot> first_choice(const Place& end) const;
  [[nodiscard]] std::vector<Spot> all_choices(const Place& end) const;
  [[nodiscard]] Route route_between_parts(const Place& from, std::span<const Place> goals) const;
  [[nodiscard]] Route out_of_reach(const Place& from, std::span<const Place> goals) const;
  [[nodiscard]] Route connect(const Spot& from, std::span<const Spot> goals) const;
  [[nodiscard]] Route shortest(const Spot& from, std::span<const Spot> goals, double limit) const;
  [[nodiscard]] Spot step_out(const Spot& end) const;
  [[nodiscard]] Route lay(const Spot& from, const Journey& journey, const Spot& to) const;

  const WalkingWorld& world_;
  const Network& network_;
  const Ground& ground_;
  const RouteOptions& options_;
  Network::Rides rides_;
};

}  // namespace voxway
