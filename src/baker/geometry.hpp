// A model as triangles in local coordinates, with those changes that are to be baked.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clearance/profile.hpp"
#include "navigator/rules.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// A copy shares its triangles. Each change returns boxes round what came and went.
class Geometry {
 public:
  Geometry(std::shared_ptr<const Source> source, bool is_compact);

  /// Null takes it out.
  std::vector<Box> set_obstacle(std::uint64_t id, const Obstacle* obstacle);
  std::vector<Box> set_voxels(const PersistentMap<bool>& flipped);
  /// Replaces the closed areas. The first `floor_count` are the floors of rooms and doors; the rest are
  /// zones.
  std::vector<Box> set_closed(std::vector<NamedArea> closed, std::size_t floor_count);
  /// Closes each object whose factor is infinite. Call it at most once.
  std::vector<Box> close_objects(std::span<const double> factors);

  [[nodiscard]] const Model& model() const { return source_->model; }
  [[nodiscard]] const scene::LocalFrame& frame() const { return source_->frame; }
  [[nodiscard]] const scene::Scene& scene() const { return scene_; }
  /// The model alone: with no obstacle, nothing closed, and the voxels that it came with.
  [[nodiscard]] const std::shared_ptr<const scene::Scene>& base_scene() const { return base_scene_; }
  /// The world's bounds, with the margin that bears on the floor inside them.
  [[nodiscard]] Box baked_box() const;
  /// Boxes round all in which the scene differs from that. Its triangles differ a whole chunk round each
  /// voxel, and `whole_chunks` takes that in.
  [[nodiscard]] std::vector<Box> changes(bool whole_chunks = false) const;
  [[nodiscard]] const PersistentMap<bool>& flipped() const { return flipped_; }
  [[nodiscard]] bool has_new_voxels() const { return !flipped_.empty(); }
  /// With `reach` more on each side.
  [[nodiscard]] Box box_of_voxel(Index index, int reach = 0) const;
  [[nodiscard]] std::size_t closed_floor_count() const { return closed_floor_count_; }

  [[nodiscard]] std::string name_of(const scene::Triangle& triangle) const;
  /// The object or zone at which the floor ends at `foot`. `normal` points back onto the floor.
  [[nodiscard]] std::string name_of_wall(Point foot, Point normal, const clearance::Profile& profile) const;
  /// By its index in Scene::closed.
  [[nodiscard]] std::string name_of_closed_zone(std::size_t index) const { return closed_names_[index]; }

 private:
  std::vector<Box> mesh_chunk(Cell chunk);

  std::shared_ptr<const Source> source_;
  scene::Scene scene_;
  std::shared_ptr<const scene::Scene> base_scene_;
  std::vector<Box> closed_objects_;
  std::vector<std::string> closed_names_;
  std::size_t closed_floor_count_ = 0;
  std::optional<BitGrid> voxels_;  // Once one has been set.
  PersistentMap<bool> flipped_;
};

}  // namespace voxway
