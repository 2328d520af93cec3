#include "geometry/plan_index.hpp"

#include <numeric>

namespace voxway {
namespace {

/// So many shapes, each much smaller than their bucket, get a finer grid.
constexpr std::size_t crowded = 64;
/// No bucket of this many metres is divided, which also ends the division of shapes that coincide.
constexpr double finest = 0.5;

/// The space that some shapes take.
struct Spread {
  Interval xs;
  Interval zs;
  double area = 0;
  std::size_t count = 0;
};

Spread spread_of(std::span<const PlanIndex::Outline> shapes, std::span<const std::uint32_t> some,
                 double largest) {
  Spread all;
  for (const std::uint32_t i : some) {
    Interval xs;
    Interval zs;
    for (const Vec2 corner : shapes[i]) {
      xs.add(corner.x);
      zs.add(corner.z);
    }
    if (xs.empty() || std::max(xs.high - xs.low, zs.high - zs.low) > largest) continue;
    all.xs = {std::min(all.xs.low, xs.low), std::max(all.xs.high, xs.high)};
    all.zs = {std::min(all.zs.low, zs.low), std::max(all.zs.high, zs.high)};
    all.area += std::abs(area_of(shapes[i]));
    ++all.count;
  }
  return all;
}

}  // namespace

PlanIndex::PlanIndex(std::span<const Outline> shapes, double buckets_per_shape) {
  std::vector<std::uint32_t> all(shapes.size());
  std::iota(all.begin(), all.end(), 0);
  fit(shapes, all, infinity, buckets_per_shape);
}

void PlanIndex::fit(std::span<const Outline> shapes, std::span<const std::uint32_t> held, double largest,
                    double buckets_per_shape) {
  const auto [xs, zs, area, count] = spread_of(shapes, held, largest);
  if (count == 0) return;
  const Vec2 size = {xs.high - xs.low, zs.high - zs.low};
  const double buckets = buckets_per_shape * double(count);
  // Smaller buckets would not part shapes that lie over each other.
  const double side =
      std::max(std::sqrt(std::max(area, size.x * size.z) / buckets), (size.x + size.z) / buckets) +
      plan_tolerance;
  *this = {{xs.low, zs.low}, {xs.high, zs.high}, side, held.size(), [&](std::size_t i) {
             return shapes[held[i]];
           }};
  for (std::uint32_t& shape : shapes_) shape = held[shape];

  for (std::size_t bucket = 0; side > finest && bucket + 1 < starts_.size(); ++bucket) {
    const auto within = shapes_in(bucket);
    if (within.size() < crowded || spread_of(shapes, within, side / 4).count < crowded) continue;
    auto finer = std::make_shared<PlanIndex>();
    finer->fit(shapes, within, side / 4, buckets_per_shape);
    finer_.resize(starts_.size());
    finer_[bucket] = std::move(finer);
  }
}

}  // namespace voxway
