// Puts the samples of a field on its lattice, and finds the connected components of the cut-off floor by
// flood fill.
#include "io/route/field_layers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "geometry/vector.hpp"
#include "io/fail.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

using CutOff = FieldReport::CutOff;

constexpr double most_cells = 1 << 28;

// A sample on the field's lattice.
struct Node {
  long row;
  long column;
  double height;
  const Field::Sample* sample;
};

std::vector<Node> nodes_of(const Field& field, Up up) {
  const Point corner = field_origin(field, up);
  std::vector<Node> nodes;
  nodes.reserve(field.samples.size());
  for (const Field::Sample& sample : field.samples) {
    const Point offset = site::upright(sample.at - corner, up);
    nodes.push_back({std::lround(std::abs(offset.z) / field.spacing), std::lround(offset.x / field.spacing),
                     offset.y, &sample});
  }
  return nodes;
}

bool is_before(const Node& a, const Node& b) {
  return std::tie(a.row, a.column, a.height) < std::tie(b.row, b.column, b.height);
}

// Flood fill: takes the nodes connected to `seed` out of the sorted `nodes`, by clearing their samples.
CutOff take_piece(std::vector<Node>& nodes, Node& seed, double spacing) {
  const double step = 0.25 + spacing;  // A stair's riser, or a slope of 45 degrees.
  const Field::Sample* most_open = seed.sample;
  double area = 0;
  std::vector<Node> open{seed};
  for (seed.sample = nullptr; !open.empty(); area += spacing * spacing) {
    const Node node = open.back();
    open.pop_back();
    if (node.sample->clearance > most_open->clearance) most_open = node.sample;
    for (const auto& [down, across] : {std::pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
      const Node lowest_beside{node.row + down, node.column + across, node.height - step, nullptr};
      const Node highest_beside{node.row + down, node.column + across, node.height + step, nullptr};
      auto other = std::lower_bound(nodes.begin(), nodes.end(), lowest_beside, is_before);
      for (; other != nodes.end() && !is_before(highest_beside, *other); ++other) {
        if (other->sample != nullptr) open.push_back(*other);
        other->sample = nullptr;
      }
    }
  }
  return {most_open->at, {}, area};
}

}  // namespace

std::vector<Floor> storeys_of(const World& world, const Agent& agent) {
  std::vector<Floor> floors = world.info(agent).floors;
  if (floors.empty()) floors.emplace_back();
  return floors;
}

Point field_origin(const Field& field, Up up) {
  Point corner = field.samples.empty() ? Point{} : field.samples.front().at;
  for (const Field::Sample& sample : field.samples) corner = lowest(corner, sample.at);
  (up == Up::y ? corner.y : corner.z) = 0;
  return corner;
}

Grid3D<float> field_layers(const Field& field, const std::vector<Floor>& floors, Up up) {
  std::vector<Node> nodes = nodes_of(field, up);
  long rows = 1;
  long columns = 1;
  for (const Node& node : nodes) {
    rows = std::max(rows, node.row + 1);
    columns = std::max(columns, node.column + 1);
  }
  if (1.0 * rows * columns * floors.size() > most_cells)
    fail("an array of {} x {} x {} costs is too large. Use a larger --spacing.", floors.size(), rows,
         columns);

  // The sample that matters most is written last.
  const auto rank = [&](const Node& node) {
    return std::pair(std::isinf(node.sample->cost),
                     std::abs(node.height - floors[site::floor_at(floors, node.height)].elevation));
  };
  std::stable_sort(nodes.begin(), nodes.end(),
                   [&](const Node& a, const Node& b) { return rank(a) > rank(b); });
  Grid3D<float> costs({static_cast<int>(columns), static_cast<int>(rows), static_cast<int>(floors.size())},
                      std::numeric_limits<float>::quiet_NaN());
  for (const Node& node : nodes) {
    const Cell cell{static_cast<int>(node.column), static_cast<int>(node.row),
                    static_cast<int>(site::floor_at(floors, node.height))};
    costs[cell] = static_cast<float>(node.sample->cost);
  }
  return costs;
}

std::vector<CutOff> cut_off_floor(const Field& field, Up up) {
  std::vector<Node> nodes = nodes_of(field, up);
  std::erase_if(nodes, [](const Node& node) { return std::isfinite(node.sample->cost); });
  std::sort(nodes.begin(), nodes.end(), is_before);
  std::vector<CutOff> pieces;
  for (Node& node : nodes)
    if (node.sample != nullptr) pieces.push_back(take_piece(nodes, node, field.spacing));
  std::stable_sort(pieces.begin(), pieces.end(),
                   [](const CutOff& a, const CutOff& b) { return a.area > b.area; });
  return pieces;
}

std::optional<Field::Sample> farthest_sample(const Field& field) {
  std::optional<Field::Sample> farthest;
  for (const Field::Sample& sample : field.samples)
    if (std::isfinite(sample.cost) && (!farthest || sample.cost > farthest->cost)) farthest = sample;
  return farthest;
}

}  // namespace voxway
