// Region growing from seeds (Besl and Jain, "Segmentation Through Variable-Order Surface Fitting", 1988). A
// plane is fitted by least squares to the largest windows of nodes that are flat, or flat but for noise, and
// spreads over the squares around them. A square belongs to the plane of its lowest corner, so a riser is
// taken from the lower floor, and a spike is walked over.
//
// Invariant: the lowest corner of a square is within its patch's tolerance of the plane, and no other is more
// than a ledge above that.
#include "bake/dense/planar_patches.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace voxway::bake {

PlanarPatches::PlanarPatches(Heightfield field, const VoxelRules& rules)
    : rules_(rules), spans_(std::move(field.spans)), first_(std::move(field.first)), squares_(spans_.size()) {
  std::vector<std::int32_t> open;
  for (std::int32_t i = 0; i < std::int32_t(spans_.size()); ++i) {
    const auto& next = spans_[i].next;
    squares_[i].whole = next[0] >= 0 && next[1] >= 0 && spans_[next[0]].next[1] >= 0 &&
                        spans_[next[0]].next[1] == spans_[next[1]].next[0];
    if (squares_[i].whole) open.push_back(i);
  }
  // Windows that are aligned nest in each other, which keeps the patches of curved ground square.
  const int least = rules.least_window;
  for (int side = 32; side > least; side /= 2) {
    for (const std::int32_t i : open) {
      if (((spans_[i].x | spans_[i].z) & (side - 1)) == 0) seed(i, side);
    }
  }
  grow();
  std::erase_if(open, [&](std::int32_t i) { return !is_free(i); });
  for (const int side : {2 * least, least}) {
    for (const std::int32_t i : open) {
      seed(i, side);
      grow();
    }
  }
  for (const std::int32_t i : open) add_ledge(i);
}

std::array<std::int32_t, 4> PlanarPatches::corners_of(std::int32_t square) const {
  const auto& next = spans_[square].next;
  return {square, next[0], next[1], spans_[next[0]].next[1]};
}

/// How far the corners of a square are above a plane.
Interval PlanarPatches::offsets(std::int32_t square, const Plane& plane) const {
  Interval range;
  for (const std::int32_t corner : corners_of(square)) {
    const Span& span = spans_[corner];
    const double offset = span.top - plane.at(rules_.node(span.x, span.z));
    range.add(span.kind == Span::Kind::foot && std::abs(offset) < 2 * rules_.spacing ? 0 : offset);
  }
  return range;
}

/// Fills `window_`. False if some square of it is not whole.
bool PlanarPatches::gather(std::int32_t first, int side) {
  window_.clear();
  for (int z = 0; z <= side; ++z, first = spans_[first].next[1]) {
    std::int32_t at = first;
    for (int x = 0; x <= side; ++x, at = spans_[at].next[0]) {
      if (x < side && z < side && !squares_[at].whole) return false;
      window_.push_back(at);
    }
  }
  return true;
}

/// Starts a patch on a window, if a plane fits it.
void PlanarPatches::seed(std::int32_t first, int side) {
  if (!is_free(first) || !gather(first, side)) return;
  const Vec2 centre = rules_.node(spans_[first].x + side / 2, spans_[first].z + side / 2);
  const double datum = spans_[first].top;
  double sum = 0;
  double spread = 0;
  Vec2 moment;
  for (const std::int32_t i : window_) {
    const Vec2 from_centre = rules_.node(spans_[i].x, spans_[i].z) - centre;
    sum += spans_[i].top - datum;
    spread += from_centre.x * from_centre.x;
    moment = moment + from_centre * (spans_[i].top - datum);
  }
  const double mean = datum + sum / double(window_.size());
  const Vec2 gradient = moment * (1 / spread);
  Plane plane = {gradient, mean - dot(gradient, centre)};
  Interval range;
  for (const std::int32_t i : window_)
    range.add(spans_[i].top - plane.at(rules_.node(spans_[i].x, spans_[i].z)));
  double worst = std::max(range.high, -range.low);
  if (range.high - range.low > rules_.step() || (worst > rules_.tolerance && !is_noise(side, worst))) return;
  // A tilt that is lost in the noise is none.
  const double tilt = (std::abs(gradient.x) + std::abs(gradient.z)) * rules_.spacing * side / 2;
  if (tilt <= std::max(worst / 4, height_tolerance / 10)) {
    plane = {{}, mean};
    worst += tilt;
  }
  patches_.push_back({plane, std::max(rules_.tolerance, worst), 0, true});
  for (const std::int32_t i : window_) {
    if (is_free(i) && spans_[i].x < spans_[first].x + side && spans_[i].z < spans_[first].z + side)
      claim(i, patches_.size() - 1);
  }
}

/// Noise bends the surface at most nodes by a good part of its height. A step or a hill does not.
bool PlanarPatches::is_noise(int side, double worst) const {
  if (side == rules_.least_window || side < 8) return false;
  int bent = 0;
  for (int z = 1; z < side; ++z) {
    for (int x = 1; x < side; ++x) {
      const Span& span = spans_[window_[z * (side + 1) + x]];
      const auto bend = [&](int way) {
        return std::abs(spans_[span.next[way]].top + spans_[span.next[way + 2]].top - 2 * span.top);
      };
      bent += 3 * std::max(bend(0), bend(1)) >= worst ? 1 : 0;
    }
  }
  return 5 * bent >= 3 * (side - 1) * (side - 1);
}

void PlanarPatches::claim(std::int32_t square, std::size_t patch) {
  squares_[square].patch = std::int32_t(patch);
  for (const std::int32_t corner : corners_of(square)) {
    squares_[corner].touched = true;
    if (spans_[corner].kind != Span::Kind::ground && spans_[corner].kind != Span::Kind::steep)
      squares_[square].needed = true;
  }
  frontier_.push_back(square);
}

void PlanarPatches::grow() {
  // NOLINTNEXTLINE(modernize-loop-convert): claim adds to the frontier.
  for (std::size_t i = 0; i < frontier_.size(); ++i) {
    const std::int32_t patch = squares_[frontier_[i]].patch;
    for (const std::int32_t other : spans_[frontier_[i]].next) {
      if (!is_free(other)) continue;
      const Interval range = offsets(other, patches_[patch].plane);
      if (std::abs(range.low) <= patches_[patch].tolerance && range.high - range.low <= rules_.ledge())
        claim(other, patch);
    }
  }
  frontier_.clear();
}

/// Whether a fitted patch or exact ground comes within the smallest window.
bool PlanarPatches::meets_floor(std::int32_t square, int way) const {
  for (int steps = 0; steps < rules_.least_window; ++steps) {
    square = spans_[square].next[way];
    if (square < 0) return false;
    const std::int32_t patch = squares_[square].patch;
    if (spans_[square].kind == Span::Kind::ground || (patch >= 0 && patches_[patch].fitted)) return true;
  }
  return false;
}

/// What is too narrow for a plane, such as a rounded nosing, is floor if it lies between two floors. Later
/// stages judge it by what it rises in all.
void PlanarPatches::add_ledge(std::int32_t square) {
  if (!is_free(square)) return;
  Interval heights;
  for (const std::int32_t corner : corners_of(square)) heights.add(spans_[corner].top);
  const auto between = [&](int way) { return meets_floor(square, way) && meets_floor(square, way + 2); };
  if (heights.high - heights.low > rules_.ledge() || !(between(0) || between(1))) return;
  patches_.push_back({{{}, heights.low}, rules_.tolerance});
  claim(square, patches_.size() - 1);
  grow();
}

void PlanarPatches::absorb(Cluster& cluster) {
  const auto [low, high] = cluster.box;
  std::array<Point, 8> corners;
  for (int i = 0; i < 8; ++i)
    corners[i] = {(i % 2 == 0 ? low : high).x, (i % 4 < 2 ? low : high).y, (i < 4 ? low : high).z};
  if (absorb(corners, NodeRange::squares(in_nodes(cluster.box, rules_), 0), 0)) cluster.triangles.clear();
  std::erase_if(cluster.triangles, [&](const scene::Triangle* triangle) {
    return absorb(triangle->corners, NodeRange::squares(in_nodes(*triangle, rules_), 0), rules_.spacing);
  });
}

/// Whether a convex shape lies on the squares of `range`, and no further than `depth` under their tolerance.
bool PlanarPatches::absorb(std::span<const Point> corners, NodeRange range, double depth) {
  std::int32_t known = -1;  // The last patch that the shape was found to lie on.
  Interval above;
  const auto lies_on = [&](std::int32_t index) {
    if (index < 0 || index == known) return index >= 0;
    Patch& patch = patches_[index];
    Interval offsets;
    for (const Point corner : corners) offsets.add(corner.y - patch.plane.at(plan(corner)));
    if (offsets.high > rules_.step() || offsets.low < -patch.tolerance - depth) return false;
    patch.thickness = std::max(patch.thickness, -offsets.low);
    above = offsets;
    known = index;
    return true;
  };
  for (int z = range.first_z; z <= range.last_z; ++z) {
    for (int x = range.first_x; x <= range.last_x; ++x) {
      std::int32_t square = first_.find(x, z);
      while (square >= 0 && !lies_on(squares_[square].patch)) square = spans_[square].below;
      if (square < 0) return false;
      // It may be all that there is between the nodes, or hang under an exact floor.
      if (above.high < rules_.tolerance || above.low < -rules_.tolerance) squares_[square].needed = true;
    }
  }
  return true;
}

void PlanarPatches::add_faces(std::vector<Face>& faces) {
  for (std::int32_t i = 0; i < std::int32_t(squares_.size()); ++i) {
    while (squares_[i].needed && !squares_[i].drawn) add_rectangle(i, faces);
  }
}

/// Goes to a corner of what is left of a square's patch, and takes the widest rectangle from there.
void PlanarPatches::add_rectangle(std::int32_t first, std::vector<Face>& faces) {
  const std::int32_t patch = squares_[first].patch;
  const auto is_left = [&](std::int32_t at) {
    return at >= 0 && squares_[at].patch == patch && !squares_[at].drawn;
  };
  while (is_left(spans_[first].next[3]) || is_left(spans_[first].next[2]))
    first = spans_[first].next[is_left(spans_[first].next[3]) ? 3 : 2];
  const auto run_from = [&](std::int32_t at, int most) {
    int count = 0;
    for (; count < most && is_left(at); ++count) at = spans_[at].next[0];
    return count;
  };
  const int width = run_from(first, INT32_MAX);
  int depth = 0;
  bool needed = false;
  for (std::int32_t row = first; run_from(row, width) == width; row = spans_[row].next[1], ++depth) {
    std::int32_t at = row;
    for (int x = 0; x < width; ++x, at = spans_[at].next[0]) {
      squares_[at].drawn = true;
      needed = needed || squares_[at].needed;
    }
  }
  if (!needed) return;
  const Vec2 low = rules_.node(spans_[first].x, spans_[first].z);
  const Vec2 high = rules_.node(spans_[first].x + width, spans_[first].z + depth);
  const std::array<Vec2, 4> corners = {low, {high.x, low.z}, high, {low.x, high.z}};
  const double thickness = patches_[patch].thickness;
  faces.push_back(make_slab(corners, patches_[patch].plane, thickness > height_tolerance ? thickness : 0,
                            spans_[first].triangle, rules_.faces));
}

void PlanarPatches::add_floors(int x, int z, std::vector<double>& heights) const {
  for (std::int32_t at = first_.find(x, z); at >= 0; at = spans_[at].below) {
    const std::int32_t patch = squares_[at].patch;
    if (!squares_[at].touched && spans_[at].kind != Span::Kind::ground) continue;
    const double height = patch >= 0 ? patches_[patch].plane.at(rules_.node(x, z)) : spans_[at].top;
    const auto same = [&](double other) { return std::abs(other - height) < height_tolerance; };
    if (std::none_of(heights.begin(), heights.end(), same)) heights.push_back(height);
  }
}

}  // namespace voxway::bake
