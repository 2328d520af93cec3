// A uniform grid of buckets that finds the convex shapes near a point, as seen from above.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "geometry/rasterize.hpp"

namespace voxway {

class PlanIndex {
 public:
  PlanIndex() = default;

  /// `shape(i)` gives the corners of shape i, or none to leave it out. Each bucket is in order of i.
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

  [[nodiscard]] std::span<const std::uint32_t> at(Vec2 point) const {
    return bucket(columns_.index(point.x), rows_.index(point.z));
  }

  /// Calls `visit(shapes)` for each bucket within `reach` of a convex polygon. A shape may be in several.
  template <class Visit>
  void near(std::span<const Vec2> polygon, double reach, Visit visit) const {
    for_each_square(polygon, reach, columns_, rows_, [&](int x, int z) { visit(bucket(x, z)); });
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

  [[nodiscard]] std::span<const std::uint32_t> bucket(int x, int z) const {
    const std::size_t at = x + std::size_t(z) * columns_.count;
    return {shapes_.data() + starts_[at], starts_[at + 1] - starts_[at]};
  }

  Lattice columns_;
  Lattice rows_;
  std::vector<std::uint32_t> starts_ = {0, 0};
  std::vector<std::uint32_t> shapes_;
};

}  // namespace voxway
