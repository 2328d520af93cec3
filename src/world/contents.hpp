// What is in a world: the model and the live changes to it, as triangles in local coordinates.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "archive/compact_floor.hpp"
#include "scene/areas.hpp"
#include "scene/local_frame.hpp"
#include "scene/scene.hpp"
#include "voxway/world.hpp"
#include "world/rules.hpp"

namespace voxway {

/// What a change did.
struct Touched {
  std::vector<Box> boxes = {};  ///< Around what came and went.
  bool obstacle = false;        ///< It changed an obstacle, and nothing else.
  bool prices = false;          ///< It may have changed what any floor costs.
};

/// A copy shares all that is large.
class Contents {
 public:
  /// With a compact floor, that takes the place of the model's geometry.
  Contents(Model model, const BakeOptions& options,
           std::shared_ptr<const archive::CompactFloor> compact = {});

  Touched set_obstacle(ObstacleId id, const Obstacle& obstacle);
  Touched remove_obstacle(ObstacleId id);
  Touched set_closed(std::string_view name, bool closed);
  Touched set_cell(Cell cell, bool solid);
  Touched add_link(const Link& link);
  Touched remove_link(std::string_view name);
  /// Lays one query's costs and closures over the rest. They must have been matched to these zones and links.
  Touched set_rules(std::shared_ptr<const Rules> rules);

  /// A copy whose base scene has all the changes, so that it is baked whole. It is the plain twin of
  /// patching.
  [[nodiscard]] Contents as_base() const;

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const scene::LocalFrame& frame() const { return frame_; }
  [[nodiscard]] const scene::Scene& scene() const { return scene_; }
  /// The model alone: with no obstacle, nothing closed, and the voxels that it came with.
  [[nodiscard]] const std::shared_ptr<const scene::Scene>& base_scene() const { return base_scene_; }
  /// Boxes round all in which the scene differs from that. Its triangles differ a whole chunk round each
  /// voxel, and `whole_chunks` takes that in.
  [[nodiscard]] std::vector<Box> changes(bool whole_chunks = false) const;
  /// Whether it has obstacles, or its voxels, zones or links are not as in the model.
  [[nodiscard]] bool is_changed() const;
  [[nodiscard]] bool has_new_voxels() const { return !flipped_.empty(); }
  [[nodiscard]] const archive::CompactFloor* compact() const { return compact_.get(); }
  /// As they are now, in the model's coordinates.
  [[nodiscard]] const std::vector<Zone>& zones() const { return zones_; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] const BitGrid* voxels() const { return voxels_.get(); }
  [[nodiscard]] const std::map<ObstacleId, Obstacle>& obstacles() const { return obstacles_; }
  /// Throws Error if there is none with this id.
  [[nodiscard]] const Obstacle& obstacle(ObstacleId id) const;
  [[nodiscard]] ObstacleId unused_obstacle_id() const { return ObstacleId{last_obstacle_ + 1}; }

  [[nodiscard]] const std::shared_ptr<const Rules>& rules() const { return rules_; }
  [[nodiscard]] erosion::Prices prices() const;
  /// With their stops and costs in local metres.
  [[nodiscard]] std::vector<Link> local_links() const;
  /// Those of one of the model's objects.
  [[nodiscard]] std::span<const scene::Triangle> triangles_of(std::size_t object) const;
  [[nodiscard]] std::string name_of(const scene::Triangle& triangle) const;
  /// Of what ends the floor at `foot`. `normal` points back onto the floor.
  [[nodiscard]] std::string name_of_wall(Point foot, Point normal, const clearance::Profile& profile) const;
  /// By its index in Scene::closed.
  [[nodiscard]] std::string name_of_closed_zone(std::size_t index) const;

 private:
  std::vector<Box> mesh_chunk(Cell chunk);
  std::vector<Box> apply_zones();
  [[nodiscard]] bool is_closed(std::size_t zone) const {
    return zones_[zone].closed || (rules_ && rules_->closed_zones[zone]);
  }

  std::shared_ptr<const archive::CompactFloor> compact_;  // May be null.
  std::shared_ptr<const Model> model_;
  scene::LocalFrame frame_;
  scene::Scene scene_;
  std::shared_ptr<const scene::Scene> base_scene_;
  std::vector<Box> closed_objects_;
  std::vector<Zone> zones_;
  std::vector<Link> links_;
  std::shared_ptr<const Rules> rules_;  // May be null.
  std::shared_ptr<const BitGrid> voxels_;
  std::vector<Index> flipped_;  // The voxels that are not as in the model, rising.
  std::map<ObstacleId, Obstacle> obstacles_;
  std::uint32_t last_obstacle_ = 0;
};

}  // namespace voxway
