// The widths of a whole clearance mesh, by beam tracing (Heckbert and Hanrahan, "Beam Tracing Polygonal
// Objects", 1984). A beam is all the lines that leave one wall or corner square and end on one other wall.
#pragma once

#include <cstdint>
#include <vector>

#include "clearance/clearance_mesh.hpp"

namespace voxway::clearance {

/// Immutable. The mesh must outlive it.
class Beams {
 public:
  struct Beam {
    Vec2 origin;
    Vec2 wall;  ///< The direction of the wall that it leaves. Zero at a corner.
    Line left;  ///< It is on the right of this, and on the left of the next.
    Line right;
    Line target = {};

    [[nodiscard]] Vec2 foot_of(Vec2 at) const { return origin + wall * dot(at - origin, wall); }
  };

  explicit Beams(const ClearanceMesh& clearance);

  /// As clearance::width_at.
  [[nodiscard]] double width_at(std::int32_t triangle, Vec2 at, double least) const;

 private:
  struct Visit {
    std::uint32_t beam;
    std::uint32_t shortest;  // Of the beam's lines, in grains and rounded down.
  };

  /// A triangle on the way of some beams.
  struct Step {
    std::int32_t triangle;
    std::int32_t before;
    std::uint32_t beams = 0;
  };
  struct End {
    Visit visit;
    std::int32_t step;
  };

  template <class GoOn>
  void pass(std::int32_t triangle, GoOn go_on);
  bool trace_all();
  void index_beams();
  void trace(const Beam& beam, std::int32_t entry);
  void leave(const Beam& beam, std::int32_t exit);
  void trace_from_corner(std::int32_t wall);

  const ClearanceMesh& clearance_;
  double longest_ = 32;  // Beams are followed no further, so a greater width is found without them.
  std::vector<Beam> beams_;
  std::vector<Visit> visits_;  // By triangle, and then shortest first.
  std::vector<std::uint32_t> first_visit_;

  // While they are traced.
  std::vector<Step> steps_;
  std::int32_t last_step_ = -1;
  std::vector<End> ends_;
  std::size_t visit_count_ = 0;
  std::size_t pass_count_ = 0;  // Of triangles, also by beams that turn out too long.
};

}  // namespace voxway::clearance
