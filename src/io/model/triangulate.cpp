// Triangulates a polygon with holes by trapezoidal decomposition. A line sweeps from corner to corner. The
// edges that it crosses are kept sorted along it, and each odd one bounds a trapezoid with the next. Unlike
// ear clipping this needs no bridges to holes, and it ends on any input: real outlines touch themselves and
// repeat corners.
#include "io/model/triangulate.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/vector.hpp"
#include "io/limits.hpp"

namespace voxway {
namespace {

Point area_vector(const Ring& ring) {
  Point sum;
  for (std::size_t i = 2; i < ring.size(); ++i) sum = sum + cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return sum;
}

/// The two coordinates in which a polygon looks largest.
struct Axes {
  double Point::* across;
  double Point::* along;  ///< The direction of the sweep.
};

Axes axes_facing(Point normal) {
  const double x = std::abs(normal.x), y = std::abs(normal.y), z = std::abs(normal.z);
  if (y >= x && y >= z) return {&Point::x, &Point::z};
  return {x >= z ? &Point::z : &Point::x, &Point::y};
}

struct Edge {
  Point low;
  Point high;
  const Edge* right = nullptr;  ///< The other side of the open trapezoid that has this edge on its left.
  double since = 0;             ///< Where that trapezoid began.
  double across = 0;            ///< In the middle of the current strip.
};

class Sweep {
 public:
  Sweep(const std::vector<Ring>& rings, Axes axes) : across_(axes.across), along_(axes.along) {
    for (const Ring& ring : rings) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i], b = ring[(i + 1) % ring.size()];
        stops_.push_back(a.*along_);
        if (a.*along_ != b.*along_) edges_.push_back(a.*along_ < b.*along_ ? Edge{a, b} : Edge{b, a});
      }
    }
    std::sort(stops_.begin(), stops_.end());
    stops_.erase(std::unique(stops_.begin(), stops_.end()), stops_.end());
    std::stable_sort(edges_.begin(), edges_.end(),
                     [&](const Edge& a, const Edge& b) { return a.low.*along_ < b.low.*along_; });
  }

  std::vector<std::array<Point, 3>> run() {
    auto waiting = edges_.begin();
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      const double stop = stops_[i];
      std::erase_if(active_, [&](Edge* edge) {
        if (edge->high.*along_ > stop) return false;
        pair(*edge, nullptr, stop);
        return true;
      });
      const std::size_t old = active_.size();
      for (; waiting != edges_.end() && waiting->low.*along_ <= stop; ++waiting) active_.push_back(&*waiting);
      if (active_.empty()) continue;
      order(old, stop / 2 + stops_[i + 1] / 2);
      for (std::size_t k = 0; k < active_.size(); ++k) {
        pair(*active_[k], k % 2 == 0 ? active_[k + 1] : nullptr, stop);
      }
    }
    return std::move(triangles_);
  }

 private:
  [[nodiscard]] Point at(const Edge& edge, double stop) const {
    if (stop == edge.high.*along_) return edge.high;
    const double share = (stop - edge.low.*along_) / (edge.high.*along_ - edge.low.*along_);
    return edge.low + (edge.high - edge.low) * share;
  }

  /// Sorts the active edges from left to right. The first `old` are in order, unless the outline crosses
  /// itself.
  void order(std::size_t old, double middle) {
    for (Edge* edge : active_) edge->across = at(*edge, middle).*across_;
    const auto by_across = [](const Edge* a, const Edge* b) { return a->across < b->across; };
    const auto first_new = active_.begin() + static_cast<std::ptrdiff_t>(old);
    const auto unsorted = std::is_sorted_until(active_.begin(), first_new, by_across);
    std::stable_sort(unsorted, active_.end(), by_across);
    std::inplace_merge(active_.begin(), unsorted, active_.end(), by_across);
  }

  /// Gives `left` a new partner, which ends the trapezoid with its last one.
  void pair(Edge& left, const Edge* right, double stop) {
    if (left.right == right) return;
    if (left.right != nullptr) {
      const Point a = at(left, left.since), b = at(*left.right, left.since);
      const Point c = at(*left.right, stop), d = at(left, stop);
      limits::triangles.check(triangles_.size() + 2);
      if (a != b) triangles_.push_back({a, b, c});
      if (c != d) triangles_.push_back({a, c, d});
    }
    left.right = right;
    left.since = stop;
  }

  double Point::* across_;
  double Point::* along_;
  std::vector<double> stops_;
  std::vector<Edge> edges_;
  std::vector<Edge*> active_;
  std::vector<std::array<Point, 3>> triangles_;
};

}  // namespace

std::optional<std::size_t> find_fan_hub(const Ring& ring) {
  const Point normal = area_vector(ring);
  const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
    const auto at = [&](std::size_t i) { return ring[i % ring.size()]; };
    return dot(cross(at(b) - at(a), at(c) - at(a)), normal);
  };
  std::size_t hub = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (turn(i, i + 1, i + 2) < 0) hub = (i + 1) % ring.size();
  }
  for (std::size_t i = 2; i < ring.size(); ++i) {
    if (turn(hub, hub + i - 1, hub + i) < 0) return {};
  }
  return hub;
}

std::vector<std::array<Point, 3>> triangulate(const std::vector<Ring>& rings) {
  if (rings.empty()) return {};
  return Sweep(rings, axes_facing(area_vector(rings.front()))).run();
}

}  // namespace voxway
