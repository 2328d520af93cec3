// A layered heightfield, as in Recast, but sampled at nodes and not over cells, so that no floor is made
// wider than it is. Gaps are then filled by morphological closing (Serra, "Image Analysis and Mathematical
// Morphology", 1982): nodes that miss the floor narrowly take its height, and those on its edge are dropped.
//
// Invariant: a span that is linked lies on the geometry, or has spans of the same surface all round it.
#include "bake/dense/heightfield.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace voxway::bake {
namespace {

/// A node on an edge that two triangles share is in both, in spite of rounding.
constexpr double on_edge = 1e-7;
/// Nothing steeper is followed from node to node, whatever slope the agent takes.
constexpr double steepest_link = 4;

bool is_gentle(const scene::Triangle& triangle, double gradient) {
  const auto& [a, b, c] = triangle.corners;
  const Point normal = cross(b - a, c - a);
  return dot(plan(normal), plan(normal)) < normal.y * normal.y * gradient * gradient;
}

/// Calls `visit(x, z, height)` for each node of `range` that is in a triangle.
template <class Visit>
void for_each_node(const scene::Triangle& triangle, const std::array<Vec2, 3>& corners, NodeRange range,
                   Visit visit) {
  if (range.empty()) return;
  const Vec2 ab = corners[1] - corners[0];
  const Vec2 ac = corners[2] - corners[0];
  const double area = cross(ab, ac);
  if (std::abs(area) < on_edge) return;
  // The weights of the three corners are linear in x and z.
  const Vec2 u = Vec2{ac.z, -ac.x} * (1 / area);
  const Vec2 v = left_of(ab) * (1 / area);
  const auto& [a, b, c] = triangle.corners;
  const double width = range.last_x - range.first_x;
  for (int z = range.first_z; z <= range.last_z; ++z) {
    const Vec2 offset = Vec2{double(range.first_x), double(z)} - corners[0];
    double at_b = dot(u, offset);
    double at_c = dot(v, offset);
    const auto most = [&](double first, double rate) { return first + std::max(0.0, rate * width); };
    if (std::min({most(at_b, u.x), most(at_c, v.x), most(1 - at_b - at_c, -u.x - v.x)}) < -on_edge) continue;
    for (int x = range.first_x; x <= range.last_x; ++x, at_b += u.x, at_c += v.x) {
      if (std::min({at_b, at_c, 1 - at_b - at_c}) >= -on_edge)
        visit(x, z, a.y + (b.y - a.y) * at_b + (c.y - a.y) * at_c);
    }
  }
}

class SurfaceSampler {
 public:
  explicit SurfaceSampler(const VoxelRules& rules)
      : rules_(rules),
        reach_(rules.reach / rules.spacing),
        gradient_(std::min(rules.faces.gradient, steepest_link)),
        link_(rules.ledge() + gradient_ * rules.spacing) {}

  Heightfield sample(std::span<const Cluster> dense, std::span<const scene::Triangle* const> exact) {
    for (const Cluster& cluster : dense) mark_pages(cluster.box);
    spans_.reserve(dense_heights_.size() * side * side);
    for (const scene::Triangle* triangle : exact) add_exact(*triangle, false);
    for (const Cluster& cluster : dense) {
      for (const scene::Triangle* triangle : cluster.triangles) {
        const auto corners = in_nodes(*triangle, rules_);
        if (triangle->point) {
          add_point(*triangle, corners);
        } else {
          add_hits(*triangle, corners, NodeRange::nodes(corners, on_edge), Span::Kind::dense);
        }
      }
    }
    if (dense[0].triangles[0]->point) {
      add_feet();
    } else {
      for (const Cluster& cluster : dense) add_near(cluster);
      for (const scene::Triangle* triangle : exact) add_exact(*triangle, true);
    }
    link();
    erode();
    fill_pits();
    return {std::move(spans_), std::move(first_)};
  }

 private:
  static constexpr int side = SparseGrid::page_side;

  /// The pages hold every node of every voxel that dense geometry is in.
  void mark_pages(const Box& box) {
    const NodeRange range = NodeRange::squares(in_nodes(box, rules_), std::max(3, rules_.least_window) + 1);
    for (int z = range.first_z & -side; z <= range.last_z; z += side) {
      for (int x = range.first_x & -side; x <= range.last_x; x += side) {
        const std::size_t page = first_.page(x, z);
        const NodeRange own = range.within({x, z, x + side - 1, z + side - 1});
        if (page == pages_.size()) {
          dense_heights_.emplace_back();
          pages_.push_back(own);
        }
        pages_[page] = pages_[page].with(own);
        dense_heights_[page].add(box.min.y - link_);
        dense_heights_[page].add(box.max.y + link_);
      }
    }
  }

  void add_exact(const scene::Triangle& triangle, bool near) {
    const bool gentle = is_gentle(triangle, gradient_);
    if (!gentle && (near || !is_gentle(triangle, steepest_link))) return;
    // A triangle may be too large for its nodes to be counted in an int.
    constexpr double farthest_node = 1e9;
    const auto corners = in_nodes(triangle, rules_);
    auto clamped = corners;
    for (Vec2& corner : clamped) {
      corner = {std::clamp(corner.x, -farthest_node, farthest_node),
                std::clamp(corner.z, -farthest_node, farthest_node)};
    }
    const NodeRange all = NodeRange::nodes(clamped, near ? reach_ : on_edge);
    const Interval heights = heights_of(triangle);
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      const NodeRange range = all.within(pages_[page]);
      if (range.empty()) continue;
      if (!near) {
        add_hits(triangle, corners, range, gentle ? Span::Kind::ground : Span::Kind::steep);
      } else if (heights.high >= dense_heights_[page].low && heights.low <= dense_heights_[page].high) {
        add_near(triangle, corners, range);
      }
    }
  }

  /// Adds a span, or widens the one that is within the headroom. That one's top is left as it was.
  Span& span_at(int x, int z, double height, const scene::Triangle& triangle, Span::Kind kind) {
    const double headroom = rules_.faces.headroom - height_tolerance;
    std::int32_t* link = &first_.at(x, z);
    while (*link >= 0 && spans_[*link].low - height >= headroom) link = &spans_[*link].below;
    if (*link < 0 || height - spans_[*link].top >= headroom) {
      const std::int32_t below = std::exchange(*link, std::int32_t(spans_.size()));
      spans_.push_back({height, height, &triangle, x, z, below, {-1, -1, -1, -1}, 0, kind});
      return spans_.back();
    }
    Span& span = spans_[*link];
    if (height < span.low) {
      span.low = height;
      if (span.below >= 0 && height - spans_[span.below].top < headroom) {
        Span& lower = spans_[span.below];
        lower.kind = Span::Kind::unused;
        span.low = lower.low;
        span.below = lower.below;
      }
    }
    return span;
  }

  void add_hits(const scene::Triangle& triangle, const std::array<Vec2, 3>& corners, NodeRange range,
                Span::Kind kind) {
    for_each_node(triangle, corners, range, [&](int x, int z, double height) {
      Span& span = span_at(x, z, height, triangle, kind);
      if (height <= span.top + height_tolerance / 10) return;
      // Grass on exact ground is walked through.
      if (span.kind == Span::Kind::ground && kind == Span::Kind::dense &&
          height <= span.top + rules_.step() && !is_gentle(triangle, gradient_))
        return;
      span.top = height;
      span.triangle = &triangle;
      span.kind = kind;
    });
  }

  /// The first span of a node that may be the same surface as something at these heights, or that hides it.
  [[nodiscard]] std::int32_t span_near(int x, int z, Interval heights) const {
    std::int32_t index = first_.find(x, z);
    while (index >= 0 && (heights.low > spans_[index].top + rules_.step() ||
                          heights.high < spans_[index].low - rules_.faces.headroom))
      index = spans_[index].below;
    return index;
  }

  void add_near(const Cluster& cluster) {
    const NodeRange range = NodeRange::nodes(in_nodes(cluster.box, rules_), reach_);
    bool whole = true;
    for (int z = range.first_z; z <= range.last_z && whole; ++z) {
      for (int x = range.first_x; x <= range.last_x && whole; ++x) {
        // The ends are swapped, so that the span has to suit the highest triangle and the lowest.
        const std::int32_t index = span_near(x, z, {cluster.box.max.y, cluster.box.min.y});
        whole = index >= 0 && spans_[index].kind != Span::Kind::near;
      }
    }
    if (whole) return;
    for (const scene::Triangle* triangle : cluster.triangles) {
      if (!is_gentle(*triangle, gradient_)) continue;
      const auto corners = in_nodes(*triangle, rules_);
      add_near(*triangle, corners, NodeRange::nodes(corners, reach_));
    }
  }

  /// Gives a triangle's height to the nodes within reach of it that have nothing there.
  void add_near(const scene::Triangle& triangle, const std::array<Vec2, 3>& corners, NodeRange range) {
    const Interval heights = heights_of(triangle);
    for (int z = range.first_z; z <= range.last_z; ++z) {
      for (int x = range.first_x; x <= range.last_x; ++x) {
        const std::int32_t index = span_near(x, z, heights);
        if (index >= 0 && (spans_[index].kind != Span::Kind::near || spans_[index].top >= heights.high))
          continue;
        const double height = nearest_height(triangle, corners, {double(x), double(z)});
        if (height == -infinity) continue;
        if (index >= 0) {
          spans_[index].top = std::max(spans_[index].top, height);
        } else {
          push_span({height, height, &triangle, x, z}, Span::Kind::near);
        }
      }
    }
  }

  /// The height of the nearest point of a triangle's outline, or minus infinity if that is out of reach.
  [[nodiscard]] double nearest_height(const scene::Triangle& triangle, const std::array<Vec2, 3>& corners,
                                      Vec2 node) const {
    double least = reach_ * reach_;
    double height = -infinity;
    for (int from = 2, to = 0; to < 3; from = to++) {
      const Vec2 along = corners[to] - corners[from];
      const double share = std::clamp(dot(node - corners[from], along) / dot(along, along), 0.0, 1.0);
      const Vec2 off = corners[from] + along * share - node;
      if (dot(off, off) >= least) continue;
      least = dot(off, off);
      height = triangle.corners[from].y + (triangle.corners[to].y - triangle.corners[from].y) * share;
    }
    return height;
  }

  void push_span(Span span, Span::Kind kind) {
    span.kind = kind;
    span.below = std::exchange(first_.at(span.x, span.z), std::int32_t(spans_.size()));
    spans_.push_back(span);
  }

  /// A span's top is the mean of its highest layer of points, which evens out a scanner's noise.
  void add_point(const scene::Triangle& point, const std::array<Vec2, 3>& corners) {
    const NodeRange range = NodeRange::nodes(corners, reach_);
    const double height = point.corners[0].y;
    const double layer = std::min(2 * rules_.spacing, rules_.step() + 2 * rules_.tolerance);
    for (int z = range.first_z; z <= range.last_z; ++z) {
      for (int x = range.first_x; x <= range.last_x; ++x) {
        const Vec2 off = Vec2{double(x), double(z)} - corners[0];
        if (dot(off, off) > reach_ * reach_) continue;
        Span& span = span_at(x, z, height, point, Span::Kind::near);
        if (height > span.top + layer) span.points = 0;
        if (height >= span.top - layer && span.points < UINT16_MAX)
          span.top += (height - span.top) / ++span.points;
      }
    }
  }

  /// The points of a wall reach the nodes before it. The floor goes on there, up to the wall itself.
  void add_feet() {
    for (std::size_t i = spans_.size(); i-- > 0;) {
      const Span span = spans_[i];
      if (span.kind == Span::Kind::near && span.top - span.low > rules_.step() + 2 * rules_.tolerance)
        push_span({span.low, span.low, span.triangle, span.x, span.z}, Span::Kind::foot);
    }
  }

  /// Two spans are linked if each is the nearest to the other.
  void link() {
    constexpr std::array<int, 5> steps = {0, 1, 0, -1, 0};
    for (Span& span : spans_) {
      const Interval wanted = dense_heights_[first_.find_page(span.x, span.z)];
      if (span.kind == Span::Kind::unused || span.top < wanted.low || span.top > wanted.high) continue;
      for (int way = 0; way < 4; ++way) {
        double least = link_;
        for (std::int32_t other = first_.find(span.x + steps[way + 1], span.z + steps[way]); other >= 0;
             other = spans_[other].below) {
          const double rise = std::abs(spans_[other].top - span.top);
          if (rise > least) continue;
          least = rise;
          span.next[way] = other;
        }
      }
    }
    drop_one_way_links();
  }

  void drop_one_way_links() {
    for (std::size_t i = 0; i < spans_.size(); ++i) {
      for (int way = 0; way < 4; ++way) {
        std::int32_t& other = spans_[i].next[way];
        if (other >= 0 && spans_[other].next[way ^ 2] != std::int32_t(i)) other = -1;
      }
    }
  }

  void erode() {
    std::vector<Span*> outermost;
    for (Span& span : spans_) {
      if (span.kind != Span::Kind::near && span.kind != Span::Kind::foot) continue;
      bool inside = true;
      for (int way = 0; way < 4; ++way)
        inside = inside && span.next[way] >= 0 && spans_[span.next[way]].next[(way + 1) % 4] >= 0;
      if (!inside) outermost.push_back(&span);
    }
    for (Span* span : outermost) {
      for (int way = 0; way < 4; ++way) {
        if (const std::int32_t other = std::exchange(span->next[way], -1); other >= 0)
          spans_[other].next[way ^ 2] = -1;
      }
    }
  }

  /// A node that falls in a joint between two planks takes the height of the lower plank.
  void fill_pits() {
    for (Span& span : spans_) {
      for (int way = 0; way < 2; ++way) {
        if (span.kind == Span::Kind::ground || span.next[way] < 0 || span.next[way + 2] < 0) continue;
        const double sides = std::min(spans_[span.next[way]].top, spans_[span.next[way + 2]].top);
        if (sides > span.top + rules_.tolerance) span.top = sides;
      }
    }
  }

  const VoxelRules& rules_;
  double reach_;  // In spacings.
  double gradient_;
  double link_;  // The greatest rise from one node to the next on one surface.
  std::vector<Span> spans_;
  SparseGrid first_;
  std::vector<NodeRange> pages_;  // The part of each that is near dense geometry.
  std::vector<Interval>
      dense_heights_;  // For each page, the heights from which dense geometry is a link away.
};

}  // namespace

Heightfield sample_surfaces(std::span<const Cluster> dense, std::span<const scene::Triangle* const> exact,
                            const VoxelRules& rules) {
  return SurfaceSampler(rules).sample(dense, exact);
}

}  // namespace voxway::bake
