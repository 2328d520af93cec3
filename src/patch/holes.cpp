// Each triangle is divided by a binary space partition along the sides of its windows, and rid of the shards
// inside them. Its neighbours are lifted out with it, so no edge on the border with the rest is ever split.
#include "patch/holes.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_unique.hpp"
#include "clearance/floor_point.hpp"
#include "clearance/surface_walk.hpp"

namespace voxway::patch {
namespace {

const Boundary& boundary_of(const clearance::ClearanceMesh& clearance, std::uint32_t component,
                            std::int32_t wall) {
  const Triangulation& mesh = clearance.components()[component]->mesh;
  return mesh.boundaries[~mesh.twins[wall - 3 * clearance.first_triangle(component)]];
}

class Cutter {
 public:
  Cutter(const clearance::ClearanceMesh& clearance, std::uint32_t component, std::vector<std::int32_t> lifted)
      : clearance_(clearance), cutout_{component, std::move(lifted), {}, {}}, part_(cutout_.mesh) {
    for (const std::int32_t triangle : cutout_.lifted) {
      const auto [a, b, c] = clearance.corners_of(triangle);
      const std::int32_t first = part_.add_triangle(a, b, c, clearance.heights_of(triangle));
      shards_.push_back({triangle});
      for (std::int32_t i = 0; i < 3; ++i) {
        const std::int32_t edge = 3 * triangle + i;
        const std::int32_t twin = clearance.half_edges()[edge].twin;
        if (twin < 0) {
          part_.twins[first + i] = part_.add_boundary(boundary_of(clearance, component, edge));
        } else if (std::binary_search(cutout_.lifted.begin(), cutout_.lifted.end(), twin / 3)) {
          part_.twins[first + i] = 3 * place_of(twin / 3) + twin % 3;
        } else {
          part_.twins[first + i] =
              part_.add_boundary({Boundary::lifted + edge, float(clearance.corner_height(edge)),
                                  float(clearance.corner_height(next_edge(edge)))});
        }
      }
    }
  }

  void cut(std::int32_t triangle, std::vector<const scene::Window*> windows) {
    mark_inside(place_of(triangle), std::move(windows));
  }

  Cutout finish() {
    for (std::int32_t edge = 0; edge < part_.edge_count(); ++edge) {
      const std::int32_t twin = part_.twins[edge];
      if (twin >= 0 && !shards_[edge / 3].inside && shards_[twin / 3].inside) make_seam(edge);
    }
    for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
      if (shards_[shard].inside) {
        part_.remove_triangle(std::int32_t(3 * shard));
      } else {
        cutout_.origins.push_back(shards_[shard].origin);
      }
    }
    part_.compact();
    return std::move(cutout_);
  }

 private:
  /// A triangle of the part.
  struct Shard {
    std::int32_t origin;
    std::int32_t next = -1;  // Another shard in the same cell of the partition.
    bool inside = false;
  };

  [[nodiscard]] std::int32_t place_of(std::int32_t triangle) const {
    const auto& lifted = cutout_.lifted;
    return std::int32_t(std::lower_bound(lifted.begin(), lifted.end(), triangle) - lifted.begin());
  }

  /// `cell` is the first of a list of shards.
  void mark_inside(std::int32_t cell, std::vector<const scene::Window*> windows) {
    if (windows.empty()) return;
    for (const Line& line : windows[windows.size() / 2]->borders()) {
      const auto [left, right] = divide(cell, line);
      std::array<std::vector<const scene::Window*>, 2> beside;
      for (const scene::Window* window : windows) {
        const auto [low, high] = std::minmax({line.distance(window->low), line.distance(window->high)});
        if (high > 0) beside[0].push_back(window);
        if (low < 0) beside[1].push_back(window);
      }
      if (right >= 0) mark_inside(right, std::move(beside[1]));
      cell = left;
      windows = std::move(beside[0]);
    }
    for (; cell >= 0; cell = shards_[cell].next) shards_[cell].inside = true;
  }

  /// Returns the cells on the line's left and right.
  std::array<std::int32_t, 2> divide(std::int32_t cell, const Line& line) {
    for (std::int32_t shard = cell; shard >= 0; shard = shards_[shard].next) {
      for (std::int32_t edge = 3 * shard; edge < 3 * shard + 3; ++edge) {
        const double from = line.distance(part_.corners[edge]);
        const double to = line.distance(part_.end_of(edge));
        if (std::min(from, to) < -on_side && std::max(from, to) > on_side) split(edge, from / (from - to));
      }
    }
    std::array<std::int32_t, 2> halves = {-1, -1};
    while (cell >= 0) {
      const auto corners = part_.corners_of(cell);
      const bool left =
          std::all_of(corners.begin(), corners.end(), [&](Vec2 at) { return line.distance(at) >= -on_side; });
      const std::int32_t shard = cell;
      cell = std::exchange(shards_[shard].next, std::exchange(halves[left ? 0 : 1], shard));
    }
    return halves;
  }

  void split(std::int32_t edge, double share) {
    const std::int32_t twin = part_.twins[edge];
    if (twin < 0) return void(split_boundary(edge, share));
    for (const std::int32_t side : {edge, twin}) part_.twins[side] = part_.add_boundary({});
    const std::int32_t before = split_boundary(edge, share);
    part_.join(edge, split_boundary(twin, 1 - share));
    part_.join(twin, before);
  }

  std::int32_t split_boundary(std::int32_t edge, double share) {
    const std::int32_t added = part_.split_boundary(edge, share);
    shards_.push_back(shards_[edge / 3]);
    shards_[edge / 3].next = added / 3;
    return added;
  }

  void make_seam(std::int32_t edge) {
    const Vec2 from = part_.corners[edge];
    const Vec2 to = part_.end_of(edge);
    const auto height = [&](Vec2 at) { return float(height_in(clearance_, shards_[edge / 3].origin, at)); };
    const Vec2 along = to - from;
    const bool in_x = std::abs(along.x) > std::abs(along.z);
    const std::int32_t seam = in_x ? (along.x > 0 ? 0 : 2) : (along.z > 0 ? 1 : 3);
    part_.twins[edge] = part_.add_boundary({seam, height(from), height(to)});
  }

  const clearance::ClearanceMesh& clearance_;
  Cutout cutout_;
  Triangulation& part_;
  std::vector<Shard> shards_;
};

}  // namespace

std::vector<std::int32_t> triangles_around(const clearance::ClearanceMesh& clearance,
                                           std::span<const std::int32_t> cut) {
  std::vector<std::int32_t> around(cut.begin(), cut.end());
  for (const std::int32_t triangle : cut) {
    for (const clearance::HalfEdge& edge : clearance.half_edges().subspan(3 * std::size_t(triangle), 3)) {
      if (edge.twin >= 0) around.push_back(edge.twin / 3);
    }
  }
  sort_unique(around);
  return around;
}

Cutout cut_out(const clearance::ClearanceMesh& clearance, std::uint32_t component,
               std::span<const WindowCut> cuts) {
  std::vector<std::int32_t> triangles;
  for (const WindowCut& cut : cuts) triangles.push_back(cut.first);
  Cutter cutter(clearance, component, triangles_around(clearance, triangles));
  for (auto cut = cuts.begin(); cut != cuts.end();) {
    const std::int32_t triangle = cut->first;
    std::vector<const scene::Window*> windows;
    for (; cut != cuts.end() && cut->first == triangle; ++cut) windows.push_back(cut->second);
    cutter.cut(triangle, std::move(windows));
  }
  return cutter.finish();
}

double seam_height(const clearance::ClearanceMesh& clearance, const Cutout& cutout, std::int32_t edge,
                   Vec2 from, Vec2 to) {
  const std::int32_t origin = cutout.origins[edge / 3];
  const auto doubt = [&](double error) {
    return error * outline_tolerance(clearance.cell()) + 2 * plan_tolerance;
  };
  const auto is_in_doubt = [&](double share) {
    const Vec2 at = from + (to - from) * share;
    bool near = false;
    for_each_wall(clearance, origin, at, at, doubt(1) * doubt(1), [&](std::int32_t wall, double squared) {
      near = near || std::sqrt(squared) < doubt(boundary_of(clearance, cutout.component, wall).error);
    });
    return near;
  };
  if (is_in_doubt(0.5) && is_in_doubt(0.21) && is_in_doubt(0.77)) return infinity;
  return height_in(clearance, origin, (from + to) * 0.5);
}

}  // namespace voxway::patch
