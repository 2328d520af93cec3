// A binary space partition along the faces' own edges (Paterson and Yao, "Efficient Binary Space Partitions
// for Hidden-Surface Removal and Solid Modeling", 1990). A convex region is cut until every face that matters
// covers all of it or none. A cut is always a chord of a convex polygon, so rounding cannot fold a piece
// over.
#include "bake/carve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace voxway {
namespace {

/// A corner this near to a cut is on it.
constexpr double on_cut = 1e-7;
/// A region up to this many tolerances outside a face keeps it, if it is too thin to be judged otherwise.
constexpr double thin = 4;

/// With more faces than this in a region, cuts are chosen for balance.
constexpr std::size_t crowd = 24;

/// A face in a region.
struct Item {
  double low;  // The face's heights there, or a wider range.
  double high;
  double from;  // The stretch of an upright face that is inside.
  double to;
  Vec2 centre;  // A circle around it, which settles most cuts without a look at the face.
  float radius;
  std::uint32_t face;
  std::uint8_t crossing;  // Bit i is set if edge i may cross the region. 0: the face covers it.
  bool upright;
  bool candidate;  // It may still be floor.
};

/// A run of one of the carver's stacks.
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A floor that fills a whole region. It becomes a piece only when it cannot be merged any further.
struct Whole {
  std::uint32_t face;
  std::int32_t roof;
};

class Carver {
 public:
  Carver(std::span<const Face> faces, const CarveRules& rules) : faces_(faces), rules_(rules) {}

  Carving carve_tile(Vec2 low, Vec2 high, double margin) {
    const std::array<Line, 4> borders = {Line{{0, 1}, low.z}, Line{{-1, 0}, -high.x}, Line{{0, -1}, -high.z},
                                         Line{{1, 0}, low.x}};
    for (const Line& line : borders) out_.cuts.push_back({line});
    for (const Line& line : borders) out_.cuts.push_back({{line.normal, line.offset - margin}});
    corners_ = {{{low.x - margin, low.z - margin}, 8},
                {{high.x + margin, low.z - margin}, 10},
                {{high.x + margin, high.z + margin}, 12},
                {{low.x - margin, high.z + margin}, 14}};
    Run region = {0, 4};
    Run items = first_items(region);
    for (std::uint32_t cut = 0; cut < Carving::borders; ++cut) {
      const auto [inside, outside] = *split_region(region, borders[cut], cut);
      collect_walls(items, cut);
      carve_side(outside, items, cut, -1);
      emit_wholes(0, outside);
      items = items_beside(items, inside, borders[cut], 1);
      region = inside;
    }
    out_.margin_pieces = out_.pieces.size();
    carve(region, items);
    emit_wholes(0, region);
    return std::move(out_);
  }

 private:
  Run first_items(Run region) {
    items_.reserve(4 * faces_.size());
    for (std::uint32_t i = 0; i < faces_.size(); ++i) {
      const Face& face = faces_[i];
      const Vec2 centre = (face.corners[0] + face.corners[2]) * 0.5;
      const auto squared = [&](int corner) {
        return dot(face.corners[corner] - centre, face.corners[corner] - centre);
      };
      const auto radius = float(std::sqrt(std::max({squared(0), squared(1), squared(3)})) * 1.0001 +
                                (thin + 1) * plan_tolerance);
      Item item{face.low,       face.high,       0, 0, centre, radius, i, std::uint8_t((1 << face.sides) - 1),
                face.upright(), face.standable()};
      if (item.upright) {
        item.crossing = 1;
        item.from = face.edges[0].along(face.corners[0]);
        item.to = face.edges[0].along(face.corners[1]);
      }
      bool inside = item.upright || narrow_down(item, region);
      for (std::uint32_t cut = Carving::borders; item.upright && inside && cut < Carving::outer_borders;
           ++cut) {
        inside = clip_wall(item, out_.cuts[cut].line, 1);
      }
      if (inside) items_.push_back(item);
    }
    std::sort(items_.begin(), items_.end(), [](const Item& a, const Item& b) {
      return a.low < b.low || (a.low == b.low && a.face < b.face);
    });
    return {0, items_.size()};
  }

  /// Items are in order of `low`. Leaves the floors that fill the region on `wholes_`.
  void carve(Run region, Run items) {
    drop_covered(region, items);
    std::size_t at = items.begin;
    while (true) {
      while (at < items.end && !items_[at].candidate) ++at;
      if (at == items.end) return;
      const Run all = {items.begin, items.end};
      Interval layer = {items_[at].low, items_[at].high};
      const std::size_t first = at;
      for (; at < items.end && items_[at].low <= layer.high + rules_.step + 20 * height_tolerance; ++at) {
        if (items_[at].candidate) layer.high = std::max(layer.high, items_[at].high);
      }
      const std::size_t mark = items_.size();
      carve_layer(region, items_of_layer(all, {first, at}, layer));
      items_.resize(mark);
    }
  }

  /// Strikes out the candidates that a face over the whole region leaves no room on.
  void drop_covered(Run region, Run items) {
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const Item& cover = items_[i];
      if (cover.crossing != 0 || cover.high == -infinity) continue;
      const double lowest = cover.high - faces_[cover.face].depth + height_tolerance;
      const bool level = cover.candidate && cover.low == cover.high;
      std::size_t end = i + 1;
      while (end < items.end && items_[end].low <= cover.low + height_tolerance / 2) ++end;
      for (; end > items.begin && items_[end - 1].low > lowest; --end) {
        Item& item = items_[end - 1];
        if (item.upright || &item == &cover) continue;
        if (item.high < cover.low - height_tolerance ||
            (item.candidate && cover.low != cover.high && is_under(item, cover, region))) {
          item.candidate = false;
        } else if (level && item.low >= cover.low - height_tolerance &&
                   item.high <= cover.low + height_tolerance / 2 &&
                   faces_[item.face].kind != Face::Kind::zone) {
          item.candidate = false;  // The cover stands for it, as floor and as obstacle.
          item.high = -infinity;
        }
      }
    }
  }

  [[nodiscard]] Interval gap_between(const Face& lower, const Face& upper, Run region) const {
    Interval gap;
    const Plane difference = {upper.plane.gradient - lower.plane.gradient,
                              upper.plane.base - lower.plane.base};
    for (std::size_t i = region.begin; i < region.end; ++i) gap.add(difference.at(corners_[i].at));
    return gap;
  }

  [[nodiscard]] bool is_under(const Item& item, const Item& cover, Run region) const {
    const Interval gap = gap_between(faces_[item.face], faces_[cover.face], region);
    return gap.low > height_tolerance && gap.high < faces_[cover.face].depth - height_tolerance;
  }

  /// Copies the candidates of one layer, and whatever may stand in their way.
  Run items_of_layer(Run all, Run own, Interval layer) {
    const std::size_t begin = items_.size();
    const double top = layer.high + rules_.look - height_tolerance;
    for (std::size_t i = all.begin; i < all.end; ++i) {
      Item item = items_[i];
      item.candidate = item.candidate && i >= own.begin && i < own.end;
      if (!item.candidate) {
        if (item.high <= layer.low + (item.upright ? rules_.low_wall : 0) + height_tolerance) continue;
        if (item.low >= top) {
          const Face& face = faces_[item.face];
          if (face.kind != Face::Kind::zone || item.low - face.depth > layer.high) continue;
        }
      }
      items_.push_back(item);
    }
    return {begin, items_.size()};
  }

  void carve_layer(Run region, Run items) {
    while (const auto chosen = choose_edge(items)) {
      Item& item = items_[chosen->first];
      const auto drop = [&] {
        std::copy(items_.begin() + chosen->first + 1, items_.begin() + items.end--,
                  items_.begin() + chosen->first);
      };
      if (Item known = item; !item.upright && !narrow_down(known, region)) {
        drop();
        continue;
      } else if (known.crossing != item.crossing) {
        item.crossing = known.crossing;
        continue;
      }
      if (items.end - items.begin > crowd) {
        const auto even = more_even_line(items, faces_[item.face].edges[chosen->second]);
        if (even && cut_and_carve(region, items, *even)) return;
      }
      if (cut_and_carve(region, items, faces_[item.face].edges[chosen->second])) return;
      // The edge only grazes the region.
      item.crossing &= ~(1U << chosen->second);
      if (item.upright) drop();
    }
    settle(region, items);
  }

  /// Walls go first, and long edges before short ones. The noise keeps a fan of like edges from being taken
  /// in order, which would take quadratic time.
  [[nodiscard]] std::optional<std::pair<std::size_t, int>> choose_edge(Run items) const {
    std::optional<std::pair<std::size_t, int>> best;
    double best_score = -1;
    const double top = items.end > items.begin ? items_[items.end - 1].low : 0;
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const Item& item = items_[i];
      if (item.crossing == 0) continue;
      const double noise = 1 + double((item.face * 0x9E3779B1U) >> 24) / 512;
      int edge = 0;
      double score = 0;
      if (item.upright) {
        score = 8 * (item.to - item.from);
      } else {
        const Face& face = faces_[item.face];
        for (int e = 0; e < 4; ++e) {
          if ((item.crossing >> e & 1) != 0 && face.lengths[e] > score) {
            score = face.lengths[e];
            edge = e;
          }
        }
        score = std::min(score, 2.0) * (item.low == top ? 0.4 : 0.2);
      }
      if (score * noise > best_score) {
        best_score = score * noise;
        best = {i, edge};
      }
    }
    return best;
  }

  /// Cutting along long edges peels a crowd of small faces one layer at a time, and carries the rest along.
  /// So lines through the middle of a sample are tried too, along and across the edges in that sample.
  [[nodiscard]] std::optional<Line> more_even_line(Run items, const Line& plain) const {
    constexpr std::size_t most = 16;
    std::array<std::array<Vec2, 4>, most> sample;
    std::array<Vec2, most> normals;
    std::size_t count = 0;
    for (std::size_t i = 0; i < most; ++i) {
      const Item& item = items_[items.begin + (2 * i + 1) * (items.end - items.begin) / (2 * most)];
      if (item.crossing == 0) continue;
      const Face& face = faces_[item.face];
      const Line& edge = face.edges[std::countr_zero(item.crossing)];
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

  /// Every item covers the region. Keeps the candidates that have room, or cuts where that changes.
  void settle(Run region, Run items) {
    const std::size_t mark = wholes_.size();
    const Vec2 centre = centre_of(region);
    for (std::size_t i = items.begin; i < items.end; ++i) {
      if (!items_[i].candidate) continue;
      const Face& floor = faces_[items_[i].face];
      Whole whole = {items_[i].face, -1};
      double roof = rules_.look - height_tolerance;
      std::optional<Line> change;
      bool room = true;
      for (std::size_t k = items.begin; k < items.end && room; ++k) {
        if (k == i) continue;
        const Face& other = faces_[items_[k].face];
        const Interval gap = gap_between(floor, other, region);
        const double middle = other.plane.at(centre) - floor.plane.at(centre);
        if (gap.high <= height_tolerance) {
          // Of faces that coincide, one is the floor.
          const bool wins = middle > 0 || (middle == 0 && k < i);
          room = !(items_[k].candidate && wins);
        } else if (const auto line = where_room_changes(floor, other, gap, region)) {
          change = line;
        } else if (middle > 0 && middle < other.depth - height_tolerance) {
          room = false;
        } else if (middle > 0 && middle < roof && other.kind != Face::Kind::zone) {
          roof = middle;
          whole.roof = std::int32_t(items_[k].face);
        }
      }
      if (room && change) {
        wholes_.resize(mark);
        cut_and_carve(region, items, *change);
        return;
      }
      if (room) wholes_.push_back(whole);
    }
  }

  /// The line along which `other` passes through the floor, or through the height that must be clear.
  [[nodiscard]] std::optional<Line> where_room_changes(const Face& floor, const Face& other, Interval gap,
                                                       Run region) const {
    for (const double level : {0.0, other.depth, rules_.threshold}) {
      if (gap.low >= level - height_tolerance || gap.high <= level + height_tolerance) continue;
      const Vec2 gradient = other.plane.gradient - floor.plane.gradient;
      const double scale = 1 / norm(gradient);
      const Line line = {gradient * scale, (level - other.plane.base + floor.plane.base) * scale};
      const Interval sides = distances(line, region);
      if (sides.low < -10 * on_cut && sides.high > 10 * on_cut) return line;
    }
    return {};
  }

  /// False if the line misses the region.
  bool cut_and_carve(Run region, Run items, Line line) {
    const auto cut = std::uint32_t(out_.cuts.size());
    const std::size_t corner_mark = corners_.size();
    const auto halves = split_region(region, line, cut);
    if (!halves) return false;
    out_.cuts.push_back({line});
    collect_walls(items, cut);
    const std::size_t mark = wholes_.size();
    carve_side(halves->first, items, cut, 1);
    const std::size_t middle = wholes_.size();
    carve_side(halves->second, items, cut, -1);

    std::size_t kept = mark;
    for (std::size_t i = mark; i < middle; ++i) {
      const auto twin = std::find_if(wholes_.begin() + middle, wholes_.end(), [&](const Whole& other) {
        return can_merge(wholes_[i], other, region, cut);
      });
      if (twin == wholes_.end()) {
        emit(wholes_[i], halves->first);
      } else {
        wholes_.erase(twin);
        wholes_[kept++] = wholes_[i];
      }
    }
    emit_wholes(middle, halves->second);
    wholes_.resize(kept);
    corners_.resize(corner_mark);
    return true;
  }

  void carve_side(Run region, Run items, std::uint32_t cut, double side) {
    const std::size_t mark = items_.size();
    carve(region, items_beside(items, region, out_.cuts[cut].line, side));
    items_.resize(mark);
  }

  [[nodiscard]] bool same_surface(std::uint32_t a, std::uint32_t b, Run region) const {
    if (a == b) return true;
    const Interval gap = gap_between(faces_[a], faces_[b], region);
    return faces_[a].kind == faces_[b].kind && gap.low > -height_tolerance / 5 &&
           gap.high < height_tolerance / 5;
  }

  [[nodiscard]] bool can_merge(const Whole& a, const Whole& b, Run region, std::uint32_t cut) const {
    if (!same_surface(a.face, b.face, region)) return false;
    if (a.roof != b.roof && (a.roof < 0 || b.roof < 0 || !same_surface(a.roof, b.roof, region))) return false;
    if (out_.cuts[cut].wall_count == 0) return true;
    Interval floor;
    for (std::size_t i = region.begin; i < region.end; ++i)
      floor.add(faces_[a.face].plane.at(corners_[i].at));
    const auto walls = out_.walls_of(out_.cuts[cut]);
    return std::none_of(walls.begin(), walls.end(), [&](const CutWall& wall) {
      return faces_[wall.face].high > floor.low + rules_.low_wall + height_tolerance &&
             faces_[wall.face].low < floor.high + rules_.look - height_tolerance;
    });
  }

  /// The halves on the line's left and right.
  std::optional<std::pair<Run, Run>> split_region(Run region, const Line& line, std::uint32_t cut) {
    const Interval sides = distances(line, region);
    if (sides.low >= -on_cut || sides.high <= on_cut) return {};
    const auto half = [&](double side) {
      const std::size_t begin = corners_.size();
      const std::uint32_t own = 2 * cut + (side < 0 ? 1 : 0);
      const auto measure = [&](const PieceCorner& corner) {
        const double distance = line.distance(corner.at);
        return std::abs(distance) <= on_cut ? 0 : distance * side;
      };
      for (std::size_t i = region.begin; i < region.end; ++i) {
        const PieceCorner a = corners_[i];
        const PieceCorner b = corners_[i + 1 == region.end ? region.begin : i + 1];
        const double at_a = measure(a);
        const double at_b = measure(b);
        if (at_a >= 0) corners_.push_back({a.at, at_a == 0 && at_b < 0 ? own : a.side});
        if (at_a * at_b < 0) {
          corners_.push_back({a.at + (b.at - a.at) * (at_a / (at_a - at_b)), at_a > 0 ? own : a.side});
        }
      }
      return Run{begin, corners_.size()};
    };
    const Run left = half(1);
    return std::pair{left, half(-1)};
  }

  [[nodiscard]] Interval distances(const Line& line, Run region) const {
    Interval range;
    for (std::size_t i = region.begin; i < region.end; ++i) range.add(dot(line.normal, corners_[i].at));
    return {range.low - line.offset, range.high - line.offset};
  }

  [[nodiscard]] Vec2 centre_of(Run region) const {
    Vec2 sum;
    for (std::size_t i = region.begin; i < region.end; ++i) sum = sum + corners_[i].at;
    return sum * (1.0 / double(region.end - region.begin));
  }

  /// The distances from a line to the two ends of an upright item.
  [[nodiscard]] std::pair<double, double> end_distances(const Item& item, const Line& line) const {
    const Line& own = faces_[item.face].edges[0];
    const double base = dot(own.normal, line.normal) * own.offset - line.offset;
    const double rate = dot(own.direction(), line.normal);
    return {base + rate * item.from, base + rate * item.to};
  }

  /// Gives a cut the parts of walls that are too near to it to go to either side.
  void collect_walls(Run items, std::uint32_t cut) {
    const Line line = out_.cuts[cut].line;
    out_.cuts[cut].first_wall = std::uint32_t(out_.walls.size());
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const Item& item = items_[i];
      if (!item.upright || std::abs(line.distance(item.centre)) > item.radius) continue;
      const auto [at_from, at_to] = end_distances(item, line);
      const bool from_near = std::abs(at_from) <= plan_tolerance;
      const bool to_near = std::abs(at_to) <= plan_tolerance;
      if (!(from_near && to_near) && !((from_near || to_near) && at_from * at_to < 0)) continue;
      const double middle =
          item.from + (item.to - item.from) * (from_near && to_near ? 0 : at_from / (at_from - at_to));
      const Line& own = faces_[item.face].edges[0];
      Interval stretch;
      stretch.add(line.along(own.at(from_near ? item.from : middle)));
      stretch.add(line.along(own.at(to_near ? item.to : middle)));
      if (stretch.high - stretch.low <= plan_tolerance) continue;
      const Face& face = faces_[item.face];
      out_.walls.push_back({item.face, face.triangle, stretch});
      if (face.second != nullptr) out_.walls.push_back({item.face, face.second, stretch});
    }
    out_.cuts[cut].wall_count = std::uint32_t(out_.walls.size()) - out_.cuts[cut].first_wall;
  }

  /// False if nothing of the wall is left on that side.
  bool clip_wall(Item& item, const Line& line, double side) const {
    auto [at_from, at_to] = end_distances(item, line);
    at_from *= side;
    at_to *= side;
    if (std::max(at_from, at_to) <= plan_tolerance) return false;
    if (at_from < 0 || at_to < 0) {
      const double middle = item.from + (item.to - item.from) * (at_from / (at_from - at_to));
      (at_from < 0 ? item.from : item.to) = middle;
    }
    return true;
  }

  /// Updates what is known of a face in a smaller region. False if it misses that region.
  bool narrow_down(Item& item, Run region) const {
    const Face& face = faces_[item.face];
    for (unsigned rest = item.crossing; rest != 0; rest &= rest - 1) {
      const int e = std::countr_zero(rest);
      const Interval inside = distances(face.edges[e], region);
      if (inside.low < -face.tolerance) {
        if (inside.high > face.tolerance) continue;
        if (inside.low < -thin * face.tolerance) return false;
      }
      item.crossing &= ~(1U << e);
    }
    if (!face.plane.level()) {
      const Interval heights = distances({face.plane.gradient, -face.plane.base}, region);
      item.low = item.crossing == 0 ? heights.low : std::clamp(heights.low, face.low, face.high);
      item.high = item.crossing == 0 ? heights.high : std::clamp(heights.high, face.low, face.high);
    }
    return true;
  }

  Run items_beside(Run items, Run region, const Line& cut, double side) {
    const std::size_t begin = items_.size();
    const Line line = {cut.normal * side, cut.offset * side};
    const double width = distances(line, region).high;
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const double away = line.distance(items_[i].centre);
      if (away < -items_[i].radius) continue;
      Item item = items_[i];
      if (away > item.radius) {
        // The cut does not touch it. What is known of its edges is brought up to date if it is ever chosen.
      } else if (item.upright) {
        if (!clip_wall(item, line, 1)) continue;
      } else {
        const Face& face = faces_[item.face];
        if (item.crossing != 0) {
          const double reach =
              std::max({dot(line.normal, face.corners[0]), dot(line.normal, face.corners[1]),
                        dot(line.normal, face.corners[2]), dot(line.normal, face.corners[3])}) -
              line.offset;
          if (reach <= face.tolerance && width - reach > thin * face.tolerance) continue;
        }
        if (!narrow_down(item, region)) continue;
      }
      std::size_t at = items_.size();
      items_.push_back(item);
      for (; at > begin && items_[at - 1].low > item.low; --at) std::swap(items_[at - 1], items_[at]);
    }
    return {begin, items_.size()};
  }

  void emit(const Whole& whole, Run region) {
    out_.pieces.push_back({std::uint32_t(out_.corners.size()), std::uint32_t(region.end - region.begin),
                           whole.face, whole.roof});
    out_.corners.insert(out_.corners.end(), corners_.begin() + region.begin, corners_.begin() + region.end);
  }

  void emit_wholes(std::size_t from, Run region) {
    for (std::size_t i = from; i < wholes_.size(); ++i) emit(wholes_[i], region);
    wholes_.resize(from);
  }

  std::span<const Face> faces_;
  CarveRules rules_;
  std::vector<Item> items_;
  std::vector<PieceCorner> corners_;
  std::vector<Whole> wholes_;
  Carving out_;
};

}  // namespace

Carving carve(std::span<const Face> faces, Vec2 low, Vec2 high, double margin, const CarveRules& rules) {
  return Carver(faces, rules).carve_tile(low, high, margin);
}

}  // namespace voxway
