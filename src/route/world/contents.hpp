// What is in a world: the model and the live changes to it, as triangles in local coordinates.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bake/source.hpp"
#include "route/floor_at.hpp"
#include "route/zones.hpp"
#include "voxway/world.hpp"

namespace voxway {

/// Local coordinates have Y up, and their origin in the model, so that far coordinates lose nothing.
struct LocalFrame {
  Up up = Up::y;
  Point origin = {};  ///< Whole metres, with Y up.

  [[nodiscard]] Point to_local(Point point) const { return upright(point, up) - origin; }
  [[nodiscard]] Point to_model(Point local) const {
    const Point point = local + origin;
    return up == Up::y ? point : Point{point.x, 0 - point.z, point.y};
  }
  [[nodiscard]] Box to_local(const Zone& zone) const {
    return {lowest(to_local(zone.min), to_local(zone.max)), highest(to_local(zone.min), to_local(zone.max))};
  }
};

/// A copy shares all that is large. Each change returns boxes around what it touches.
class Contents {
 public:
  using Touched = std::vector<Box>;

  Contents(Model model, double cell);

  Touched set_obstacle(ObstacleId id, const Obstacle& obstacle);
  Touched remove_obstacle(ObstacleId id);
  Touched set_closed(std::string_view name, bool closed);
  Touched set_cell(Cell cell, bool solid);

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const LocalFrame& frame() const { return frame_; }
  [[nodiscard]] const Source& source() const { return source_; }
  /// As they are now, in the model's coordinates.
  [[nodiscard]] const std::vector<Zone>& zones() const { return zones_; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] const BitGrid* voxels() const { return voxels_.get(); }
  [[nodiscard]] const std::map<ObstacleId, Obstacle>& obstacles() const { return obstacles_; }
  /// Throws Error if there is none with this id.
  [[nodiscard]] const Obstacle& obstacle(ObstacleId id) const;
  [[nodiscard]] ObstacleId unused_obstacle_id() const { return ObstacleId{last_obstacle_ + 1}; }

  [[nodiscard]] const std::vector<CostZone>& cost_zones() const { return cost_zones_; }
  [[nodiscard]] std::vector<Link> local_links() const;
  [[nodiscard]] std::string name_of(const Triangle& triangle) const;
  /// By its index in Source::closed.
  [[nodiscard]] std::string name_of_closed_zone(std::size_t index) const;

 private:
  Touched mesh_chunk(Cell chunk);
  Touched apply_zones();

  std::shared_ptr<const Model> model_;
  LocalFrame frame_;
  Source source_;
  std::vector<Zone> zones_;
  std::vector<Link> links_;
  std::vector<CostZone> cost_zones_;
  std::shared_ptr<const BitGrid> voxels_;
  std::map<ObstacleId, Obstacle> obstacles_;
  std::uint32_t last_obstacle_ = 0;
};

}  // namespace voxway
