// The corridor graph, with all the ways added that the agent does not fit.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "bake/ground.hpp"
#include "bake/hurdles.hpp"
#include "voxway/route.hpp"

namespace voxway {

/// One thing that an agent does not fit.
struct Misfit {
  float ratio = 0;  ///< How far from fitting: 0 for no misfit, and otherwise from 1 up.
  Why::Kind kind = Why::Kind::disconnected;
  double has = 0;  ///< For a closed zone, its index in Source::closed.
  Point at = {};
  const Triangle* cause = nullptr;
};

/// Its nodes are the ground's triangles, and after them the footholds that are off the agent's floor.
class Barriers {
 public:
  using Tiles = std::map<TileKey, std::shared_ptr<const TileHurdles>>;
  struct Way {
    std::uint32_t to = 0;
    float ratio = 0;
    std::uint32_t misfit = 0;
  };
  /// The ratio of a low step onto a ledge. Its true height is that of the whole rise, found when it is
  /// reported.
  static constexpr float ledge_ratio = 1.5F;

  /// Finds the hurdles of the tiles that are not in `known`.
  Barriers(const Source& source, const Ground& ground, Tiles known);

  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  [[nodiscard]] std::size_t node_count() const { return starts_.size() - 1; }
  /// In order of their ratios.
  [[nodiscard]] std::span<const Way> ways_from(std::uint32_t node) const {
    return {ways_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }
  [[nodiscard]] const Misfit& misfit_of(const Way& way) const { return misfits_[way.misfit]; }

 private:
  Tiles tiles_;
  std::vector<std::uint32_t> starts_;
  std::vector<Way> ways_;
  std::vector<Misfit> misfits_;
};

}  // namespace voxway
