// What an explanation starts from: the clearance mesh as one radius finds it, with the stops of its links.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/sort_stably.hpp"
#include "clearance/floor_point.hpp"
#include "route/graph.hpp"

namespace voxway::explain {

class Ground {
 public:
  Ground(const clearance::ClearanceMesh& clearance, const route::Graph& graph, const scene::Scene& scene)
      : clearance_(clearance), graph_(graph), scene_(scene) {
    for (std::uint32_t stop = 0; stop < links().stops().size(); ++stop) {
      stop_triangles_.push_back(links().is_placed(stop) ? triangle_of(links().stops()[stop].position) : -1);
      by_triangle_.emplace_back(stop_triangles_.back(), stop);
    }
    sort_stably(by_triangle_.begin(), by_triangle_.end());
  }

  [[nodiscard]] const clearance::ClearanceMesh& clearance() const { return clearance_; }
  [[nodiscard]] const scene::Scene& scene() const { return scene_; }
  [[nodiscard]] const route::Graph& graph() const { return graph_; }
  [[nodiscard]] const navmesh::Links& links() const { return graph_.links(); }
  [[nodiscard]] double radius() const { return graph_.navmesh().gait().radius; }
  [[nodiscard]] std::int32_t triangle_of(const navmesh::Position& position) const {
    const auto floor = floor_under(clearance_, position.point());
    return floor ? floor->triangle : 0;
  }

  /// Calls `visit(stop, triangle)` for each ride from a triangle, with the stop boarded at and where it ends.
  template <class Visit>
  void for_each_ride(std::int32_t triangle, navmesh::Rides rides, Visit visit) const {
    for (auto one = std::lower_bound(by_triangle_.begin(), by_triangle_.end(), std::pair(triangle, 0U));
         one != by_triangle_.end() && one->first == triangle; ++one)
      links().for_each_ride(one->second, rides,
                            [&](std::uint32_t to) { visit(one->second, stop_triangles_[to]); });
  }

 private:
  const clearance::ClearanceMesh& clearance_;
  const route::Graph& graph_;
  const scene::Scene& scene_;
  std::vector<std::int32_t> stop_triangles_;
  std::vector<std::pair<std::int32_t, std::uint32_t>> by_triangle_;
};

}  // namespace voxway::explain
