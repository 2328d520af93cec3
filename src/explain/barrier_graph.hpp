// The corridor graph, with all the ways added that the agent does not fit.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "explain/barrier_tile.hpp"
#include "navmesh/navmesh.hpp"
#include "voxway/route.hpp"

namespace voxway {

/// One thing that an agent does not fit.
struct Misfit {
  float ratio = 0;  ///< How far from fitting: 0 for no misfit, and otherwise from 1 up.
  Why::Kind kind = Why::Kind::disconnected;
  double has = 0;  ///< For a closed zone, its index in Source::closed.
  Point at = {};
  const Triangle* cause = nullptr;
  /// A low step onto a ledge that is no tread. What matters is the whole rise that it is part of.
  bool ledge = false;

  static Misfit step(double rise, const Profile& profile, Point at, const Triangle* cause) {
    return {float(rise / std::max(profile.step, 0.001)), Why::Kind::step_too_high, rise, at, cause};
  }
  static Misfit gap(double headroom, const Profile& profile, Point at, const Triangle* cause) {
    return {float(profile.height / headroom), Why::Kind::too_low, headroom, at, cause};
  }
};

/// Its nodes are the ground's triangles, and the footholds that are off the agent's floor.
class Barriers {
 public:
  using Tiles = std::map<TileKey, std::shared_ptr<const TileHurdles>>;
  struct Way {
    std::uint32_t to = 0;
    float ratio = 0;
    std::uint32_t misfit = 0;
  };

  /// Finds the hurdles of the tiles that are not in `known`.
  Barriers(const Source& source, const Ground& ground, Tiles known);
  /// Those of a bare ground, on the same with prisms stamped in. Each prism adds a way over it and one under.
  /// `bare` must outlive it.
  Barriers(const Barriers& bare, const Ground& whole, const Ground& stamped);

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  [[nodiscard]] std::size_t node_count() const { return triangles_.size(); }
  [[nodiscard]] std::uint32_t node_of(std::int32_t triangle) const { return nodes_[triangle]; }
  /// -1 if it is off the agent's floor.
  [[nodiscard]] std::int32_t triangle_of(std::uint32_t node) const { return triangles_[node]; }
  /// In order of their ratios.
  [[nodiscard]] std::span<const Way> ways_from(std::uint32_t node) const {
    if (node < as_bare_.size() && as_bare_[node]) return bare_->ways_from(node);
    return {ways_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }
  [[nodiscard]] const Misfit& misfit_of(const Way& way) const {
    return way.misfit < first_misfit_ ? bare_->misfit_of(way) : misfits_[way.misfit - first_misfit_];
  }

 private:
  using Exits = std::vector<std::pair<std::uint32_t, Way>>;  // Each with the node that it leaves.

  void add_both_ways(Exits& exits, std::uint32_t a, std::uint32_t b, const Misfit& misfit);
  void carry_over(Exits& exits, const Ground& whole, const Ground& stamped);
  void add_prism_ways(Exits& exits, const Ground& stamped, std::int32_t triangle);
  void index(Exits exits);

  Tiles tiles_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::int32_t> triangles_;
  std::vector<std::uint32_t> starts_;
  std::vector<Way> ways_;
  const Barriers* bare_ = nullptr;  // It has the misfits before the first.
  std::vector<bool> as_bare_;       // The nodes whose ways it has.
  std::uint32_t first_misfit_ = 0;
  std::vector<Misfit> misfits_;
};

}  // namespace voxway
