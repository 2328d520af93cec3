// The navigator of a world that has its geometry. A change that makes floor is baked: the column round it,
// which is called a window, is baked and eroded alone, and takes the place of the base's floor there.
//
// Invariant: all floor that a baked change can alter is in a window that was baked since it last changed. No
// two windows overlap.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "baker/baked_floor.hpp"
#include "baker/model_baker.hpp"
#include "erode/leaps.hpp"
#include "erode/prices.hpp"
#include "navigator/obstacles.hpp"

namespace voxway {

/// The rooms that have a price, and the zones with keys below `end_key` that do.
std::vector<scene::Area> priced_areas(const Contents& contents, const Rules& rules, std::uint64_t end_key);

/// The model's floor for one recipe.
struct BakedBase {
  /// It has the prices of the model's zones that are in `contents`. Without those it has no prices at all.
  BakedBase(const ModelBaker& baker, const Recipe& recipe, const Contents* contents);

  std::shared_ptr<const ClearanceCache> clearances;
  erosion::Prices prices;
  std::shared_ptr<const BakedFloor> floor;
  Base base;
  std::vector<bool> has_room;  ///< For each component of the clearance mesh.
};

class BakedNavigator : public Navigator {
 public:
  BakedNavigator(std::shared_ptr<const ModelBaker> baker, std::shared_ptr<const Recipe> recipe,
                 std::shared_ptr<const BakedBase> baked);

  [[nodiscard]] std::unique_ptr<Navigator> copy() const override {
    return std::make_unique<BakedNavigator>(*this);
  }
  [[nodiscard]] const BakedFloor& floor() const { return *baked_->floor; }
  [[nodiscard]] std::optional<ObstacleId> obstacle_under(Point point, double reach) const override;
  [[nodiscard]] std::optional<Why> explain(const Position& from, std::span<const Position> goals,
                                           const Agent& agent) const override {
    return baker_->explain(*this, from, goals, agent);
  }

 private:
  struct Window {
    std::shared_ptr<const Part> part;
    Placement placement;
    std::uint64_t update = 0;  // That baked it.
  };

  [[nodiscard]] bool has_prices() const override { return true; }
  bool bake(std::uint64_t id, const PlacedObstacle* obstacle) override;
  void finish_baking() override;
  [[nodiscard]] std::optional<Position> snap_off(Point point, double reach,
                                                 bool leaves_pockets) const override;
  [[nodiscard]] bool find_solid(const Position& position) const override;
  [[nodiscard]] double base_width_at(const Position& position, double least,
                                     navmesh::WallFinder& walls) const override;
  [[nodiscard]] std::string_view name_of_base_wall(const Position& position,
                                                   std::int32_t side) const override {
    return floor().name_of_wall(position, side);
  }
  [[nodiscard]] std::string name_of_new_wall(const Position& position, Vec2 normal) const override;

  [[nodiscard]] const clearance::Profile& profile() const { return baked_->clearances->profile(); }
  [[nodiscard]] erosion::LeapLimits leaps() const { return erosion::LeapLimits::of(recipe().options.agent); }
  Geometry& geometry();
  [[nodiscard]] bool makes_floor(const Prism& prism) const;
  void set_change(PersistentMap<std::int32_t>& changes, std::uint64_t key, const std::optional<Box>& box);
  [[nodiscard]] double influence() const;
  [[nodiscard]] Box column_round(const Box& change) const;
  [[nodiscard]] Box needed_of(const Box& column) const;
  [[nodiscard]] erosion::Erosion erode(const Geometry& geometry, const Box& column, bool with_prices) const;
  [[nodiscard]] std::optional<Position> snap_by_bake(const Geometry& geometry, Point point, double reach,
                                                     bool leaves_pockets) const;
  [[nodiscard]] std::optional<Geometry> with_covering_obstacles(Point point, double reach) const;
  void add_window(const Box& column, const std::shared_ptr<const Part>& part, std::uint64_t update);
  void bake_again(const Box& column);

  [[nodiscard]] bool is_in_pocket(Point feet) const;
  [[nodiscard]] bool is_pocket(std::int32_t origin) const;
  [[nodiscard]] std::optional<Position> nearest_in_sight(const navmesh::NavMesh& uncut,
                                                         const std::optional<Position>& from, Point point,
                                                         double reach) const;

  std::shared_ptr<const ModelBaker> baker_;
  std::shared_ptr<const BakedBase> baked_;
  const clearance::Beams* beams_ = nullptr;  // Null where the floor is not that of the model.
  std::optional<Geometry> geometry_;         // With the baked changes, once there is one.

  BoxTree change_boxes_;
  RangePool change_pool_;
  PersistentMap<std::int32_t> obstacle_changes_;
  PersistentMap<std::int32_t> voxel_changes_;
  std::vector<Box> dirty_;
  std::uint64_t updates_ = 0;
  std::vector<Window> windows_;
  BoxTree window_boxes_;
  RangePool window_pool_;
};

}  // namespace voxway
