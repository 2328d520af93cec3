#include "body/pose_search.hpp"

#include <algorithm>
#include <numbers>

#include "base/parallel.hpp"

namespace voxway::body {
namespace {

/// About 1 GB.
constexpr std::size_t most_body_nodes = 12'000'000;

}  // namespace

int PoseSearch::level_of(double room) const {
  int level = 0;
  while (level + 1 < body_levels && room >= lattice_.spacing() * (2 << level)) ++level;
  return level;
}

std::vector<bool>::reference PoseSearch::expanded(const Node& node, int level) {
  const PoseLattice::Spot& spot = lattice_.spot(node.spot);
  const auto [column, fresh] = columns_[level].find(spot.x >> level, spot.z >> level, spot.location.height(),
                                                    lattice_.clearance().profile().height / 2);
  const std::size_t count = lattice_.angles() >> level;
  if (fresh) expanded_[level].resize((column + 1) * count);
  return expanded_[level][column * count + (lattice_.wrapped(node.turn) >> level)];
}

void PoseSearch::offer(Node node) {
  // Poses with room come first, so that the fine steps near walls are only taken where they are needed.
  constexpr double cramped = 0.4;
  constexpr double thrift = 0.4;
  if (node.spot < 0 || expanded(node, 0)) return;
  node.room = float(lattice_.room_at(node.spot, node.turn));
  const int level = level_of(node.room);
  if (node.room < 2 * BodyMotion::least_room || (level > 0 && expanded(node, level))) {
    // So that its room is not measured again.
    expanded(node, 0) = true;
    return;
  }
  if (std::size_t(node.spot) >= rests_.size()) rests_.resize(2 * std::size_t(node.spot) + 1, -1);
  double& rest = rests_[node.spot];
  if (rest < 0) rest = guide_(lattice_.spot(node.spot).location);
  if (rest == infinity) return;
  open_.push({rest + thrift * node.cost - cramped * level, std::int32_t(nodes_.size())});
  nodes_.push_back(node);
}

void PoseSearch::seed(const clearance::FloorPoint& at, std::int32_t parent, std::int32_t ride, float cost) {
  const std::int32_t spot = lattice_.spot_near(at);
  for (int turn = 0; turn < lattice_.angles(); ++turn) offer({spot, turn, 0, cost, parent, ride});
}

/// A motion is only checked when its end is about to be expanded.
bool PoseSearch::settle(const Node& node) {
  if (expanded(node, level_of(node.room))) return false;
  if (node.parent >= 0 && node.ride < 0) {
    const Node& parent = nodes_[node.parent];
    const BodyPose from = pose_of(parent);
    const BodyPose to = pose_of(node);
    const double spare = parent.room + node.room - 2 * BodyMotion::least_room;
    if (bars_ && bars_(from.location.point(), to.location.point())) return false;
    if (spare < lattice_.motion().travel(from, to) && !lattice_.motion().can_move(from, to)) return false;
  }
  expanded(node, level_of(node.room)) = true;
  return true;
}

void PoseSearch::expand(std::int32_t index) {
  constexpr double turning_cost = 0.5;  // For each metre that a corner moves.
  const Node node = nodes_[index];
  const int step = 1 << level_of(node.room);
  const double stride = stride_of(node);
  for (const int sign : {-1, 1})
    offer({node.spot, node.turn + sign * step, 0, node.cost + float(turning_cost * stride), index, -1});
  for (int x = -step; x <= step; x += step) {
    for (int z = -step; z <= step; z += step) {
      if (x == 0 && z == 0) continue;
      offer({lattice_.neighbour(node.spot, x, z), node.turn, 0,
             node.cost + float(x == 0 || z == 0 ? stride : std::numbers::sqrt2 * stride), index, -1});
    }
  }
}

std::optional<std::int32_t> PoseSearch::next() {
  throw_if_cancelled();
  if (nodes_.size() > most_body_nodes)
    throw Error(
        "the search for this body ran out of memory before it found a way or ruled one out. Use a larger "
        "cell",
        Error::Code::too_large);
  while (!open_.empty()) {
    const std::int32_t index = open_.pop().second;
    if (!settle(nodes_[index])) continue;
    expand(index);
    return index;
  }
  return {};
}

}  // namespace voxway::body
