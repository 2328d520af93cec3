#include "route/cost_field.hpp"

#include <utility>

#include "base/sort_by_key.hpp"
#include "route/wavefront.hpp"

namespace voxway::route {
namespace {

struct Recorder : Everywhere {
  std::vector<Label> labels;
  const Tolls* tolls = nullptr;

  using Everywhere::charge;
  void charge(Label& label, const Portal& portal) const {
    if (tolls != nullptr) label.tolls += float((*tolls)(portal.middle()));
  }

  bool visit(const Trace& /*trace*/, const Label& label) {
    labels.push_back(label);
    return true;
  }
};

}  // namespace

CostField::CostField(const Graph& graph, std::span<const Position> goals, bool stairs, const Tolls* tolls) {
  Recorder recorder;
  recorder.tolls = tolls;
  Wavefront<Metric::surface> wavefront;
  wavefront.run(graph, goals, {stairs, false, navmesh::Rides::Way::backward}, recorder);
  trace_ = std::move(wavefront.trace);
  labels_ = std::move(recorder.labels);
  first_label_ = sort_by_key(labels_, graph.nodes().size(),
                             [](const Label& label) { return std::size_t(label.polygon); });
}

double CostField::cost_from(const Position& position) const {
  const auto labels = labels_in(position.polygon);
  const auto refracted = [&](const Arrival& way) { return way.cost - trace_.saving(way, position.at); };
  const auto in_plan = [&](const Label& label) {
    return refracted(trace_.arrival<Metric::plan>(label, position.at));
  };
  const auto measured = [&](const Label& label) {
    return refracted(trace_.arrival<Metric::surface>(label, position.at));
  };
  // The cost in plan is a lower bound, so the best by that rules out most others.
  const Label* likeliest = nullptr;
  double least = infinity;
  for (const Label& label : labels) {
    if (const double cost = in_plan(label); cost < least) {
      least = cost;
      likeliest = &label;
    }
  }
  if (likeliest == nullptr) return infinity;
  double best = measured(*likeliest);
  for (std::size_t i = 0; i < labels.size() && best > least + surface_tolerance; ++i) {
    if (&labels[i] != likeliest && in_plan(labels[i]) < best) best = std::min(best, measured(labels[i]));
  }
  return best;
}

Way CostField::way_from(const Position& position) const {
  constexpr double stride = 0.08;  // A walker would circle a bend that is nearer, so they aim at the next.
  Arrival best;
  for (const Label& label : labels_in(position.polygon)) {
    if (const Arrival way = trace_.arrival<Metric::plan>(label, position.at); way.cost < best.cost)
      best = way;
  }
  for (std::int32_t bend = best.bend; bend >= 0;) {
    const FunnelTree::Bend& own = trace_.tree[bend];
    const Root* root = own.parent < 0 ? &trace_.root_at(bend) : nullptr;
    if (root != nullptr && root->kind == Root::Kind::source) return {best.cost, own.at, true};
    if (root != nullptr && root->kind == Root::Kind::stop)
      return {best.cost, own.at, false, root->number, root->by};
    if (distance(own.at, position.at) >= stride) return {best.cost, own.at};
    bend = root != nullptr ? root->came.bend : own.parent;
  }
  return {};
}

}  // namespace voxway::route
