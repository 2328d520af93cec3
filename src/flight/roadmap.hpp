// A graph of the free space for one sphere, which is made once and then searched with landmarks. It has a
// point in each leaf of an octree that is split only near the faces. It may miss an opening that is only just
// wide enough, and is empty for a model that is too large. So where it has no way, AirSearch decides.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "flight/sphere.hpp"

namespace voxway::flight {

class Roadmap {
 public:
  explicit Roadmap(const Sphere& sphere);

  [[nodiscard]] double radius() const { return radius_; }
  /// A clear way to the nearest goal, or none. The sphere's tree may have more faces than the one it was made
  /// for.
  [[nodiscard]] Path find(const Sphere& sphere, Point from, std::span<const Point> goals) const;

 private:
  static constexpr std::size_t landmark_count = 8;
  using Costs = std::array<float, landmark_count>;

  struct Cube {
    Point centre;
    double side;
    std::int32_t children = -1;
    std::int32_t node = -1;
    bool is_empty = false;
  };
  struct Label {
    float cost;
    std::int32_t before;  // -1 at a source.
    bool is_done;
  };
  struct Flood;

  bool divide(const Sphere& sphere, const Box& box);
  void connect(const Sphere& sphere);
  void place_landmarks();
  [[nodiscard]] const Cube& leaf_at(Point at) const;
  /// A few of the nearest that are in sight.
  [[nodiscard]] std::vector<std::int32_t> nodes_near(const Sphere& sphere, Point at) const;

  double radius_;
  double least_side_;
  std::vector<Cube> cubes_;
  std::vector<Point> points_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<std::int32_t> edges_;
  std::vector<std::uint32_t> parts_;
  std::vector<Costs> costs_;
};

}  // namespace voxway::flight
