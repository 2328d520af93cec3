// The floor of dense geometry, as a few planes over the squares between the nodes of a heightfield.
#pragma once

#include <cstdint>
#include <vector>

#include "bake/dense/heightfield.hpp"

namespace voxway::bake {

class PlanarPatches {
 public:
  PlanarPatches(Heightfield field, const VoxelRules& rules);

  /// Takes out the triangles that the patches stand for: those that lie on them, and rise no more than a step
  /// above them. The patches are made thick enough to hold them.
  void absorb(Cluster& cluster);
  /// Adds rectangles that cover the patches, except where exact triangles do.
  void add_faces(std::vector<Face>& faces);
  /// Adds the heights at which there may be floor at a node, whether on a patch or on an exact triangle.
  void add_floors(int x, int z, std::vector<double>& heights) const;

 private:
  struct Patch {
    Plane plane;
    double tolerance = 0;
    double thickness = 0;
    bool fitted = false;  ///< Otherwise it is a level ledge between two patches that are.
  };
  /// What is known of the square between a span and those towards +X and +Z.
  struct Square {
    std::int32_t patch = -1;
    bool whole = false;   ///< Its four corners are linked.
    bool needed = false;  ///< No exact triangle stands for it.
    bool drawn = false;
    bool touched = false;  ///< The span is a corner of some patch.
  };

  [[nodiscard]] std::array<std::int32_t, 4> corners_of(std::int32_t square) const;
  [[nodiscard]] Interval offsets(std::int32_t square, const Plane& plane) const;
  [[nodiscard]] bool is_free(std::int32_t square) const {
    return square >= 0 && squares_[square].whole && squares_[square].patch < 0;
  }
  [[nodiscard]] bool meets_floor(std::int32_t square, int way) const;
  bool absorb(std::span<const Point> corners, NodeRange range, double depth);
  bool gather(std::int32_t first, int side);
  void seed(std::int32_t first, int side);
  [[nodiscard]] bool is_noise(int side, double worst) const;
  void claim(std::int32_t square, std::size_t patch);
  void grow();
  void add_ledge(std::int32_t square);
  void add_rectangle(std::int32_t first, std::vector<Face>& faces);

  const VoxelRules& rules_;
  std::vector<Span> spans_;
  SparseGrid first_;
  std::vector<Square> squares_;
  std::vector<Patch> patches_;
  std::vector<std::int32_t> window_;    // A square of spans, row by row.
  std::vector<std::int32_t> frontier_;  // Squares whose patches have yet to grow from them.
};

}  // namespace voxway::bake
