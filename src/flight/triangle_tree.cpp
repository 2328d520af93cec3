// A bounding volume hierarchy of boxes, searched by branch and bound for the face nearest to a segment.
//
// Invariant: a node's box holds all its faces.
#include "flight/triangle_tree.hpp"

#include <utility>

#include "geometry/vector.hpp"

namespace voxway::flight {
namespace {

constexpr std::uint32_t leaf_faces = 4;
constexpr int deepest = 96;

Point low_of(const Face& face) { return lowest(face.corners[0], lowest(face.corners[1], face.corners[2])); }
Point high_of(const Face& face) {
  return highest(face.corners[0], highest(face.corners[1], face.corners[2]));
}

/// The point of the segment from `a` to `b` that is nearest to the segment from `p` to `q`.
Point nearest_to_edge(Point a, Point b, Point p, Point q) {
  const Point along = b - a;
  const Point normal = cross(along, q - p);
  const double squared = dot(normal, normal);
  const double share = squared > 0 ? dot(cross(p - a, q - p), normal) / squared : 0;
  const Point guess = a + along * std::clamp(share, 0.0, 1.0);
  return nearest_on_segment(nearest_on_segment(guess, p, q), a, b);
}

}  // namespace

void approach(const Face& face, Point a, Point b, Contact& best) {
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
  if (!crosses && std::min(over_a * over_a, over_b * over_b) >= best.distance * best.distance * squared)
    return;

  // The point of the segment that is nearest to the plane settles it, if it is over the face.
  const bool a_nearer = std::abs(over_a) <= std::abs(over_b);
  const Point at = crosses ? a + (b - a) * (over_a / (over_a - over_b)) : a_nearer ? a : b;
  bool over_face = true;
  for (int i = 0; i < 3; ++i)
    over_face = over_face &&
                dot(cross(face.corners[(i + 1) % 3] - face.corners[i], at - face.corners[i]), normal) >= 0;
  if (over_face) return offer(at, crosses ? at : at - normal * ((a_nearer ? over_a : over_b) / squared));

  for (int i = 0; i < 3; ++i) {
    const Point from = face.corners[i];
    const Point to = face.corners[(i + 1) % 3];
    const Point on_segment = a == b ? a : nearest_to_edge(a, b, from, to);
    offer(on_segment, nearest_on_segment(on_segment, from, to));
  }
}

TriangleTree::TriangleTree(std::vector<Face> faces) : faces_(std::move(faces)) {
  std::erase_if(faces_, [](const Face& face) {
    const auto& [a, b, c] = face.corners;
    return (a != b || b != c) && !(norm(cross(b - a, c - a)) > 1e-12);
  });
  const auto count = static_cast<std::uint32_t>(faces_.size());
  if (count > 0) build(0, count, 0);
  nodes_.push_back({{}, {}, count});
  nodes_.shrink_to_fit();
}

void TriangleTree::build(std::uint32_t first, std::uint32_t end, int depth) {
  Point low = low_of(faces_[first]);
  Point high = low;
  for (std::uint32_t i = first; i < end; ++i) {
    low = lowest(low, low_of(faces_[i]));
    high = highest(high, high_of(faces_[i]));
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({low, high, first});
  if (end - first > leaf_faces) {
    const Point size = high - low;
    const auto axis = size.x >= std::max(size.y, size.z) ? &Point::x
                      : size.y >= size.z                 ? &Point::y
                                                         : &Point::z;
    // Long faces go apart first: a slab would widen every box of furniture that it shared. Standard libraries
    // partition in different orders, and the order decides between faces that are equally near.
    std::uint32_t middle = first;
    for (int by_place = 0; by_place < 2 && (middle == first || middle == end) && depth < deepest;
         ++by_place) {
      middle = first;
      for (std::uint32_t i = first; i < end; ++i) {
        const double from = low_of(faces_[i]).*axis;
        const double to = high_of(faces_[i]).*axis;
        if (by_place == 0 ? to - from > size.*axis / 2 : from + to < low.*axis + high.*axis)
          std::swap(faces_[i], faces_[middle++]);
      }
    }
    if (middle == first || middle == end) middle = first + (end - first) / 2;
    build(first, middle, depth + 1);
    build(middle, end, depth + 1);
  }
  nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

Contact TriangleTree::nearest(const Probe& probe) const {
  Contact best{probe.within};
  const Point a = probe.a;
  const Point along = probe.b - a;
  const auto inverse = [](double value) { return std::abs(value) > 1e-30 ? 1 / value : 1e30; };
  const Point scale{inverse(along.x), inverse(along.y), inverse(along.z)};
  const auto shares = [&](Point p) {
    return Point{(p.x - a.x) * scale.x, (p.y - a.y) * scale.y, (p.z - a.z) * scale.z};
  };
  const auto misses = [&](Point low, Point high) {
    const Point pad{best.distance, best.distance, best.distance};
    const Point from = shares(low - pad);
    const Point to = shares(high + pad);
    const Point enters = lowest(from, to);
    const Point leaves = highest(from, to);
    return std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0)) >
           std::min(std::min(leaves.x, leaves.y), std::min(leaves.z, 1.0));
  };
  for (std::uint32_t i = 0; i + 1 < nodes_.size();) {
    const Node& node = nodes_[i];
    if (misses(node.low, node.high)) {
      i = node.after;
      continue;
    }
    // Only at a leaf does the next node begin with a later face.
    for (std::uint32_t k = node.first_face; k < nodes_[i + 1].first_face; ++k) {
      const Face& face = faces_[k];
      if ((probe.zones || !face.zone) && !misses(low_of(face), high_of(face)))
        approach(face, a, probe.b, best);
    }
    if (best.face != nullptr && best.distance <= probe.enough) break;
    ++i;
  }
  return best;
}

}  // namespace voxway::flight
