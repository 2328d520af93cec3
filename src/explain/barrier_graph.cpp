#include "explain/barrier_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "base/parallel.hpp"
#include "base/sort_by_key.hpp"
#include "navmesh/location.hpp"

namespace voxway {
namespace {

/// The ratio given to a low step onto a narrow ledge. The true rise is measured only if it is reported.
constexpr float ledge_ratio = 1.5F;

/// A cell of a barrier tile, with its node in the graph.
struct BarrierNode {
  const BarrierCell* cell;
  std::optional<Location> location;  // If it is on the agent's floor.
  std::uint32_t node;
  Barrier barrier;
};

Barrier worse(const Barrier& a, const Barrier& b) { return b.ratio > a.ratio ? b : a; }

Barrier judge(const BarrierCell& cell, const Scene& scene, const Profile& profile) {
  if (norm(cell.gradient) > profile.gradient()) {
    const double degrees = std::atan(norm(cell.gradient)) * (180 / std::numbers::pi);
    return {float(degrees / std::max(profile.slope, 0.1)), Why::Kind::too_steep, degrees, cell.centre,
            cell.floor};
  }
  if (scene.is_closed(cell.floor)) return {1, Why::Kind::closed, 0, cell.centre, cell.floor};
  for (std::size_t i = 0; i < scene.closed().size(); ++i) {
    if (scene.closed()[i].holds(cell.centre)) return {1, Why::Kind::closed, double(i), cell.centre};
  }
  return {};
}

Barrier judge(const Crossing& crossing, const BarrierNode& a, const BarrierNode& b, const Profile& profile) {
  Barrier barrier = {.at = crossing.at};
  const double most = profile.step + 2 * height_tolerance;
  if (crossing.step > most) {
    barrier = Barrier::step(crossing.step, profile, crossing.at, crossing.step_cause);
  }
  if (crossing.headroom < profile.height - height_tolerance) {
    barrier = worse(barrier, Barrier::gap(crossing.headroom, profile, crossing.at, crossing.headroom_cause));
  }
  for (Barrier own : {a.barrier, b.barrier}) {
    own.at = crossing.at;
    barrier = worse(barrier, own);
  }
  if (barrier.ratio == 0 && crossing.step > 4 * height_tolerance && !(a.location && b.location)) {
    barrier = {ledge_ratio, Why::Kind::step_too_high, crossing.step, crossing.at, crossing.step_cause, true};
  }
  return barrier;
}

/// The node at which a way leaves a place: on the agent's floor, the triangle beside the crossing.
std::uint32_t node_at(const NavMesh& navmesh, const BarrierNode& place, const Crossing& crossing) {
  if (!place.location) return place.node;
  constexpr double most_inside = 0.1;  // Metres. A cell of a large tile may be kilometres long.
  const Vec2 inward = place.location->at - plan(crossing.at);
  const Vec2 beside = plan(crossing.at) + inward * std::min(0.01, most_inside / norm(inward));
  std::int32_t triangle = walk(navmesh, place.location->triangle, place.location->at, beside).triangle;
  // The mouth of a notch that is shallower than a cell is no passage, so the way starts outside it.
  const auto& edges = navmesh.half_edges();
  float widest = 0;
  for (std::int32_t left = -1; left != triangle;) {
    left = triangle;
    for (std::int32_t edge = 3 * left; edge < 3 * left + 3; ++edge) {
      const HalfEdge& portal = edges[edge];
      if (portal.twin < 0 || portal.width <= widest ||
          distance(beside, nearest_on_segment(beside, portal.from, edges[portal.twin].from)) > navmesh.cell())
        continue;
      widest = portal.width;
      triangle = portal.twin / 3;
    }
  }
  return triangle;
}

/// The cell in the next tile that a crossing on a border leads to.
std::optional<std::uint32_t> cell_beyond(const Crossing& crossing, std::span<const BarrierNode> places,
                                         std::span<const Crossing* const> others) {
  constexpr double same_height = 0.05;
  const double along = crossing.seam % 2 == 0 ? crossing.at.x : crossing.at.z;
  std::optional<std::uint32_t> best;
  double least = infinity;
  for (const Crossing* other : others) {
    if (other->seam != (crossing.seam + 2) % 4 || along < other->stretch.low || along > other->stretch.high)
      continue;
    const Vec2 gradient = places[other->cells[0]].cell->gradient;
    const double height = other->heights[0] + dot(gradient, plan(crossing.at - other->at));
    const double off = std::abs(height - crossing.heights[1]);
    if (off < least && off < same_height + distance(plan(other->at), plan(crossing.at))) {
      least = off;
      best = other->cells[0];
    }
  }
  return best;
}

}  // namespace

BarrierGraph::BarrierGraph(const Scene& scene, const NavMesh& navmesh, Tiles known) {
  const std::vector<TileKey> keys = scene.keys();
  for (const TileKey key : keys) tiles_[key] = std::move(known[key]);
  std::vector<std::vector<BarrierNode>> places(keys.size());
  std::vector<std::vector<const Crossing*>> on_borders(keys.size());
  parallel_for(keys.size(), [&](std::size_t i) {
    auto& tile = tiles_.find(keys[i])->second;
    if (!tile)
      tile = std::make_shared<const BarrierTile>(bake_barrier_tile(scene, keys[i], navmesh.profile()));
    for (const BarrierCell& cell : tile->cells) {
      const auto location = find_location(navmesh, cell.centre, 0.01);
      places[i].push_back({&cell, location, 0, location ? Barrier{} : judge(cell, scene, navmesh.profile())});
    }
    for (const Crossing& crossing : tile->crossings) {
      if (crossing.seam >= 0) on_borders[i].push_back(&crossing);
    }
  });
  auto nodes = std::uint32_t(navmesh.triangle_count());
  for (auto& tile : places) {
    for (BarrierNode& place : tile) place.node = place.location ? 0 : nodes++;
  }

  Exits exits;
  const auto beyond = tiles_beyond(keys);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    for (const Crossing& crossing : tiles_[keys[i]]->crossings) {
      const BarrierNode* far = crossing.seam < 0 ? &places[i][crossing.cells[1]] : nullptr;
      if (const std::int32_t k = crossing.seam < 0 ? -1 : beyond[i][crossing.seam]; k >= 0) {
        if (const auto cell = cell_beyond(crossing, places[k], on_borders[k])) far = &places[k][*cell];
      }
      if (far == nullptr) continue;
      const BarrierNode& near = places[i][crossing.cells[0]];
      const Barrier barrier = judge(crossing, near, *far, navmesh.profile());
      if (barrier.ratio == 0 && near.location && far->location) continue;
      add_both_ways(exits, node_at(navmesh, near, crossing), node_at(navmesh, *far, crossing), barrier);
    }
  }
  nodes_.resize(navmesh.triangle_count());
  std::iota(nodes_.begin(), nodes_.end(), 0);
  triangles_.assign(nodes_.begin(), nodes_.end());
  triangles_.resize(nodes, -1);
  index(std::move(exits));
}

void BarrierGraph::add_both_ways(Exits& exits, std::uint32_t a, std::uint32_t b, const Barrier& barrier) {
  const auto number = first_barrier_ + std::uint32_t(barriers_.size());
  exits.push_back({a, {b, barrier.ratio, number}});
  exits.push_back({b, {a, barrier.ratio, number}});
  barriers_.push_back(barrier);
}

void BarrierGraph::index(Exits exits) {
  starts_ = sort_by_key(exits, node_count(), [](const auto& exit) { return exit.first; });
  ways_.reserve(exits.size());
  for (const auto& exit : exits) ways_.push_back(exit.second);
  const auto milder = [](const Way& a, const Way& b) { return a.ratio < b.ratio; };
  for (std::size_t node = 0; node < node_count(); ++node) {
    const auto first = ways_.begin() + starts_[node];
    const auto last = ways_.begin() + starts_[node + 1];
    if (!std::is_sorted(first, last, milder)) std::stable_sort(first, last, milder);
  }
}

}  // namespace voxway
