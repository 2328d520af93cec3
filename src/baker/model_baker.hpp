// The baker of a world that has its model, or a compact floor in place of that.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <span>

#include "archive/compact_floor.hpp"
#include "baker/exact_scene.hpp"
#include "world/baker.hpp"

namespace voxway {

struct BakedBase;

class ModelBaker : public Baker, public std::enable_shared_from_this<ModelBaker> {
 public:
  /// Nothing is baked yet.
  ModelBaker(Model model, const BakeOptions& options,
             std::shared_ptr<const archive::CompactFloor> compact = {});
  /// Supplies the clearance mesh of the model, for the agent that it was baked for.
  void adopt(std::shared_ptr<const clearance::ClearanceMesh> clearance);

  [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }
  [[nodiscard]] const archive::CompactFloor* compact() const { return compact_.get(); }
  /// That of the model alone.
  [[nodiscard]] const std::shared_ptr<const ExactScene>& first() const { return first_; }
  [[nodiscard]] const scene::Scene& base_scene() const { return first_->geometry().scene(); }
  [[nodiscard]] clearance::Profile baked_profile() const {
    return clearance::Profile::of(source_->frame.to_local(source_->options.agent), base_scene().gap());
  }
  /// Throws Error if the world is compact, and for another.
  [[nodiscard]] clearance::Profile profile_of(const Agent& agent) const;
  /// Here alone the agent is in the model's metres.
  [[nodiscard]] std::shared_ptr<const clearance::ClearanceMesh> base_clearance(const Agent& agent) const;
  /// The navmesh of a runtime world. It has no prices, and no sealed pocket unless one of `links` leads
  /// there.
  [[nodiscard]] std::shared_ptr<const Part> runtime_part(const RouteOptions& options,
                                                         std::span<const Link> links) const;
  [[nodiscard]] std::shared_ptr<const ExactScene> exact(const Contents& contents, const Recipe& recipe) const;
  [[nodiscard]] Why explain(const Navigator& navigator, const navmesh::Position& from,
                            std::span<const navmesh::Position> goals, const Agent& agent) const;

  [[nodiscard]] std::unique_ptr<Navigator> make_navigator(
      const Contents& contents, std::shared_ptr<const Recipe> recipe) const override;
  void prepare(View& view) const override;
  void check_stops(const Contents& contents, const Link& link) const override;
  [[nodiscard]] std::vector<Floor> storeys(View& view) const override;
  [[nodiscard]] WorldInfo info(View& view) const override;
  [[nodiscard]] Surface surface(View& view, double radius) const override;
  void word(Why& why, const View& view) const override;
  [[nodiscard]] Route fly_or_carry(View& view, const LocalEnd& from,
                                   std::span<const LocalEnd> goals) const override;
  [[nodiscard]] std::optional<Point> snap_in_air(View& view, Point point) const override;
  [[nodiscard]] std::optional<Point> random_in_air(View& view, Point from, std::uint64_t seed,
                                                   double within) const override;
  [[nodiscard]] bool is_clear_in_air(View& view, std::span<const Point> line, double radius) const override;

 private:
  /// Throws Error if the world is compact, and so lacks the geometry for this.
  void require_geometry(const char* purpose) const;
  [[nodiscard]] std::shared_ptr<const ExactScene> exact(const View& view) const;
  [[nodiscard]] std::shared_ptr<const ExactScene> in_air(const View& view) const;
  [[nodiscard]] std::shared_ptr<const ClearanceCache> clearances(const View& view) const;
  [[nodiscard]] Route carry(View& view, const LocalEnd& from, std::span<const LocalEnd> goals) const;

  std::shared_ptr<const archive::CompactFloor> compact_;  // May be null.
  std::shared_ptr<const Source> source_;
  std::shared_ptr<const ExactScene> first_;
  mutable std::mutex mutex_;
  mutable std::list<std::pair<std::vector<std::string>, std::shared_ptr<const ExactScene>>>
      recent_;  // By `avoid`.
  mutable std::list<std::pair<Recipe, std::weak_ptr<const BakedBase>>> bases_;
};

}  // namespace voxway
