// Conservative voxelisation, by clipping each triangle to columns. The parts in one column that block the
// same floors make a voxel, which keeps their heights and their 8-DOP in plan (Klosowski and others,
// "Efficient Collision Detection Using Bounding Volume Hierarchies of k-DOPs", 1998). Neighbours are then
// merged into convex hulls, in the order of a quadtree from its leaves up.
//
// Invariant: a prism holds all the geometry of its voxels, its outline stays within half a voxel of them, and
// it blocks no sampled floor that none of them blocks.
#include "bake/dense/voxel_prisms.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/sort_by_key.hpp"
#include "base/union_find.hpp"
#include "geometry/convex_hull.hpp"

namespace voxway::bake {
namespace {

// In voxels. With the 8-DOP's own error of up to 0.22, they leave a gap one voxel wider than the agent open.
constexpr double deepest_pocket = 0.4;
constexpr double most_added_corner = 0.125;

/// The extent of a set of points along x, x + z, z and z - x.
struct Octagon {
  std::array<Interval, 4> extents;

  static std::array<double, 4> project(Vec2 at) { return {at.x, at.x + at.z, at.z, at.z - at.x}; }
  void add(Vec2 point) {
    const auto along = project(point);
    for (int i = 0; i < 4; ++i) extents[i].add(along[i]);
  }
  [[nodiscard]] bool is_within(Vec2 point, double distance) const {
    const auto along = project(point);
    for (int i = 0; i < 4; ++i) {
      const double pad = i % 2 == 0 ? distance : distance * std::numbers::sqrt2;
      if (along[i] < extents[i].low - pad || along[i] > extents[i].high + pad) return false;
    }
    return true;
  }
  /// Grown by a square that reaches `pad` each way.
  [[nodiscard]] std::vector<Vec2> corners(double pad) const {
    const auto low = [&](int i) { return extents[i].low - pad * (1 + i % 2); };
    const auto high = [&](int i) { return extents[i].high + pad * (1 + i % 2); };
    return {{high(0), high(0) + low(3)},  {high(0), high(1) - high(0)}, {high(1) - high(2), high(2)},
            {high(2) - high(3), high(2)}, {low(0), low(0) + high(3)},   {low(0), low(1) - low(0)},
            {low(1) - low(2), low(2)},    {low(2) - low(3), low(2)}};
  }
};

/// A voxel, and once it leads a set of them, their prism.
struct PrismVoxel {
  Octagon octagon;
  Interval blocked;  // The heights of the floors that it would be in the way on.
  Interval limits;   // How far `blocked` may grow before it takes in another floor.
  const scene::Triangle* triangle = nullptr;
  std::int32_t next = -1;  // In its column.
  std::int32_t refused = -1;
  bool blocks = false;  // Some floor is in `blocked`.
  std::vector<Vec2> outline = {};
};

struct VoxelColumn {
  int x;
  int z;
  std::size_t first_floor;
  std::size_t end_floor;
  std::int32_t first_voxel = -1;
};

/// A triangle, cut by up to four planes.
struct Fragment {
  std::array<Point, 8> corners;
  int count = 0;

  /// Into the parts where `axis` is below `at`, and where it is not.
  void cut(double Point::* axis, double at, Fragment& before, Fragment& after) const {
    after.count = before.count = 0;
    for (int from = count - 1, to = 0; to < count; from = to++) {
      const Point& a = corners[from];
      const Point& b = corners[to];
      if ((a.*axis < at) != (b.*axis < at)) {
        Point crossing = a + (b - a) * ((at - a.*axis) / (b.*axis - a.*axis));
        crossing.*axis = at;
        before.add(crossing);
        after.add(crossing);
      }
      (b.*axis < at ? before : after).add(b);
    }
  }
  void add(Point corner) {
    // Only rounding can make more corners than fit, and then they coincide.
    if (count < int(corners.size())) corners[count++] = corner;
  }
};

class PrismBuilder {
 public:
  PrismBuilder(const PlanarPatches& patches, const VoxelRules& rules)
      : patches_(patches), rules_(rules), sill_(std::min(rules.step(), 0.9 * rules.faces.headroom)) {}

  void add(const scene::Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const NodeRange range =
        NodeRange::squares({in_voxels(plan(a)), in_voxels(plan(b)), in_voxels(plan(c))}, 0);
    if (range.first_x == range.last_x && range.first_z == range.last_z)
      return add(range.first_x, range.first_z, triangle.corners, triangle);
    // What is left of the triangle, and of one row of it, is passed to and fro between two fragments.
    auto& [rest, next, row, next_in_row, part] = fragments_;
    std::copy_n(triangle.corners.begin(), 3, rest.corners.begin());
    rest.count = 3;
    std::array rows = {&rest, &next};
    for (int z = range.first_z; z <= range.last_z; ++z, std::swap(rows[0], rows[1])) {
      if (z < range.last_z) rows[0]->cut(&Point::z, rules_.origin.z + (z + 1) * rules_.voxel, row, *rows[1]);
      std::array strip = {z < range.last_z ? &row : rows[0], &next_in_row};
      for (int x = range.first_x; x <= range.last_x && strip[0]->count > 0;
           ++x, std::swap(strip[0], strip[1])) {
        if (x < range.last_x)
          strip[0]->cut(&Point::x, rules_.origin.x + (x + 1) * rules_.voxel, part, *strip[1]);
        const Fragment& inside = x < range.last_x ? part : *strip[0];
        if (inside.count > 0) add(x, z, {inside.corners.data(), std::size_t(inside.count)}, triangle);
      }
    }
  }

  void finish(std::vector<Face>& faces) {
    for (PrismVoxel& voxel : voxels_) {
      // Ledges are measured for a body with no width, which must not slip between the points of a wall.
      voxel.outline =
          voxel.octagon.corners(has_tops() && voxel.triangle->point ? rules_.voxel / 2 : prism_padding);
      // Where a height is reported, as headroom or as a step, it is kept to within half a voxel.
      if (!voxel.blocks && voxel.limits.low > -infinity)
        voxel.limits.low = std::max(voxel.limits.low, voxel.blocked.low - rules_.voxel / 2);
      if (has_tops()) voxel.limits.high = std::min(voxel.limits.high, voxel.blocked.high + rules_.voxel / 2);
    }
    UnionFind sets(voxels_.size());
    for (const Pair& pair : neighbours()) merge(sets, sets.leader_of(pair.a), sets.leader_of(pair.b));
    for (PrismVoxel& voxel : voxels_) {
      if (!voxel.outline.empty()) add_faces(voxel, faces);
    }
  }

 private:
  struct Pair {
    std::int32_t a;
    std::int32_t b;
    int level;
  };

  [[nodiscard]] Vec2 in_voxels(Vec2 point) const { return (point - rules_.origin) * (1 / rules_.voxel); }
  [[nodiscard]] bool has_tops() const { return rules_.faces.highest_ledge > 0; }
  [[nodiscard]] std::int32_t first_voxel(int x, int z) const {
    const std::int32_t column = column_at_.find(x, z);
    return column < 0 ? -1 : columns_[column].first_voxel;
  }

  VoxelColumn& column(int x, int z) {
    std::int32_t& index = column_at_.at(x, z);
    if (index >= 0) return columns_[index];
    index = std::int32_t(columns_.size());
    const double nodes = rules_.voxel / rules_.spacing;
    constexpr double rounding = 1e-6;
    found_.clear();
    for (int node_z = round_down(z * nodes + rounding); node_z + rounding < (z + 1) * nodes + 1; ++node_z) {
      for (int node_x = round_down(x * nodes + rounding); node_x + rounding < (x + 1) * nodes + 1; ++node_x)
        patches_.add_floors(node_x, node_z, found_);
    }
    columns_.push_back({x, z, floors_.size(), floors_.size() + found_.size()});
    floors_.insert(floors_.end(), found_.begin(), found_.end());
    return columns_.back();
  }

  void add(int x, int z, std::span<const Point> part, const scene::Triangle& triangle) {
    Interval heights;
    for (const Point corner : part) heights.add(corner.y);
    const Interval blocked = {heights.low - rules_.faces.headroom, heights.high - sill_};
    VoxelColumn& own = column(x, z);
    Interval limits = {-infinity, infinity};
    bool blocks = false;
    for (std::size_t i = own.first_floor; i < own.end_floor; ++i) {
      if (floors_[i] >= blocked.high) {
        limits.high = std::min(limits.high, floors_[i]);
      } else if (floors_[i] <= blocked.low + height_tolerance) {
        limits.low = std::max(limits.low, floors_[i] - height_tolerance);
      } else {
        blocks = true;
      }
    }
    std::int32_t at = own.first_voxel;
    while (at >= 0 && (voxels_[at].limits.low != limits.low || voxels_[at].limits.high != limits.high))
      at = voxels_[at].next;
    if (at < 0) {
      at = std::int32_t(voxels_.size());
      voxels_.push_back({{}, blocked, limits, &triangle, std::exchange(own.first_voxel, at), -1, blocks});
    }
    PrismVoxel& voxel = voxels_[at];
    voxel.blocked = {std::min(voxel.blocked.low, blocked.low), std::max(voxel.blocked.high, blocked.high)};
    for (const Point corner : part) voxel.octagon.add(plan(corner));
  }

  static bool block_alike(const PrismVoxel& a, const PrismVoxel& b) {
    return a.blocked.low >= b.limits.low && a.blocked.high <= b.limits.high &&
           b.blocked.low >= a.limits.low && b.blocked.high <= a.limits.high;
  }

  /// Voxels in columns that touch, in the order in which a quadtree's nodes would join them.
  [[nodiscard]] std::vector<Pair> neighbours() const {
    std::vector<Pair> pairs;
    for (const VoxelColumn& own : columns_) {
      for (const auto& [dx, dz] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
        const auto across_x = int(std::bit_width(unsigned(own.x ^ (own.x + dx))));
        const auto across_z = int(std::bit_width(unsigned(own.z ^ (own.z + dz))));
        const int level = 2 * std::max(2 * across_x, 2 * across_z + 1) + (dx * dz != 0 ? 1 : 0);
        for (std::int32_t b = first_voxel(own.x + dx, own.z + dz); b >= 0; b = voxels_[b].next) {
          for (std::int32_t a = own.first_voxel; a >= 0; a = voxels_[a].next) {
            if (block_alike(voxels_[a], voxels_[b])) pairs.push_back({a, b, level});
          }
        }
      }
    }
    constexpr std::size_t levels = 132;
    sort_by_key(pairs, levels, [](const Pair& pair) { return std::size_t(pair.level); });
    return pairs;
  }

  void merge(UnionFind& sets, std::uint32_t one, std::uint32_t other) {
    const auto [first, second] = std::minmax(one, other);
    PrismVoxel& a = voxels_[first];
    PrismVoxel& b = voxels_[second];
    if (first == second || b.refused == std::int32_t(first) || !block_alike(a, b)) return;
    b.refused = std::int32_t(first);
    points_ = a.outline;
    points_.insert(points_.end(), b.outline.begin(), b.outline.end());
    convex_hull(points_, hull_);
    const auto is_of_a = [&](Vec2 corner) {
      return std::find(a.outline.begin(), a.outline.end(), corner) != a.outline.end();
    };
    Vec2 from = hull_.back();
    for (const Vec2 to : hull_) {
      const int steps = round_down(distance(from, to) / (deepest_pocket * rules_.voxel));
      if (steps > 1 && is_of_a(from) != is_of_a(to)) {
        for (int i = 1; i < steps; ++i) {
          if (!is_near(sets, first, second, from + (to - from) * (double(i) / steps))) return;
        }
      }
      from = to;
    }
    sets.join(first, second);
    a.outline = hull_;
    b.outline = {};
    a.blocked = {std::min(a.blocked.low, b.blocked.low), std::max(a.blocked.high, b.blocked.high)};
    a.limits = {std::max(a.limits.low, b.limits.low), std::min(a.limits.high, b.limits.high)};
    a.blocks = a.blocks || b.blocks;
  }

  /// Whether a voxel of either set is near a point.
  bool is_near(UnionFind& sets, std::uint32_t first, std::uint32_t second, Vec2 point) const {
    const Vec2 at = in_voxels(point);
    const NodeRange range = NodeRange::squares({at, at, at}, deepest_pocket);
    for (int z = range.first_z; z <= range.last_z; ++z) {
      for (int x = range.first_x; x <= range.last_x; ++x) {
        for (std::int32_t voxel = first_voxel(x, z); voxel >= 0; voxel = voxels_[voxel].next) {
          const std::uint32_t set = sets.leader_of(voxel);
          if ((set == first || set == second) &&
              voxels_[voxel].octagon.is_within(point, deepest_pocket * rules_.voxel))
            return true;
        }
      }
    }
    return false;
  }

  /// The face lies a sill below the prism's top, so that it leaves alone the floors that step over it.
  void add_faces(PrismVoxel& prism, std::vector<Face>& faces) {
    convex_hull(prism.outline, hull_);
    circumscribe(hull_, most_added_corner * rules_.voxel);
    const double bottom = prism.blocked.low + rules_.faces.headroom;
    const double top = prism.blocked.high + (has_tops() ? sill_ : 0);
    for (std::size_t i = 1; i + 1 < hull_.size(); i += 2) {
      const std::array corners = {hull_[0], hull_[i], hull_[i + 1], hull_[std::min(i + 2, hull_.size() - 1)]};
      faces.push_back(make_slab(corners, {{}, top}, top - bottom, prism.triangle, rules_.faces));
      if (!has_tops()) faces.back().kind = Face::Kind::solid;
    }
  }

  const PlanarPatches& patches_;
  const VoxelRules& rules_;
  double sill_;  // What rises no more than this is stepped over.
  std::array<Fragment, 5> fragments_;
  SparseGrid column_at_;
  std::vector<VoxelColumn> columns_;
  std::vector<PrismVoxel> voxels_;
  std::vector<double> floors_;
  std::vector<double> found_;
  std::vector<Vec2> points_;
  std::vector<Vec2> hull_;
};

}  // namespace

void add_prisms(std::span<const Cluster> clusters, const PlanarPatches& patches, const VoxelRules& rules,
                std::vector<Face>& faces) {
  PrismBuilder builder(patches, rules);
  for (const Cluster& cluster : clusters) {
    for (const scene::Triangle* triangle : cluster.triangles) builder.add(*triangle);
  }
  builder.finish(faces);
}

}  // namespace voxway::bake
