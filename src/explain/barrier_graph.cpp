#include "explain/barrier_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "base/parallel.hpp"
#include "base/sort_by_key.hpp"
#include "base/sort_stably.hpp"
#include "clearance/floor_point.hpp"

namespace voxway::explain {
namespace {

/// The ratio given to a low step onto a narrow ledge. The true rise is measured only if it is reported.
constexpr float ledge_ratio = 1.5F;
/// A cell is on the agent's floor if their heights differ by no more than this.
constexpr double same_floor = 0.01;

Barrier worse(const Barrier& a, const Barrier& b) { return b.ratio > a.ratio ? b : a; }

Barrier judge(const BarrierCell& cell, const scene::Scene& scene, const clearance::Profile& profile) {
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

/// `cells` is the worse of the two cells' own barriers, and `on_floor` says that both are the agent's floor.
Barrier judge(const Crossing& crossing, const Barrier& cells, bool on_floor,
              const clearance::Profile& profile) {
  Barrier barrier = {.at = crossing.at};
  const double most = profile.step + 2 * height_tolerance;
  if (crossing.step > most) {
    barrier = Barrier::step(crossing.step, profile, crossing.at, crossing.step_cause);
  }
  if (crossing.headroom < profile.height - height_tolerance) {
    barrier = worse(barrier, Barrier::gap(crossing.headroom, profile, crossing.at, crossing.headroom_cause));
  }
  barrier = worse(barrier, cells);
  barrier.at = crossing.at;
  if (barrier.ratio == 0 && crossing.step > 4 * height_tolerance && !on_floor) {
    barrier = {ledge_ratio, Why::Kind::step_too_high, crossing.step, crossing.at, crossing.step_cause, true};
  }
  return barrier;
}

/// The triangle beside a crossing, on the way to it from a place.
std::int32_t triangle_at(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& place,
                         const Crossing& crossing) {
  constexpr double most_inside = 0.1;  // Metres. A cell of a large tile may be kilometres long.
  const Vec2 inward = place.at - plan(crossing.at);
  const Vec2 beside = plan(crossing.at) + inward * std::min(0.01, most_inside / norm(inward));
  std::int32_t triangle = walk(clearance, place.triangle, place.at, beside).triangle;
  // The mouth of a notch that is shallower than a cell is no passage, so the way starts outside it.
  const auto& edges = clearance.half_edges();
  float widest = 0;
  for (std::int32_t left = -1; left != triangle;) {
    left = triangle;
    for (std::int32_t edge = 3 * left; edge < 3 * left + 3; ++edge) {
      const clearance::HalfEdge& portal = edges[edge];
      if (portal.twin < 0 || portal.width <= widest ||
          distance(beside, nearest_on_segment(beside, portal.from, edges[portal.twin].from)) >
              clearance.cell())
        continue;
      widest = portal.width;
      triangle = portal.twin / 3;
    }
  }
  return triangle;
}

}  // namespace

BarrierGraph::Tiles bake_barrier_tiles(const scene::Scene& scene, std::span<const scene::Window> windows,
                                       const clearance::Profile& profile) {
  BarrierGraph::Tiles tiles;
  for (const scene::Window& window : windows) tiles[window.key] = nullptr;
  parallel_for(windows.size(), [&](std::size_t i) {
    tiles.find(windows[i].key)->second =
        std::make_shared<const BarrierTile>(bake_barrier_tile(scene, windows[i], profile));
  });
  return tiles;
}

BarrierGraph::BarrierGraph(const clearance::ClearanceMesh& clearance)
    : nodes_(clearance.triangle_count()), starts_(nodes_.size() + 1) {
  std::iota(nodes_.begin(), nodes_.end(), 0);
  triangles_.assign(nodes_.begin(), nodes_.end());
}

BarrierGraph::BarrierGraph(const scene::Scene& scene, const clearance::ClearanceMesh& clearance)
    : BarrierGraph(clearance) {
  std::vector<scene::Window> windows;
  for (const scene::TileKey key : scene.keys()) windows.push_back(scene.tiling().window(key));
  index(add_tiles(scene, clearance, bake_barrier_tiles(scene, windows, clearance.profile())));
}

BarrierGraph::Exits BarrierGraph::add_tiles(const scene::Scene& scene,
                                            const clearance::ClearanceMesh& clearance, const Tiles& tiles) {
  std::vector<Part*> parts;
  for (const auto& [key, tile] : tiles) parts.push_back(&(parts_[key] = {tile}));
  parallel_for(parts.size(), [&](std::size_t i) {
    for (const BarrierCell& cell : parts[i]->tile->cells) {
      const auto location = find_location(clearance, cell.centre, same_floor);
      parts[i]->members.push_back(
          {location, 0, location ? Barrier{} : judge(cell, scene, clearance.profile())});
    }
  });
  for (Part* part : parts) {
    for (Member& member : part->members) {
      if (member.location) continue;
      member.node = std::uint32_t(triangles_.size());
      triangles_.push_back(-1);
    }
  }
  Exits exits;
  for (Part* part : parts) {
    part->first_barrier = std::uint32_t(barriers_.size());
    for (const Crossing& crossing : part->tile->crossings) {
      const Member& near = part->members[crossing.cells[0]];
      const auto far = member_beyond(clearance, *part, crossing);
      if (!far) continue;
      const bool on_floor = near.location && far->location;
      const Barrier barrier =
          judge(crossing, worse(near.barrier, far->barrier), on_floor, clearance.profile());
      if (barrier.ratio == 0 && on_floor) continue;
      const auto node = [&](const Member& member) {
        return member.location ? nodes_[triangle_at(clearance, *member.location, crossing)] : member.node;
      };
      const auto [a, b] = ends_.emplace_back(std::array{node(near), node(*far)});
      const auto number = first_barrier_ + std::uint32_t(barriers_.size());
      exits.push_back({a, {b, barrier.ratio, number}});
      exits.push_back({b, {a, barrier.ratio, number}});
      barriers_.push_back(barrier);
    }
    part->end_barrier = std::uint32_t(barriers_.size());
  }
  return exits;
}

std::optional<const BarrierGraph::Member*> BarrierGraph::member_at(const scene::Tiling& tiling,
                                                                   Point point) const {
  std::optional<const Member*> member;
  for (std::int32_t level = 0; level <= scene::Tiling::top_level; ++level) {
    const auto part = parts_.find(tiling.key(plan(point)).at_level(level));
    if (part == parts_.end() || !part->second.tile->window.box().overlaps({point, point})) continue;
    if (const auto cell = part->second.tile->cell_at(point)) return &part->second.members[*cell];
    member = nullptr;
  }
  return member;
}

/// Two of its own tiles both see a crossing between them, and one of them is given nothing.
std::optional<BarrierGraph::Member> BarrierGraph::member_beyond(const clearance::ClearanceMesh& clearance,
                                                                const Part& part,
                                                                const Crossing& crossing) const {
  if (crossing.seam < 0) return part.members[crossing.cells[1]];
  const Vec2 at = plan(crossing.at) - part.tile->window.borders()[crossing.seam].normal * least_stitch;
  const Point beyond = {at.x, crossing.heights[1], at.z};
  if (const auto own = member_at(clearance.tiling(), beyond)) {
    if (*own == nullptr || crossing.seam == 0 || crossing.seam == 3) return {};
    return **own;
  }
  const Member* old =
      base_ != nullptr ? base_->member_at(clearance.tiling(), beyond).value_or(nullptr) : nullptr;
  if (old == nullptr) return {};
  if (!old->location) return *old;
  const auto location = find_location(clearance, beyond, same_floor);
  return location ? std::optional(Member{location}) : std::nullopt;
}

void BarrierGraph::index(Exits exits) {
  starts_ = sort_by_key(exits, node_count(), [](const auto& exit) { return exit.first; });
  ways_.reserve(exits.size());
  for (const auto& exit : exits) ways_.push_back(exit.second);
  const auto milder = [](const Way& a, const Way& b) { return a.ratio < b.ratio; };
  for (std::size_t node = 0; node < node_count(); ++node) {
    const auto first = ways_.begin() + starts_[node];
    const auto last = ways_.begin() + starts_[node + 1];
    if (!std::is_sorted(first, last, milder)) sort_stably(first, last, milder);
  }
}

}  // namespace voxway::explain
