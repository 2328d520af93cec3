// All that one agent needs to walk in a world: its navmesh, its links, and the bounds that speed a search. It
// is that of a runtime world. Where there is geometry to bake, a subclass also makes new floor, and knows
// more.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carve/carver.hpp"
#include "navigator/base.hpp"
#include "navmesh/nearest.hpp"
#include "navmesh/walk.hpp"
#include "route/search.hpp"

namespace voxway {

/// Any number of threads may use it, but none during `update`.
class Navigator {
 public:
  using Position = navmesh::Position;

  /// It starts as a world with no zones and no changes.
  Navigator(std::shared_ptr<const Source> source, std::shared_ptr<const Recipe> recipe,
            std::shared_ptr<const Base> base);
  virtual ~Navigator();
  [[nodiscard]] virtual std::unique_ptr<Navigator> copy() const;
  static std::unique_ptr<Navigator> of_runtime_world(const std::shared_ptr<const Source>& source,
                                                     std::shared_ptr<const Recipe> recipe);

  /// Becomes that of other contents, at the cost of what differs. False, with nothing changed, if its base
  /// cannot serve them.
  bool update(const Contents& contents);

  [[nodiscard]] const Contents& contents() const { return contents_; }
  /// Whether it has a navmesh of its own.
  [[nodiscard]] bool is_carved() const { return live_ != nullptr; }
  [[nodiscard]] const Recipe& recipe() const { return *recipe_; }
  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return *navmesh_; }
  [[nodiscard]] const navmesh::Gait& gait() const { return navmesh_->gait(); }
  [[nodiscard]] const route::Graph& graph() const { return *graph_; }

  /// Makes the landmarks, which repay their time after some hundred routes.
  void prepare() const {
    (void)base_->landmarks.get([&] { return route::Landmarks(base_->graph); });
  }
  [[nodiscard]] route::Trip trip(std::span<const Position> from, std::span<const Position> goals,
                                 bool stairs) const {
    const bool is_within_base = more_parts_ == 0 && moved_stops_ == 0;
    return {*graph_,
            is_within_base && cheap_cuts_ == 0 ? base_->landmarks.peek() : nullptr,
            live_ ? &live_->vertex_bounds : nullptr,
            is_within_base && priced_cuts_ == 0,
            from,
            goals,
            {stairs}};
  }

  /// The nearest standing place. An end stays in a pocket that it cannot leave, but not in an obstacle.
  [[nodiscard]] std::optional<Position> snap(Point point, double reach) const {
    const auto position = standing_at(*navmesh_, point, reach);
    return position && !is_solid(*position) ? position : snap_off(point, reach, true);
  }
  /// The same however far that is, and as a last resort through walls.
  [[nodiscard]] std::optional<Position> snap_anywhere(Point point) const;
  /// The obstacle, if any, whose top would have to be floor for a point to snap to it.
  [[nodiscard]] virtual std::optional<ObstacleId> obstacle_under(Point /*point*/, double /*reach*/) const {
    return {};
  }

  /// Lowers the figures of a route to what the polygons of a leg do not tell: the widths at its ends, and all
  /// that is due to changes.
  void measure(const route::Leg& leg, double& narrowest, double& headroom, navmesh::WallFinder& walls) const;
  /// Of what stands beyond a point of a wall.
  [[nodiscard]] std::string name_of_wall(const Position& position, std::int32_t side) const {
    return live_ ? name_of_live_wall(position, side) : std::string(name_of_base_wall(position, side));
  }

  /// Why no goal can be reached, if it can tell.
  [[nodiscard]] virtual std::optional<Why> explain(const Position& /*from*/,
                                                   std::span<const Position> /*goals*/,
                                                   const Agent& /*agent*/) const {
    return {};
  }

 protected:
  /// A part as it lies in the navmesh.
  struct Placement {
    std::int32_t part = -1;
    std::vector<std::int32_t> cuts = {};
    std::vector<std::uint32_t> links = {};
  };

  Navigator(const Navigator& other);

  [[nodiscard]] const Base& base() const { return *base_; }
  /// Calls `test(cut)` for those near a box, until it holds.
  template <class Test>
  bool any_cut(const Box& box, Test test) const {
    return live_ &&
           live_->carver.cut_boxes().any(box, [&](std::int32_t id) { return test(live_->carver.cut(id)); });
  }
  /// Whether the way from a point to a position leads through an obstacle or a closure that the point is not
  /// in.
  [[nodiscard]] bool is_cut_off(Point point, const Position& position) const;
  [[nodiscard]] bool is_solid(const Position& position) const {
    const std::int32_t origin = navmesh_->polygons()[position.polygon].origin;
    return (origin < 0 || base_->insides[origin].load(std::memory_order_relaxed) != Base::Inside::open) &&
           find_solid(position);
  }

  /// With `replaces`, the base loses its own floor within the bounds.
  Placement place(const Part& part, const Box& bounds, bool replaces);
  void remove(const Placement& placement);
  /// Takes in an obstacle as it is in the contents.
  void set_obstacle(std::uint64_t id);

  // What a subclass does otherwise.
  /// Whether the base has the prices of the model's rooms, zones and slopes.
  [[nodiscard]] virtual bool has_prices() const { return false; }
  /// True if the subclass bakes this obstacle, so that it is not carved. A null one has been removed.
  virtual bool bake(std::uint64_t /*id*/, const PlacedObstacle* /*obstacle*/) { return false; }
  /// Follows all those calls.
  virtual void finish_baking() {}
  [[nodiscard]] virtual std::optional<Position> snap_off(Point point, double reach,
                                                         bool leaves_pockets) const;
  [[nodiscard]] virtual bool find_solid(const Position& position) const;
  /// These two are for a position on the base's own navmesh, and on a side of that.
  [[nodiscard]] virtual double base_width_at(const Position& position, double least,
                                             navmesh::WallFinder& walls) const;
  [[nodiscard]] virtual std::string_view name_of_base_wall(const Position& /*position*/,
                                                           std::int32_t /*side*/) const {
    return {};
  }
  [[nodiscard]] virtual std::string name_of_new_wall(const Position& /*position*/, Vec2 /*normal*/) const {
    return {};
  }

 private:
  /// What it needs once it differs from its base.
  struct Live {
    carve::Carver carver;
    route::Graph graph;
    route::AddedVertices vertex_bounds = {};
    BoxTree link_boxes = {};
    std::vector<std::uint8_t> moved = {};  // For each stop, whether it is where the base does not have it.
    PersistentMap<std::vector<std::int32_t>> obstacle_cuts = {};
    PersistentMap<std::vector<std::int32_t>> zone_cuts = {};
    PersistentMap<std::uint32_t> links = {};  // Those that are not the model's.
    PersistentMap<std::vector<Placement>> parts = {};
    std::vector<std::int32_t> stale_links = {};
  };

  Live& live();
  void start();
  std::int32_t add_cut(carve::Cut cut);
  void remove_cut(std::int32_t id);
  std::vector<std::int32_t> price_slopes(const navmesh::NavMesh& navmesh);
  void replace_cuts(PersistentMap<std::vector<std::int32_t>> Live::* owners, std::uint64_t key,
                    std::vector<carve::Cut> cuts);
  void set_zone(std::uint64_t key);
  void set_link(std::uint64_t key);
  void set_parts(std::uint64_t key);
  std::uint32_t add_link(navmesh::Links::Entry entry);
  void index_link(std::uint32_t link);
  void remove_link(std::uint32_t link);
  void place_stop(std::uint32_t stop, const std::optional<Position>& position);
  void place_link(std::uint32_t link);
  [[nodiscard]] bool can_leap(const navmesh::Leap& leap, bool of_base) const;
  [[nodiscard]] std::string name_of_live_wall(const Position& position, std::int32_t side) const;
  [[nodiscard]] double width_in_base(const Position& position, double least,
                                     navmesh::WallFinder& walls) const;
  void measure_cuts(const route::Leg& leg, double reach, double& narrowest, double& headroom,
                    navmesh::WallFinder& walls) const;

  Contents contents_;
  std::shared_ptr<const Recipe> recipe_;
  std::shared_ptr<const Base> base_;
  std::unique_ptr<Live> live_;
  const navmesh::NavMesh* navmesh_;  // The base's or the live one, like the next.
  const route::Graph* graph_;
  bool has_started_ = false;
  // Counts of what the base's bounds know nothing of.
  int more_parts_ = 0;
  int moved_stops_ = 0;
  int priced_cuts_ = 0;
  int cheap_cuts_ = 0;
};

}  // namespace voxway
