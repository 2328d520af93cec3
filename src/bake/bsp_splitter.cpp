#include "bake/bsp_splitter.hpp"

#include <array>

namespace voxway::bake {

/// Walls go first, and long edges before short ones. The noise keeps a fan of like edges from being taken
/// in order, which would take quadratic time.
std::optional<ItemEdge> choose_edge(std::span<const BspItem> items, std::span<const Face> faces) {
  std::optional<ItemEdge> best;
  double best_score = -1;
  const double top = items.empty() ? 0 : items.back().low;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const BspItem& item = items[i];
    if (item.crossing == 0) continue;
    const double noise = 1 + double((item.face * 0x9E3779B1U) >> 24) / 512;
    int edge = 0;
    double score = 0;
    if (item.upright) {
      score = 8 * (item.to - item.from);
    } else {
      const Face& face = faces[item.face];
      edge = std::countr_zero(item.crossing);
      for (int e = 0; e < 4; ++e) {
        if ((item.crossing >> e & 1) != 0 && face.lengths[e] > score) {
          score = face.lengths[e];
          edge = e;
        }
      }
      score = std::min(score, 2.0) * (face.kind == Face::Kind::solid && face.thickness != 0 ? 8
                                      : item.low == top                                     ? 0.4
                                                                                            : 0.2);
    }
    if (score * noise > best_score) {
      best_score = score * noise;
      best = {i, edge};
    }
  }
  return best;
}

/// Among many small faces, a cut along the longest edge splits off only a few, which unbalances the tree.
/// So lines through the middle of a sample are tried too, along and across the edges in that sample.
std::optional<Line> more_even_line(std::span<const BspItem> items, std::span<const Face> faces,
                                   const Line& plain) {
  constexpr std::size_t crowd = 24;
  if (items.size() <= crowd) return {};
  constexpr std::size_t most = 16;
  std::array<std::array<Vec2, 4>, most> sample;
  std::array<Vec2, most> normals;
  std::size_t count = 0;
  for (std::size_t i = 0; i < most; ++i) {
    const BspItem& item = items[(2 * i + 1) * items.size() / (2 * most)];
    if (item.crossing == 0) continue;
    const Face& face = faces[item.face];
    const Line edge = face.edge(std::countr_zero(item.crossing));
    normals[count] = edge.normal;
    sample[count++] =
        item.upright ? std::array{edge.at(item.from), edge.at(item.to), edge.at(item.to), edge.at(item.to)}
                     : face.corners;
  }
  if (count < 4) return {};
  std::array<Interval, most> spans;
  const auto project = [&](Vec2 normal) {
    for (std::size_t i = 0; i < count; ++i) {
      spans[i] = {};
      for (const Vec2 corner : sample[i]) spans[i].add(dot(normal, corner));
    }
  };
  const auto work_after = [&](double offset) {
    int left = 0;
    int right = 0;
    for (std::size_t i = 0; i < count; ++i) {
      left += spans[i].high > offset + plan_tolerance ? 1 : 0;
      right += spans[i].low < offset - plan_tolerance ? 1 : 0;
    }
    return left * left + right * right;
  };
  project(plain.normal);
  double least = 0.85 * work_after(plain.offset);  // Any other line leaves more pieces.
  if (least <= 0.5 * double(count * count)) return {};
  std::optional<Line> best;
  for (const Vec2 normal : {plain.normal, left_of(plain.normal), normals[count / 2]}) {
    project(normal);
    for (std::size_t i = 0; i < count; i += 2) {
      const double offset = i % 4 == 0 ? spans[i].low : spans[i].high;
      if (const int work = work_after(offset); work < least) {
        least = work;
        best = Line{normal, offset};
      }
    }
  }
  return best;
}

}  // namespace voxway::bake
