// Reads the way from any place out of a flood, which has kept each label under the cell that it entered.
#include <algorithm>

#include "path/corridor_search.hpp"

namespace voxway {

Way CorridorSearch::way_by_lattice(const clearance::FloorPoint& location) const {
  thread_local std::vector<std::pair<double, std::uint32_t>> near;  // Each with the least that it may cost.
  near.clear();
  const double weight = weight_of(cell_at(location));
  mesh_->index().near({&location.at, 1}, mesh_->longest_arc(), [&](auto points) {
    for (const std::uint32_t point : points) {
      const double chord = distance(mesh_->points()[point].point(), location.point());
      if (chord <= mesh_->longest_arc())
        near.emplace_back(
            cost_of(point) + std::min(weight, weight_of(mesh_->points()[point].cells[0])) * chord, point);
    }
  });
  std::sort(near.begin(), near.end());
  Way way;
  for (const clearance::FloorPoint& source : sources_) {
    if (distance(source.point(), location.point()) > mesh_->longest_arc()) continue;
    if (const double cost = cost_of_arc(source, location); cost < way.cost) way = {cost, source.at, true};
  }
  for (const auto& [least, point] : near) {
    if (least >= way.cost - surface_tolerance) break;
    const clearance::FloorPoint& from = mesh_->points()[point].location;
    if (const double cost = cost_of(point) + cost_of_arc(from, location); cost < way.cost)
      way = {cost, from.at};
  }
  return way;
}

Way CorridorSearch::way_from(const clearance::FloorPoint& location, bool exact) const {
  constexpr double stride = 0.08;  // A walker would circle a bend that is nearer, so they aim at the next.
  Arrival best;
  const std::int32_t cell = cell_at(location);
  Way way = mesh_->has_lattice(location.triangle) ? way_by_lattice(location) : Way();
  const double longest = way.cost < infinity ? mesh_->longest_arc() : infinity;
  best.cost = way.cost;
  for (std::int32_t i = last_in_cell_[cell]; i >= 0; i = record_[i].next_rival) {
    const Label& label = record_[i];
    const std::int32_t bend = tree_.last_bend(label.funnel, location.at);
    double length = tree_[bend].cost + extras_[bend] + distance(tree_[bend].at, location.at);
    if (weight_of(cell) * length >= best.cost || distance(tree_[bend].at, location.at) > longest) continue;
    length += exact ? extra_from(bend, label.step, location, weight_of(cell)) : detour_at(bend, location.at);
    if (weight_of(cell) * length < best.cost) best = {weight_of(cell) * length, label.step, bend};
  }
  if (best.bend < 0) return way;
  for (std::int32_t bend = best.bend;;) {
    const FunnelTree::Node& node = tree_[bend];
    const Step& step = steps_[node.tag >> 1];
    if (node.parent < 0 && step.parent < 0) {
      if (step.edge == at_start) return {best.cost, node.at, true};
      return {best.cost, node.at, false, ~step.edge, std::int32_t(alightings_[~step.edge].second)};
    }
    if (exact || distance(node.at, location.at) >= stride) return {best.cost, node.at};
    bend = node.parent >= 0 ? node.parent : arrivals_[step.parent].bend;
  }
}

}  // namespace voxway
