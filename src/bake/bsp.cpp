// A binary space partition along the faces' own edges (Paterson and Yao, "Efficient Binary Space Partitions
// for Hidden-Surface Removal and Solid Modeling", 1990). A convex region is cut until every face that matters
// covers all of it or none. The faces over one leaf then form a stack, from which the floors are read off.
//
// Invariant: a cut is a chord of a convex polygon, so rounding cannot fold a piece over, and each edge of a
// piece knows the cut that it lies on.
#include "bake/bsp.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "bake/bsp_splitter.hpp"
#include "base/compiler.hpp"
#include "base/random.hpp"
#include "base/sort_stably.hpp"

namespace voxway::bake {
namespace {

/// A range of indices into one of the stacks of items and corners, which grow and shrink with the recursion.
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;
};

class Partitioner {
 public:
  Partitioner(std::span<const Face> faces, const BspRules& rules, Partition before)
      : faces_(faces), rules_(rules), before_(std::move(before)) {
    out_.face_count = faces.size();
    sort_stably(before_.subtrees.begin(), before_.subtrees.end(),
                [](const Subtree& a, const Subtree& b) { return a.key < b.key; });
  }

  Partition divide_tile(Vec2 low, Vec2 high, double margin) {
    const std::array<Line, 4> borders = scene::Window{{}, low, high}.borders();
    for (const Line& line : borders) out_.cuts.push_back({line});
    for (const Line& line : borders) out_.cuts.push_back({{line.normal, line.offset - margin}});
    corners_ = {{{low.x - margin, low.z - margin}, 8},
                {{high.x + margin, low.z - margin}, 10},
                {{high.x + margin, high.z + margin}, 12},
                {{low.x - margin, high.z + margin}, 14}};
    Run region = {0, 4};
    Run items = first_items(region);
    for (std::uint32_t cut = 0; cut < Partition::borders; ++cut) {
      const auto [inside, outside] = *split_region(region, borders[cut], cut);
      collect_walls(items, cut);
      divide_side(outside, items, cut, -1);
      emit_wholes(0, outside);
      items = items_beside(items, inside, borders[cut], 1);
      region = inside;
    }
    out_.margin_pieces = out_.pieces.size();
    divide(region, items);
    emit_wholes(0, region);
    return std::move(out_);
  }

 private:
  [[nodiscard]] Region corners_of(Run region) const {
    return {corners_.data() + region.begin, region.end - region.begin};
  }
  [[nodiscard]] std::span<const BspItem> items_of(Run items) const {
    return {items_.data() + items.begin, items.end - items.begin};
  }

  Run first_items(Run region) {
    items_.reserve(4 * faces_.size());
    for (std::uint32_t i = 0; i < faces_.size(); ++i) {
      BspItem item = BspItem::of(faces_[i], i);
      bool inside = item.upright || item.narrow_down(faces_[i], corners_of(region));
      for (std::uint32_t cut = Partition::borders; item.upright && inside && cut < Partition::outer_borders;
           ++cut)
        inside = item.clip_wall(faces_[i], out_.cuts[cut].line);
      if (inside) items_.push_back(item);
    }
    sort_stably(items_.begin(), items_.end(), [](const BspItem& a, const BspItem& b) {
      return a.low < b.low || (a.low == b.low && a.face < b.face);
    });
    return {0, items_.size()};
  }

  /// Items are in order of `low`. Leaves the floors that fill the region on `wholes_`.
  void divide(Run region, Run items) {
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
      divide_or_reuse(region, items_of_layer(all, {first, at}, layer));
      items_.resize(mark);
    }
  }

  /// A face that covers the whole region rules out, as floor, the faces that are less than the headroom below
  /// it.
  void drop_covered(Run region, Run items) {
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const BspItem& cover = items_[i];
      if (cover.crossing != 0 || cover.high == -infinity) continue;
      const double lowest = cover.high - faces_[cover.face].depth + height_tolerance;
      const bool level = cover.candidate && cover.low == cover.high;
      std::size_t end = i + 1;
      while (end < items.end && items_[end].low <= cover.low + height_tolerance / 2) ++end;
      for (; end > items.begin && items_[end - 1].low > lowest; --end) {
        BspItem& item = items_[end - 1];
        if (item.upright || &item == &cover) continue;
        if (item.high < cover.low - height_tolerance ||
            (item.candidate && cover.low != cover.high && is_under(item, cover, region))) {
          item.candidate = false;
        } else if (level && item.low >= cover.low - height_tolerance &&
                   item.high <= cover.low + height_tolerance / 2 &&
                   faces_[item.face].kind != Face::Kind::zone) {
          item.candidate = false;  // The cover stands for it as floor, and unless it is thinner as obstacle.
          if (faces_[item.face].thickness <= faces_[cover.face].thickness) item.high = -infinity;
        }
      }
    }
  }

  [[nodiscard]] bool is_under(const BspItem& item, const BspItem& cover, Run region) const {
    const Interval gap = gap_between(faces_[item.face], faces_[cover.face], corners_of(region));
    return gap.low > height_tolerance && gap.high < faces_[cover.face].depth - height_tolerance;
  }

  /// Copies the candidates of one layer, and whatever may stand in their way.
  Run items_of_layer(Run all, Run own, Interval layer) {
    const std::size_t begin = items_.size();
    const double top = layer.high + rules_.look - height_tolerance;
    for (std::size_t i = all.begin; i < all.end; ++i) {
      BspItem item = items_[i];
      item.candidate = item.candidate && i >= own.begin && i < own.end;
      if (!item.candidate) {
        if (item.high <= layer.low + (item.upright ? rules_.low_wall : 0) + height_tolerance) continue;
        if (item.low >= top) {
          const Face& face = faces_[item.face];
          if (face.kind == Face::Kind::zone ? item.low - face.depth > layer.high
                                            : item.low - face.thickness >= top)
            continue;
        }
      }
      items_.push_back(item);
    }
    return {begin, items_.size()};
  }

  /// A hash of a region, and of its items among the first `face_count` faces.
  [[nodiscard]] std::uint64_t key_of(Run region, Run items, std::size_t face_count) const {
    const auto mix = [](std::uint64_t value) { return Random(value).next(); };
    std::uint64_t key = 0;
    for (const PieceCorner& corner : corners_of(region))
      key = mix(mix(key ^ bit_cast<std::uint64_t>(corner.at.x)) ^ bit_cast<std::uint64_t>(corner.at.z));
    for (const BspItem& item : items_of(items))
      key += item.face < face_count ? mix(2 * std::uint64_t{item.face} + item.candidate) : 0;
    return key;
  }

  /// Where the earlier partition had this region with the same faces, its subtree is copied. If new faces
  /// have joined them, its first cut is repeated, so that the parts which they miss can be copied.
  void divide_or_reuse(Run region, Run items) {
    constexpr std::size_t least_items = 12;  // Fewer are divided as fast as they are looked up.
    if (items.end - items.begin < least_items) return divide_layer(region, items);
    Subtree own = {key_of(region, items, faces_.size()), out_.sizes()};
    const std::uint64_t key = before_.subtrees.empty() ? 0 : key_of(region, items, before_.face_count);
    const auto old = std::partition_point(before_.subtrees.begin(), before_.subtrees.end(),
                                          [&](const Subtree& one) { return one.key < key; });
    const bool known = old != before_.subtrees.end() && old->key == key;
    const std::size_t mark = wholes_.size();
    if (known && key == own.key) {
      out_.append(before_, *old, corners_of(region));
      const auto wholes = std::span(before_.subtree_wholes).subspan(old->first_whole, old->whole_count);
      wholes_.insert(wholes_.end(), wholes.begin(), wholes.end());
    } else if (!known || old->begin.cuts == old->end.cuts ||
               !cut_and_divide(region, items, before_.cuts[old->begin.cuts].line)) {
      divide_layer(region, items);
    }
    own.end = out_.sizes();
    own.first_side = std::uint32_t(out_.subtree_sides.size());
    own.first_whole = std::uint32_t(out_.subtree_wholes.size());
    own.whole_count = std::uint32_t(wholes_.size() - mark);
    for (const PieceCorner& corner : corners_of(region)) out_.subtree_sides.push_back(corner.side);
    out_.subtree_wholes.insert(out_.subtree_wholes.end(), wholes_.begin() + std::ptrdiff_t(mark),
                               wholes_.end());
    out_.subtrees.push_back(own);
  }

  void divide_layer(Run region, Run items) {
    while (const auto chosen = choose_edge(items_of(items), faces_)) {
      const auto at = items_.begin() + items.begin + chosen->item;
      const Face& face = faces_[at->face];
      const auto drop = [&] { std::copy(at + 1, items_.begin() + items.end--, at); };
      if (BspItem known = *at; !known.upright && !known.narrow_down(face, corners_of(region))) {
        drop();
        continue;
      } else if (known.crossing != at->crossing) {
        at->crossing = known.crossing;
        continue;
      }
      const auto even = more_even_line(items_of(items), faces_, face.edge(chosen->edge));
      if ((even && cut_and_divide(region, items, *even)) ||
          cut_and_divide(region, items, face.edge(chosen->edge)))
        return;
      // The edge only grazes the region.
      at->crossing &= ~(1U << chosen->edge);
      if (at->upright) drop();
    }
    settle(region, items);
  }

  /// A leaf: every item covers the region. Keeps the candidate floors that have headroom. If a sloping face
  /// gives headroom to only part of one, the region is cut along that line.
  void settle(Run region, Run items) {
    const std::size_t mark = wholes_.size();
    const Vec2 centre = centre_of(corners_of(region));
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
        const Interval gap = gap_between(floor, other, corners_of(region));
        const double middle = other.plane.at(centre) - floor.plane.at(centre);
        if (gap.high <= height_tolerance) {
          // Of faces that coincide, one is the floor.
          const bool wins = middle > 0 || (middle == 0 && k < i);
          room = !(items_[k].candidate && wins);
        } else if (const auto line = where_room_changes(floor, other, gap, region)) {
          change = line;
        } else if (middle > 0 && middle < other.depth - height_tolerance) {
          room = false;
        } else if (middle > 0 && middle - other.thickness < roof && other.kind != Face::Kind::zone) {
          roof = middle - other.thickness;
          whole.roof = std::int32_t(items_[k].face);
        }
      }
      if (room && change) {
        wholes_.resize(mark);
        cut_and_divide(region, items, *change);
        return;
      }
      if (room) wholes_.push_back(whole);
    }
  }

  /// The line along which `other` passes through the floor, or through the height that must be clear.
  [[nodiscard]] std::optional<Line> where_room_changes(const Face& floor, const Face& other, Interval gap,
                                                       Run region) const {
    for (const double level : {0.0, other.depth, rules_.threshold + other.thickness}) {
      if (gap.low >= level - height_tolerance || gap.high <= level + height_tolerance) continue;
      const Vec2 gradient = other.plane.gradient - floor.plane.gradient;
      const double scale = 1 / norm(gradient);
      const Line line = {gradient * scale, (level - other.plane.base + floor.plane.base) * scale};
      const Interval sides = distances(line, corners_of(region));
      if (sides.low < -10 * on_cut && sides.high > 10 * on_cut) return line;
    }
    return {};
  }

  /// False if the line misses the region.
  bool cut_and_divide(Run region, Run items, Line line) {
    const auto cut = std::uint32_t(out_.cuts.size());
    const std::size_t corner_mark = corners_.size();
    const auto halves = split_region(region, line, cut);
    if (!halves) return false;
    out_.cuts.push_back({line});
    collect_walls(items, cut);
    const std::size_t mark = wholes_.size();
    divide_side(halves->first, items, cut, 1);
    const std::size_t middle = wholes_.size();
    divide_side(halves->second, items, cut, -1);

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

  void divide_side(Run region, Run items, std::uint32_t cut, double side) {
    const std::size_t mark = items_.size();
    divide(region, items_beside(items, region, out_.cuts[cut].line, side));
    items_.resize(mark);
  }

  [[nodiscard]] bool same_surface(std::uint32_t a, std::uint32_t b, Run region) const {
    if (a == b) return true;
    const Interval gap = gap_between(faces_[a], faces_[b], corners_of(region));
    return faces_[a].kind == faces_[b].kind && gap.low > -height_tolerance / 5 &&
           gap.high < height_tolerance / 5;
  }

  [[nodiscard]] bool can_merge(const Whole& a, const Whole& b, Run region, std::uint32_t cut) const {
    // A query may price or close each object, so their floors stay apart.
    if (faces_[a.face].object != faces_[b.face].object || !same_surface(a.face, b.face, region)) return false;
    if (a.roof != b.roof &&
        (a.roof < 0 || b.roof < 0 || faces_[a.roof].thickness != faces_[b.roof].thickness ||
         !same_surface(a.roof, b.roof, region)))
      return false;
    if (out_.cuts[cut].wall_count == 0) return true;
    const Interval floor = heights_over(faces_[a.face].plane, corners_of(region));
    const auto walls = out_.walls_of(out_.cuts[cut]);
    return std::none_of(walls.begin(), walls.end(), [&](const CutWall& wall) {
      return faces_[wall.face].high > floor.low + rules_.low_wall + height_tolerance &&
             faces_[wall.face].low < floor.high + rules_.look - height_tolerance;
    });
  }

  /// The halves on the line's left and right.
  std::optional<std::pair<Run, Run>> split_region(Run region, const Line& line, std::uint32_t cut) {
    const Interval sides = distances(line, corners_of(region));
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

  /// Gives a cut the parts of walls that are too near to it to go to either side.
  void collect_walls(Run items, std::uint32_t cut) {
    const Line line = out_.cuts[cut].line;
    out_.cuts[cut].first_wall = std::uint32_t(out_.walls.size());
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const BspItem& item = items_[i];
      if (!item.upright || std::abs(line.distance(item.centre)) > item.radius) continue;
      const auto [at_from, at_to] = item.end_distances(faces_[item.face], line);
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

  Run items_beside(Run items, Run region, const Line& cut, double side) {
    const std::size_t begin = items_.size();
    const Line line = {cut.normal * side, cut.offset * side};
    const double width = distances(line, corners_of(region)).high;
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const double away = line.distance(items_[i].centre);
      if (away < -items_[i].radius) continue;
      BspItem item = items_[i];
      if (away > item.radius) {
        // The cut does not touch it. What is known of its edges is brought up to date if it is ever chosen.
      } else if (item.upright) {
        if (!item.clip_wall(faces_[item.face], line)) continue;
      } else {
        const Face& face = faces_[item.face];
        if (item.crossing != 0) {
          const double reach =
              std::max({dot(line.normal, face.corners[0]), dot(line.normal, face.corners[1]),
                        dot(line.normal, face.corners[2]), dot(line.normal, face.corners[3])}) -
              line.offset;
          if (reach <= face.tolerance && width - reach > thin_region * face.tolerance) continue;
        }
        if (!item.narrow_down(face, corners_of(region))) continue;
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
  BspRules rules_;
  Partition before_;
  std::vector<BspItem> items_;
  std::vector<PieceCorner> corners_;
  std::vector<Whole> wholes_;
  Partition out_;
};

}  // namespace

void Partition::append(const Partition& before, const Subtree& subtree, Region region) {
  const Subtree::Sizes now = sizes();
  for (std::uint32_t i = subtree.begin.cuts; i < subtree.end.cuts; ++i)
    cuts.emplace_back(before.cuts[i]).first_wall += now.walls - subtree.begin.walls;
  walls.insert(walls.end(), before.walls.begin() + subtree.begin.walls,
               before.walls.begin() + subtree.end.walls);
  for (std::uint32_t i = subtree.begin.pieces; i < subtree.end.pieces; ++i)
    pieces.emplace_back(before.pieces[i]).first_corner += now.corners - subtree.begin.corners;
  const auto outer = std::span(before.subtree_sides).subspan(subtree.first_side, region.size());
  for (std::uint32_t i = subtree.begin.corners; i < subtree.end.corners; ++i) {
    std::uint32_t& side = corners.emplace_back(before.corners[i]).side;
    side = side / 2 >= subtree.begin.cuts
               ? side + 2 * (now.cuts - subtree.begin.cuts)
               : region[std::find(outer.begin(), outer.end(), side) - outer.begin()].side;
  }
}

Partition divide(std::span<const Face> faces, Vec2 low, Vec2 high, double margin, const BspRules& rules,
                 Partition before) {
  return Partitioner(faces, rules, std::move(before)).divide_tile(low, high, margin);
}

}  // namespace voxway::bake
