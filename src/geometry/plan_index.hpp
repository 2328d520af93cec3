// A grid of buckets that finds the convex shapes near a point, as seen from above. A crowded bucket may have
// a finer grid (Jevans and Wyvill, "Adaptive Voxel Subdivision for Ray Tracing", 1989).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "geometry/rasterize.hpp"

namespace voxway {

class PlanIndex {
 public:
  using Outline = std::span<const Vec2>;

  PlanIndex() = default;

  /// Fitted to the shapes, however far apart they lie. An empty one is left out.
  PlanIndex(std::span<const Outline> shapes, double buckets_per_shape);

  /// A uniform grid. `shape(i)` gives the corners of shape i, or none to leave it out.
  template <class Shape>
  PlanIndex(Vec2 low, Vec2 high, double bucket, std::size_t count, Shape shape)
      : columns_(low.x, high.x, bucket), rows_(low.z, high.z, bucket) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    entries.reserve(2 * count);
    starts_.assign(std::size_t(columns_.count) * rows_.count + 1, 0);
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto corners = shape(i);
      if (corners.empty()) continue;
      for_each_square(corners, index_padding, columns_, rows_, [&](int x, int z) {
        entries.emplace_back(x + z * columns_.count, i);
        ++starts_[entries.back().first];
      });
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    shapes_.resize(entries.size());
    for (std::size_t i = entries.size(); i-- > 0;) shapes_[--starts_[entries[i].first]] = entries[i].second;
  }

  /// Each bucket is in the order of the shapes.
  [[nodiscard]] std::span<const std::uint32_t> at(Vec2 point) const {
    for (const PlanIndex* grid = this;;) {
      const std::size_t at = grid->bucket_at(grid->columns_.index(point.x), grid->rows_.index(point.z));
      const PlanIndex* finer = grid->finer_in(at);
      if (finer == nullptr) return grid->shapes_in(at);
      grid = finer;
    }
  }

  /// Calls `visit(shapes)` for each bucket within `reach` of a convex polygon. A shape may be in several.
  template <class Visit>
  void near(Outline polygon, double reach, const Visit& visit) const {
    for_each_square(polygon, reach, columns_, rows_, [&](int x, int z) {
      const PlanIndex* finer = finer_in(bucket_at(x, z));
      if (finer != nullptr) return finer->near(polygon, reach, visit);
      visit(shapes_in(bucket_at(x, z)));
    });
  }

 private:
  struct Lattice {
    double low = 0;
    double size = 1;
    double inverse = 1;
    int count = 1;

    Lattice() = default;
    Lattice(double from, double to, double bucket)
        : low(from),
          size(bucket),
          inverse(1 / bucket),
          count(std::max(1, int(std::ceil((to - from) / bucket)))) {}
    [[nodiscard]] int index(double at) const {
      return int(std::clamp((at - low) * inverse, 0.0, count - 1.0));
    }
    [[nodiscard]] double start(int index) const { return low + index * size; }
  };

  /// Holds the shapes `held`, and is fitted to those of them that are smaller than `largest`.
  void fit(std::span<const Outline> shapes, std::span<const std::uint32_t> held, double largest,
           double buckets_per_shape);

  [[nodiscard]] std::size_t bucket_at(int x, int z) const { return x + std::size_t(z) * columns_.count; }
  [[nodiscard]] std::span<const std::uint32_t> shapes_in(std::size_t bucket) const {
    return {shapes_.data() + starts_[bucket], starts_[bucket + 1] - starts_[bucket]};
  }
  [[nodiscard]] const PlanIndex* finer_in(std::size_t bucket) const {
    return finer_.empty() ? nullptr : finer_[bucket].get();
  }

  Lattice columns_;
  Lattice rows_;
  std::vector<std::uint32_t> starts_ = {0, 0};
  std::vector<std::uint32_t> shapes_;
  std::vector<std::shared_ptr<const PlanIndex>> finer_;  // For each bucket, unless none has one.
};

}  // namespace voxway
