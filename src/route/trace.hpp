// The ways that a search has taken, from which costs and journeys are read.
#pragma once

#include <cstdint>
#include <vector>

#include "route/funnel.hpp"
#include "route/journey.hpp"

namespace voxway::route {

/// How the length of a line is found.
enum class Metric {
  /// In plan, with a toll for each metre that no line through the same portals could help climbing.
  plan,
  /// Over the floor's slopes and steps, which takes several times as long.
  surface
};

/// The ways into a polygon through one chain of portals of one price.
struct Label {
  Funnel funnel;
  std::int32_t step;
  std::int32_t polygon;
  float tolls = 0;   ///< Paid since the funnel's root. The costs of its bends leave them out.
  float height = 0;  ///< That it has had to reach.
};

/// A way to a point of a label's polygon.
struct Arrival {
  double cost = infinity;
  std::int32_t step = -1;
  std::int32_t bend = -1;
  float height = 0;
};

/// Where a funnel begins.
struct Root {
  enum class Kind : std::uint8_t { source, stop, border };

  Kind kind;
  std::int32_t polygon;
  std::int32_t number;   ///< Of the source, the stop alighted at, or the Steiner point.
  Arrival came = {};     ///< At that point, or at the stop boarded at.
  std::int32_t by = -1;  ///< The portal, or that stop.
};

class Trace {
 public:
  /// One link in the chain that leads back to a root.
  struct Step {
    std::int32_t parent;  ///< -1 at a root.
    std::int32_t portal;  ///< There, its number among the roots.
    std::int32_t passed;  ///< The portals of its leg so far.
  };

  FunnelTree tree;

  void reset(const Graph& graph);
  [[nodiscard]] const Graph& graph() const { return *graph_; }
  [[nodiscard]] const Node& node(std::int32_t polygon) const { return nodes_[polygon]; }
  [[nodiscard]] const Portal& portal(std::int32_t number) const { return portals_[number]; }
  [[nodiscard]] const Step& step(std::int32_t number) const { return steps_[number]; }
  /// Of a bend that has no parent.
  [[nodiscard]] const Root& root_at(std::int32_t bend) const {
    return roots_[steps_[tree[bend].step].portal];
  }

  template <Metric metric>
  Label begin(const Root& root, Vec2 at, double cost, float height) {
    const auto step = steps_.size();
    const std::int32_t passed = root.kind == Root::Kind::border ? steps_[root.came.step].passed + 1 : 0;
    steps_.add() = {-1, std::int32_t(roots_.size()), passed};
    roots_.push_back(root);
    if constexpr (metric == Metric::surface) note_relief(root.polygon, root.polygon);
    // A funnel has no inside if its apex is on its first portal.
    const Vec2 inward = graph_->navmesh().polygons()[root.polygon].centre - at;
    return {tree.start(at + inward * 1e-9, cost, step), step, root.polygon, 0, height};
  }

  /// Takes a label through a portal of its polygon.
  template <Metric metric>
  void pass(Label& label, std::int32_t number) {
    const Portal& portal = portals_[number];
    const Node& node = nodes_[label.polygon];
    const auto step = steps_.size();
    tree.pass(label.funnel, portal, step,
              [&](std::int32_t bend, Vec2 to) { return node.weight * length<metric>(label.step, bend, to); });
    steps_.add() = {label.step, number, steps_[label.step].passed + 1};
    if constexpr (metric == Metric::surface) {
      note_relief(label.polygon, portal.to);
    } else {
      const float height = std::min(std::max(label.height, portal.low), portal.high);
      label.tolls += node.climb * std::abs(height - label.height);
      label.height = height;
    }
    label.step = step;
    label.polygon = portal.to;
  }

  template <Metric metric>
  [[nodiscard]] Arrival arrival(const Label& label, Vec2 to) const {
    const std::int32_t bend = tree.last_bend(label.funnel, to);
    const double rest = nodes_[label.polygon].weight * length<metric>(label.step, bend, to);
    return {tree[bend].cost + label.tolls + rest, label.step, bend, label.height};
  }
  /// The same for a point whose height is known.
  template <Metric metric>
  [[nodiscard]] Arrival arrival(const Label& label, const Position& to) const {
    Arrival way = arrival<metric>(label, to.at);
    if constexpr (metric == Metric::plan)
      way.cost += nodes_[label.polygon].climb * std::abs(to.height - label.height);
    return way;
  }
  /// What a way would save if its last straight began at the best place on a border, and not at the Steiner
  /// point there.
  [[nodiscard]] double saving(const Arrival& way, Vec2 to) const;

  /// All of the way from a source. Its first position is left to the caller. Returns the source's number.
  std::int32_t unfold(Arrival way, const Position& to, Journey& journey) const;

 private:
  template <Metric metric>
  [[nodiscard]] double length(std::int32_t step, std::int32_t bend, Vec2 to) const {
    const double in_plan = distance(tree[bend].at, to);
    if constexpr (metric == Metric::plan) return in_plan;
    return last_relief_[step] < tree[bend].step ? in_plan : in_plan + relief(step, bend, to);
  }
  [[nodiscard]] double relief(std::int32_t step, std::int32_t bend, Vec2 to) const;
  void note_relief(std::int32_t from, std::int32_t to);
  [[nodiscard]] std::int32_t polygon_of(std::int32_t step) const;

  const Graph* graph_ = nullptr;
  const Node* nodes_ = nullptr;  // The graph's, like the next.
  const Portal* portals_ = nullptr;
  ScratchList<Step> steps_;
  std::vector<Root> roots_;
  std::vector<std::int32_t> last_relief_;  // For each step, the last one so far that was not level, or -1.
};

}  // namespace voxway::route
