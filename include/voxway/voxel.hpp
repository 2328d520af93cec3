// Kernels over a whole grid: surface meshes, Life, distance, components, slices and voxelising.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/grid.hpp"

namespace voxway {

enum class Axis : std::uint8_t { x, y, z };

/// A box of cells.
struct Chunk {
  Cell first;  ///< Its lowest cell.
  Size size;
};

/// A rectangle of cell faces that lie in one plane, look one way and have one material.
struct Quad {
  Cell cell;              ///< The lowest of the solid cells that it covers.
  int width = 1;          ///< In cells: along y if `axis` is x, and otherwise along x.
  int height = 1;         ///< In cells: along y if `axis` is z, and otherwise along z.
  Axis axis = Axis::x;    ///< What it is perpendicular to.
  bool positive = false;  ///< Whether it looks up that axis.
  std::uint8_t material = 1;

  /// The offset to the air in front of it.
  [[nodiscard]] Cell normal() const;
  /// Anticlockwise as seen from the air. Cell (0, 0, 0) is the cube from (0, 0, 0) to (1, 1, 1).
  [[nodiscard]] std::array<Cell, 4> corners() const;

  friend bool operator==(const Quad&, const Quad&) = default;
};

struct MeshOptions {
  Border border = Border::empty;
  bool greedy = false;  ///< Merge faces into larger quads, never across materials.
  /// Meshes only these cells, against their real neighbours. It is clipped to the grid. Default: every cell.
  std::optional<Chunk> chunk = {};
};

/// A face for each side of a solid cell that meets air, of material 1.
std::vector<Quad> mesh(const BitGrid& solid, const MeshOptions& options = {});
/// The same with each cell's material. `materials` has the size of `solid`, or is empty.
std::vector<Quad> mesh(const BitGrid& solid, const Grid3D<std::uint8_t>& materials,
                       const MeshOptions& options = {});

struct LifeOptions {
  /// The counts of live neighbours at which a cell is born, and at which it survives. Each digit is a count,
  /// unless the rule has a comma or a dash, as "B13-14,17-19/S13-26" does.
  std::string rule = "B3/S45";
  int neighbours = 26;  ///< 6, 18 or 26; or 4 or 8 within each slice.
  Border border = Border::empty;
};

/// A cellular automaton. Set cells are alive. It holds two grids, and steps from one into the other.
class Life {
 public:
  /// Throws Error for a malformed rule, or a count above the number of neighbours.
  explicit Life(BitGrid cells, const LifeOptions& options = {});

  /// Advances one generation.
  void step();
  [[nodiscard]] const BitGrid& cells() const { return cells_; }

 private:
  BitGrid cells_;
  BitGrid next_;
  std::uint32_t birth_ = 0;  // Bit n is set if n live neighbours will do.
  std::uint32_t survival_ = 0;
  int neighbours_;
  Border border_;
};

/// Sets each cell with the chance `density`, from 0 to 1. A seed gives the same cells on every platform.
BitGrid random_grid(Size size, std::uint64_t seed, double density);

struct DistanceOptions {
  Point spacing = {1, 1, 1};      ///< The length of a cell along each axis, from 1e-9 to 1e9.
  Border border = Border::empty;  ///< A grid of one slice is 2D: it has no border above or below.
};

/// The exact Euclidean distance from each cell's centre to that of the nearest solid cell, in the unit of
/// `spacing`. It is 0 in solid cells, and infinite if nothing is solid.
Grid3D<float> distance_field(const BitGrid& solid, const DistanceOptions& options = {});
/// Sets each cell whose centre is at most `radius` from a solid cell's: at least 0, in the unit of `spacing`.
BitGrid dilate(const BitGrid& solid, double radius, const DistanceOptions& options = {});
/// Clears each cell whose centre is at most `radius` from a free cell's, in the same way.
BitGrid erode(const BitGrid& solid, double radius, const DistanceOptions& options = {});
/// Swaps solid and free.
BitGrid invert(BitGrid solid);

struct Components {
  /// 0 in free cells. Components are numbered from 1, in the order of their first cells' indices.
  Grid3D<std::uint32_t> labels;
  std::uint32_t count = 0;
};

/// Groups the solid cells that touch, on 6, 18 or 26 `neighbours`; or on 4 or 8 within each slice.
Components components(const BitGrid& solid, int neighbours = 26);

/// One layer, as a 2D grid. Its columns and rows are the other two axes, in order: (y, z), (x, z) or (x, y).
/// Throws Error if `at` is outside the grid.
BitGrid slice(const BitGrid& solid, Axis axis, int at);

/// A Cell, Size or Point as (column, row, layer) of the slices across `axis`.
template <class Triple>
constexpr Triple to_slice_axes(Triple t, Axis axis) {
  return axis == Axis::x ? Triple{t.y, t.z, t.x} : axis == Axis::y ? Triple{t.x, t.z, t.y} : t;
}

/// The way back from to_slice_axes.
template <class Triple>
constexpr Triple from_slice_axes(Triple t, Axis axis) {
  return axis == Axis::x ? Triple{t.z, t.x, t.y} : axis == Axis::y ? Triple{t.x, t.z, t.y} : t;
}

/// Where the top solid cell of each column is along `up`, or -1 for an empty column, laid out like a slice.
/// With a `window`, only its cells count and the map has its size, even where it passes the grid's edge.
Grid3D<int> minimap(const BitGrid& solid, Axis up = Axis::y, const std::optional<Chunk>& window = {});

struct VoxelizeOptions {
  double cell = 0.1;  ///< The side of a cell, in metres, above 0.
  bool fill = false;  ///< Also set the space that the surface encloses.
};

/// A grid, and where it lies in the world.
struct Voxelized {
  BitGrid solid;
  Frame frame;
};

/// Sets each cell that a triangle passes through, in a grid that just covers them all. A triangle that lies
/// between two layers of cells goes to the layer behind it. Throws Error above 2^31 cells.
Voxelized voxelize(std::span<const Point> vertices, std::span<const std::array<std::uint32_t, 3>> triangles,
                   const VoxelizeOptions& options = {});

}  // namespace voxway
