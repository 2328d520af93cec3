// A bounding volume hierarchy with four boxes to a node, which are tested at once (Dammertz, Hanika and
// Keller, "Shallow Bounding Volume Hierarchies", 2008). It is split by the surface area heuristic over bins
// (Wald, "On Fast Construction of SAH-based Bounding Volume Hierarchies", 2007), and searched by branch and
// bound.
//
// Invariant: a box holds all the faces under it, but for the rounding to floats, which a search allows for.
#include "flight/triangle_tree.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "geometry/vector.hpp"

namespace voxway::flight {
namespace {

/// Below this depth faces are halved by number, which bounds the depth of a tree.
constexpr int deepest = 48;
constexpr int most_pending = 3 * (deepest + 32) + 1;
constexpr float far = 3e38F;

Lanes lanes_of(Point p) { return Lanes{float(p.x), float(p.y), float(p.z), 0}; }

/// A box whose lanes are x, y and z.
struct Bounds {
  Lanes low = all(far);
  Lanes high = all(-far);

  void add(const Bounds& other) {
    low = least(low, other.low);
    high = most(high, other.high);
  }
  [[nodiscard]] float half_area() const {
    const Lanes size = high - low;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
  }
};

struct Leaf {
  Bounds bounds;
  std::int32_t face;

  [[nodiscard]] Lanes key() const { return bounds.low + bounds.high; }
};

struct Group {
  std::span<Leaf> leaves;
  Bounds bounds;

  explicit Group(std::span<Leaf> of = {}) : leaves(of) {
    for (const Leaf& leaf : leaves) bounds.add(leaf.bounds);
  }
};

/// Puts the leaves on one side of the best plane first, and counts them. 0 if no plane parts them.
std::size_t part_by_area(std::span<Leaf> leaves) {
  constexpr int bins = 8;
  Bounds keys;
  for (const Leaf& leaf : leaves) keys.add({leaf.key(), leaf.key()});
  const Lanes scale = all(bins - 0.01F) / (keys.high - keys.low + all(1e-6F));
  const auto bins_of = [&](const Leaf& leaf) { return (leaf.key() - keys.low) * scale; };
  struct Bin {
    Bounds bounds;
    float count = 0;

    void add(const Bin& other) {
      bounds.add(other.bounds);
      count += other.count;
    }
    [[nodiscard]] float cost() const { return count == 0 ? far / 4 : bounds.half_area() * count; }
  };
  std::array<std::array<Bin, bins>, 3> filled;
  for (const Leaf& leaf : leaves) {
    const Lanes bin = bins_of(leaf);
    for (int axis = 0; axis < 3; ++axis) filled[axis][int(bin[axis])].add({leaf.bounds, 1});
  }
  float cheapest = far / 4;
  int best_axis = 0;
  int best_bin = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, bins> above = filled[axis];
    for (int i = bins - 2; i > 0; --i) above[i].add(above[i + 1]);
    Bin below;
    for (int i = 1; i < bins; ++i) {
      below.add(filled[axis][i - 1]);
      if (const float cost = below.cost() + above[i].cost(); cost < cheapest) {
        cheapest = cost;
        best_axis = axis;
        best_bin = i;
      }
    }
  }
  // Standard libraries partition in different orders, and the order decides between faces that are equally
  // near.
  std::size_t middle = 0;
  for (Leaf& leaf : leaves) {
    if (int(bins_of(leaf)[best_axis]) < best_bin) std::swap(leaf, leaves[middle++]);
  }
  return middle;
}

/// Returns the new node's number.
std::int32_t build(const Group& whole, int depth, std::vector<TriangleTree::Node>& nodes) {
  std::array<Group, 4> groups;
  groups[0] = whole;
  for (std::size_t count = 1; count < std::min(groups.size(), whole.leaves.size()); ++count) {
    const auto weight = [](const Group& group) {
      return group.leaves.size() > 1 ? group.bounds.half_area() * float(group.leaves.size()) : -1;
    };
    Group& widest = *std::max_element(groups.begin(), groups.end(),
                                      [&](const Group& a, const Group& b) { return weight(a) < weight(b); });
    const std::span<Leaf> leaves = widest.leaves;
    std::size_t middle = depth < deepest && whole.leaves.size() > groups.size() ? part_by_area(leaves) : 0;
    if (middle == 0) middle = leaves.size() / 2;
    widest = Group(leaves.first(middle));
    groups[count] = Group(leaves.subspan(middle));
  }
  const std::size_t node = nodes.size();
  nodes.emplace_back();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const auto& [leaves, bounds] = groups[i];
    const std::int32_t child = leaves.size() > 1 ? build(groups[i], depth + 1, nodes)
                               : leaves.empty()  ? 0
                                                 : ~leaves[0].face;
    nodes[node].children[i] = child;
    for (int axis = 0; axis < 3; ++axis) {
      nodes[node].sides[axis][0][i] = leaves.empty() ? NAN : bounds.low[axis];
      nodes[node].sides[axis][1][i] = leaves.empty() ? NAN : bounds.high[axis];
    }
  }
  return std::int32_t(node);
}

/// The lesser of `room` and the height of a face over the segment from `a` to `b`, which does not touch it.
double height_over(const Face& face, Point a, Point b, double room) {
  constexpr double hair = 1e-6;
  const double length = distance(plan(a), plan(b));
  const Vec2 heading = length > hair ? unit(plan(b - a)) : Vec2{1, 0};
  const auto aside = [&](Point p) { return cross(heading, plan(p - a)); };
  // Where the face meets the upright plane through the segment: how far along that, and how high.
  std::array<Vec2, 3> cut;
  std::size_t count = 0;
  for (int i = 0; i < 3; ++i) {
    Point at = face.corners[i];
    if (const Point next = face.corners[(i + 1) % 3]; std::abs(aside(at)) > hair) {
      if (std::abs(aside(next)) <= hair || (aside(at) < 0) == (aside(next) < 0)) continue;
      at = at + (next - at) * (aside(at) / (aside(at) - aside(next)));
    }
    cut[count++] = {dot(heading, plan(at - a)), at.y};
  }
  const auto offer = [&](double along, double height) {
    const double own =
        length > hair ? std::lerp(a.y, b.y, std::clamp(along / length, 0.0, 1.0)) : std::max(a.y, b.y);
    if (height > own) room = std::min(room, height - own);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 p = cut[i];
    const Vec2 q = cut[(i + 1) % count];
    if (p.x >= -hair && p.x <= length + hair) offer(p.x, p.z);
    for (const double end : {0.0, length}) {
      if ((p.x < end) != (q.x < end)) offer(end, std::lerp(p.z, q.z, (end - p.x) / (q.x - p.x)));
    }
  }
  return room;
}

/// A share of a segment. It has no branch, as which end it is held at cannot be predicted.
double share_within(double reach, double squared) {
  return std::min(1.0, std::max(0.0, reach / squared));  // 0 for no length.
}

/// The nearest points of the segments from `a` to `b` and from `p` to `q`.
std::array<Point, 2> nearest_pair(Point a, Point b, Point p, Point q) {
  const Point along = b - a;
  const Point edge = q - p;
  if (a == b) return {a, p + edge * share_within(dot(a - p, edge), dot(edge, edge))};
  const Point normal = cross(along, edge);
  const Point guess = a + along * share_within(dot(cross(p - a, edge), normal), dot(normal, normal));
  const Point on_edge = p + edge * share_within(dot(guess - p, edge), dot(edge, edge));
  return {a + along * share_within(dot(on_edge - a, along), dot(along, along)), on_edge};
}

}  // namespace

VOXWAY_FLATTEN void approach(const Face& face, Point a, Point b, Contact& best) {
  const auto& [p, q, r] = face.corners;
  const auto offer = [&](Point on_segment, Point on_face) {
    const Point gap = on_segment - on_face;
    if (dot(gap, gap) < best.distance * best.distance) best = {norm(gap), on_segment, on_face, &face};
  };
  const Point normal = cross(q - p, r - p);
  const double squared = dot(normal, normal);
  if (squared == 0) return offer(nearest_on_segment(p, a, b), p);
  const double over_a = dot(a - p, normal);
  const double over_b = dot(b - p, normal);
  const bool crosses = (over_a < 0) != (over_b < 0);
  // The square of how far beside the face the segment may be, and still be nearer than `best`.
  const double spare =
      best.distance * best.distance - (crosses ? 0 : std::min(over_a * over_a, over_b * over_b) / squared);
  if (spare <= 0) return;

  // The point of the segment that is nearest to the plane settles it, if it is over the face.
  const bool a_nearer = std::abs(over_a) <= std::abs(over_b);
  const Point at = crosses ? a + (b - a) * (over_a / (over_a - over_b)) : a_nearer ? a : b;
  bool over_face = true;
  std::array<bool, 3> faces_edge;
  for (int i = 0; i < 3; ++i) {
    const Point from = face.corners[i];
    const Point out = cross(face.corners[i == 2 ? 0 : i + 1] - from, normal);
    const auto [less, more] = std::minmax({dot(a - from, out), dot(b - from, out)});
    if (less > 0 && less * less >= spare * dot(out, out)) return;
    const bool beyond = dot(at - from, out) > 0;
    faces_edge[i] = beyond || more > 0;
    over_face = over_face && !beyond;
  }
  if (over_face) return offer(at, crosses ? at : at - normal * ((a_nearer ? over_a : over_b) / squared));

  for (int i = 0; i < 3; ++i) {
    if (!faces_edge[i]) continue;
    const auto [on_segment, on_edge] = nearest_pair(a, b, face.corners[i], face.corners[(i + 1) % 3]);
    offer(on_segment, on_edge);
  }
}

TriangleTree::TriangleTree(std::vector<Face> faces, std::shared_ptr<const TriangleTree> base,
                           std::vector<std::uint32_t> hidden)
    : faces_(std::move(faces)), base_(std::move(base)), hidden_(std::move(hidden)) {
  std::erase_if(faces_, [](const Face& face) {
    const auto& [a, b, c] = face.corners;
    return (a != b || b != c) && !(norm(cross(b - a, c - a)) > 1e-12);
  });
  std::vector<Leaf> leaves(faces_.size());
  if (!faces_.empty()) low_ = high_ = faces_[0].corners[0];
  if (base_ && !base_->faces_.empty()) {
    low_ = base_->low_;
    high_ = base_->high_;
  }
  for (std::size_t i = 0; i < faces_.size(); ++i) {
    leaves[i].face = std::int32_t(i);
    for (const Point corner : faces_[i].corners) {
      leaves[i].bounds.add({lanes_of(corner), lanes_of(corner)});
      low_ = lowest(low_, corner);
      high_ = highest(high_, corner);
    }
  }
  build(Group(leaves), 0, nodes_);
  nodes_.shrink_to_fit();
}

template <class Visit>
void TriangleTree::search(Point a, Point b, Reach reach, Visit visit) const {
  for (const TriangleTree* tree : {this, base_.get()}) {
    const auto visit_shown = [&](const Face& face, Reach& own) {
      return (tree != this && std::binary_search(hidden_.begin(), hidden_.end(), face.id)) ||
             visit(face, own);
    };
    if (tree != nullptr && !tree->faces_.empty() && !tree->search_own(a, b, reach, visit_shown)) return;
  }
}

template <class Visit>
bool TriangleTree::search_own(Point a, Point b, Reach& reach, Visit visit) const {
  const Point along = b - a;
  const bool is_line = a != b;
  const auto size = [](Point p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z); };
  const double rounding = 1e-6 * (size(a) + size(b) + reach.around + reach.above + 1);
  const std::array start = {a.x, a.y, a.z};
  const std::array move = {along.x, along.y, along.z};
  std::array<Lanes, 3> scale;
  std::array<int, 3> entry;  // The side by which the segment enters a box.
  std::array<std::array<Lanes, 2>, 3> origin;
  for (int axis = 0; axis < 3; ++axis) {
    const double inverse = std::abs(move[axis]) > 1e-20 ? 1 / move[axis] : 1e20;
    scale[axis] = all(inverse);
    entry[axis] = inverse < 0 ? 1 : 0;
  }
  std::array<std::array<Lanes, 2>, 3> own;  // The segment's box, with what is above it.
  Lanes squared_reach;
  const auto set_reach = [&] {
    for (int axis = 0; axis < 3; ++axis) {
      const double above = axis == 1 ? reach.above : 0;
      origin[axis] = {all(start[axis] + reach.around + rounding + above),
                      all(start[axis] - reach.around - rounding)};
      own[axis] = {all(start[axis] + std::min(move[axis], 0.0)),
                   all(start[axis] + std::max(move[axis], 0.0) + above)};
    }
    squared_reach = all((reach.around + rounding) * (reach.around + rounding));
  };
  set_reach();
  std::array<std::int32_t, most_pending + 1> pending;
  std::array<float, most_pending + 1> gaps;  // Squared, between the two boxes.
  pending[0] = 0;
  gaps[0] = 0;
  for (int count = 1; count > 0;) {
    const std::int32_t next = pending[--count];
    if (gaps[count] > squared_reach[0]) continue;
    if (next < 0) {
      const Reach before = reach;
      if (!visit(faces_[~next], reach)) return false;
      if (reach.around != before.around || reach.above != before.above) set_reach();
      continue;
    }
    const Node& node = nodes_[next];
    Lanes squared = all(0);
    for (int axis = 0; axis < 3; ++axis) {
      const Lanes gap =
          most(all(0), most(node.sides[axis][0] - own[axis][1], own[axis][0] - node.sides[axis][1]));
      squared = squared + gap * gap;
    }
    // A line also has to pass through the box, grown by the reach. Each excess is above 0 where it does not.
    Lanes excess = squared - squared_reach;
    if (is_line) {
      Lanes enters = all(0);
      Lanes leaves = all(1);
      for (int axis = 0; axis < 3; ++axis) {
        const int side = entry[axis];
        enters = most(enters, (node.sides[axis][side] - origin[axis][side]) * scale[axis]);
        leaves = least(leaves, (node.sides[axis][1 - side] - origin[axis][1 - side]) * scale[axis]);
      }
      excess = most(enters - leaves, excess);
    }
    const auto hits = is_at_most(excess, all(0));
    for (int i = 0; i < 4; ++i) {
      pending[count] = node.children[i];
      gaps[count] = squared[i];
      count -= hits[i];  // A true lane is -1.
    }
  }
  return true;
}

Contact TriangleTree::nearest(const Probe& probe) const {
  Contact best{probe.within};
  search(probe.a, probe.b, {probe.within, 0}, [&](const Face& face, Reach& reach) {
    if (probe.zones || !face.zone) approach(face, probe.a, probe.b, best);
    reach.around = best.distance;
    return best.face == nullptr || best.distance > probe.enough;
  });
  return best;
}

double TriangleTree::headroom(Point a, Point b, double within) const {
  search(a, b, {0, std::clamp(high_.y - std::min(a.y, b.y), 0.0, within)},
         [&](const Face& face, Reach& reach) {
           if (!face.zone) within = height_over(face, a, b, within);
           reach.above = std::min(reach.above, within);
           return true;
         });
  return within;
}

}  // namespace voxway::flight
