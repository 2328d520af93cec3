#include "route/trace.hpp"

#include <algorithm>

#include "base/compiler.hpp"
#include "base/grow.hpp"
#include "route/snell.hpp"

namespace voxway::route {

void Trace::reset(const Graph& graph) {
  graph_ = &graph;
  nodes_ = graph.nodes().data();
  portals_ = graph.portals().data();
  tree.clear();
  steps_.clear();
  roots_.clear();
  last_relief_.clear();
}

std::int32_t Trace::polygon_of(std::int32_t step) const {
  const Step& own = steps_[step];
  return own.parent < 0 ? roots_[own.portal].polygon : portals_[own.portal].to;
}

/// For the step that was just added.
void Trace::note_relief(std::int32_t from, std::int32_t to) {
  const auto polygons = graph_->navmesh().polygons();
  const float rise =
      std::max(polygons[to].high, polygons[from].high) - std::min(polygons[to].low, polygons[from].low);
  const std::int32_t parent = steps_.back().parent;
  last_relief_.push_back(rise > surface_tolerance ? std::int32_t(last_relief_.size())
                         : parent < 0             ? -1
                                                  : last_relief_[parent]);
}

double Trace::relief(std::int32_t step, std::int32_t bend, Vec2 to) const {
  // From the far end, as the steps lead back.
  const auto heights_in = [&](std::int32_t one) -> const navmesh::HeightTree& {
    return graph_->navmesh().polygons()[polygon_of(one)].detail->heights;
  };
  const Vec2 from = tree[bend].at;
  navmesh::Relief relief(to, from, heights_in(step).plane_at(to), graph_->navmesh().gait().stride);
  double reached = 0;
  for (; step > tree[bend].step; step = steps_[step].parent) {
    const Portal& back = portals_[portals_[steps_[step].portal].twin];
    const double share = back.crossing(to, from - to, reached);
    if (share > reached) relief.cross(heights_in(step), {reached, share});
    reached = share;
  }
  relief.cross(heights_in(step), {reached, 1});
  return relief.total();
}

double Trace::saving(const Arrival& way, Vec2 to) const {
  if (tree[way.bend].parent >= 0) return 0;
  const Root& root = root_at(way.bend);
  if (root.kind != Root::Kind::border) return 0;
  const SteinerPoint& point = graph_->points()[root.number];
  const Vec2 from = tree[root.came.bend].at;
  const double before = nodes_[polygon_of(root.came.step)].weight;
  const double after = nodes_[root.polygon].weight;
  const auto cost_by = [&](Vec2 at) { return before * distance(from, at) + after * distance(at, to); };
  const double share = refraction(point.at, point.spacing, {from, before}, {to, after});
  return std::max(
      cost_by(tree[way.bend].at) -
          cost_by(point.at + point.spacing * std::clamp(share, point.shares.low, point.shares.high)),
      0.0);
}

VOXWAY_FLATTEN std::int32_t Trace::unfold(Arrival way, const Position& to, Journey& journey) const {
  const auto stops = graph_->links().stops();
  journey.clear();
  journey.cost = way.cost;
  // It is gathered backward.
  const auto end_leg_at = [&](const Position& end) {
    Leg& leg = journey.add_leg();
    leg.to = end;
    grow(leg.portals, steps_[way.step].passed);
    leg.waypoints.push_back({end.at, steps_[way.step].passed});
    return &leg;
  };
  for (Leg* leg = end_leg_at(to);;) {
    std::int32_t passed = steps_[way.step].passed;
    for (const Step* step = &steps_[way.step]; step->parent >= 0; step = &steps_[step->parent])
      leg->portals[--passed] = step->portal;
    std::int32_t bend = way.bend;
    for (; tree[bend].parent >= 0; bend = tree[bend].parent)
      leg->waypoints.push_back({tree[bend].at, steps_[tree[bend].step].passed - 1});
    const Root& root = root_at(bend);
    way = root.came;
    if (root.kind == Root::Kind::border) {
      leg->portals[--passed] = root.by;
      leg->waypoints.push_back({tree[bend].at, passed});
      continue;
    }
    std::reverse(leg->waypoints.begin(), leg->waypoints.end());
    if (root.kind == Root::Kind::source) {
      std::reverse(journey.legs().begin(), journey.legs().end());
      return root.number;
    }
    leg->from = stops[root.number].position;
    leg = end_leg_at(stops[root.by].position);
    leg->boards = root.by;
    leg->alights = root.number;
  }
}

}  // namespace voxway::route
