// One tile of the barrier graph. The tile is partitioned again for a body that is 10 cm high, takes steps of
// 1 m and climbs any slope. Each crossing between two cells records the step and the headroom there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "clearance/profile.hpp"
#include "scene/scene.hpp"

namespace voxway::explain {

/// The highest step, and the lowest gap, that still count as a way.
inline constexpr double highest_barrier = 1;
inline constexpr double lowest_gap = 0.1;
/// How far outside a tile its crossings are looked for.
inline constexpr double barrier_margin = 0.01;

/// A convex piece of surface with at least `lowest_gap` of headroom.
struct BarrierCell {
  Point centre;
  Vec2 gradient;
  const scene::Triangle* floor = nullptr;
  std::uint32_t first_corner = 0;
  std::uint32_t corner_count = 0;
};

/// A way from one cell to the next.
struct Crossing {
  std::array<std::uint32_t, 2> cells = {};
  Point at;
  std::array<double, 2> heights = {};  ///< Of the two floors there.
  double step = 0;
  double headroom = 0;  ///< May be infinite.
  const scene::Triangle* step_cause = nullptr;
  const scene::Triangle* headroom_cause = nullptr;
  /// On a tile's border, the second cell is in the next tile. Then this is that border, and otherwise -1.
  std::int32_t seam = -1;
};

/// A tile, or a window in one at every height.
struct BarrierTile {
  scene::Window window;
  std::vector<BarrierCell> cells = {};
  std::vector<Vec2> corners = {};
  std::vector<Crossing> crossings = {};
  PlanIndex index = {};  ///< Of the cells.

  /// The cell that a point lies on.
  [[nodiscard]] std::optional<std::uint32_t> cell_at(Point point) const;
};

/// It has no cells if the window's square is no tile of the scene.
BarrierTile bake_barrier_tile(const scene::Scene& scene, const scene::Window& window,
                              const clearance::Profile& profile);

}  // namespace voxway::explain
