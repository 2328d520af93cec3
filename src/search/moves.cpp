// The pruning generalises the canonical orderings of Harabor and Grastien (Online Graph Pruning for
// Pathfinding on Grid Maps, 2011) to any neighbourhood and spacing.
#include "search/moves.hpp"

#include <bit>
#include <cmath>
#include <string>

#include "geometry/vector.hpp"

namespace voxway::search {
namespace {

constexpr Cube whole_cube = (1U << 27) - 1;

// Each copies the middle plane across its axis to the planes on both sides.
Cube spread_x(Cube cube) { return (cube >> 1 & 0111111111) * 07; }
Cube spread_y(Cube cube) { return (cube >> 3 & 0007007007) * 0111; }
Cube spread_z(Cube cube) { return (cube >> 9 & 0000000777) * 01001001; }

int axes_of(Cell offset) { return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z; }
bool is_step(Cell offset) { return Size{3, 3, 3}.contains(offset + Cell{1, 1, 1}); }

/// Of two equal paths, the one that ends in the move of lower rank is kept: diagonals come first.
int rank(Move move) {
  const Cell offset = move_offsets[move];
  return axes_of(offset) * 8 + std::abs(offset.z) * 4 + std::abs(offset.y) * 2 + std::abs(offset.x);
}

/// The bounding box of two neighbouring cells of a cube.
Cube box(Cell a, Cell b) {
  Cube cells = 0;
  for (int k = 0; k < 8; ++k) {
    cells |= 1U << move_of({(k & 1) != 0 ? a.x : b.x, (k & 2) != 0 ? a.y : b.y, (k & 4) != 0 ? a.z : b.z});
  }
  return cells;
}

GridRules settle(Size size, GridRules rules) {
  if (rules.neighbours == 0) rules.neighbours = 26;
  if (size.z == 1 && rules.neighbours == 6) rules.neighbours = 4;
  if (size.z == 1 && (rules.neighbours == 18 || rules.neighbours == 26)) rules.neighbours = 8;
  if (size.z != 1 && (rules.neighbours == 4 || rules.neighbours == 8)) {
    throw Error(std::to_string(rules.neighbours) +
                " neighbours are for 2D grids, and this one has several slices; use 6, 18 or 26");
  }
  for (const double step : {rules.spacing.x, rules.spacing.y, rules.spacing.z}) {
    if (!(step >= 1e-9 && step <= 1e9))
      throw Error("the spacing is out of range; use 1e-9 to 1e9 on each axis");
  }
  if (size.z == 1) rules.spacing.z = rules.spacing.x;
  return rules;
}

}  // namespace

OpenDistance::OpenDistance(const std::array<double, 27>& lengths, int most_axes) {
  std::array<double, 8> by_axes = {};
  for (int set = 1; set < 8; ++set) by_axes[set] = lengths[move_of({set & 1, set >> 1 & 1, set >> 2})];
  even_ = by_axes[1] == by_axes[2] && by_axes[1] == by_axes[4];
  only_pairs_ = most_axes == 2;
  pair_ = by_axes[3];
  const double second = most_axes >= 2 ? by_axes[3] - by_axes[1] : by_axes[1];
  sorted_ = {by_axes[1], second, most_axes == 3 ? by_axes[7] - by_axes[3] : second};
  for (unsigned set = 1; set < 8; ++set) {
    if (most_axes == 1 && std::popcount(set) > 1) continue;
    extra_[set] = by_axes[set];
    for (unsigned part = (set - 1) & set; part != 0; part = (part - 1) & set) extra_[set] -= extra_[part];
  }
}

double OpenDistance::uneven(Cell apart) const {
  const auto [x, y, z] = apart;
  return x * extra_[1] + y * extra_[2] + z * extra_[4] + std::min(x, y) * extra_[3] +
         std::min(x, z) * extra_[5] + std::min(y, z) * extra_[6] + std::min({x, y, z}) * extra_[7];
}

Moves::Moves(Size size, const GridRules& rules) : size_(size), rules_(settle(size, rules)) {
  const Neighbourhood around(size, rules_.neighbours);
  for (const Cell offset : around.offsets()) all_ |= 1U << move_of(offset);

  const Point spacing = rules_.spacing;
  const double longest = std::max({spacing.x, spacing.y, spacing.z});
  can_prune_ = longest <= 256 * std::min({spacing.x, spacing.y, spacing.z});
  const double unit = std::ldexp(1, std::ilogb(longest) - 32);
  for (Move move = 0; move < 27; ++move) {
    const Cell offset = move_offsets[move];
    lengths_[move] = norm(Point{offset.x * spacing.x, offset.y * spacing.y, offset.z * spacing.z});
    rounded_[move] = can_prune_ ? std::round(lengths_[move] / unit) * unit : lengths_[move];
  }
  open_distance_ = OpenDistance(rounded_, rules_.neighbours <= 6 ? 1 : rules_.neighbours == 18 ? 2 : 3);

  for (Move last = 0; last < 27; ++last) {
    if ((all_ >> last & 1) != 0) bypasses_[last] = find_bypasses(last);
    onward_in_open_[last] = all_ & ~bypassed(last, 0);
  }
}

double Moves::straight_distance(Cell a, Cell b) const {
  const Cell d = apart(a, b);
  return norm(Point{d.x * rules_.spacing.x, d.y * rules_.spacing.y, d.z * rules_.spacing.z});
}

Cube Moves::legal_near(Cube walls) const {
  Cube open = ~walls & whole_cube;
  if (rules_.corners == Corners::strict) {
    open &= spread_x(open);
    open &= spread_y(open);
    open &= spread_z(open);
  } else if (rules_.corners == Corners::loose) {
    Cube reached = 1U << stay;
    for (int step = 0; step < 3; ++step)
      reached = (spread_x(reached) | spread_y(reached) | spread_z(reached)) & open;
    open = reached;
  }
  return open & all_;
}

Cube Moves::bypassed(Move last, Cube walls) const {
  Cube skipped = 0;
  for (const Bypass& bypass : bypasses_[last]) skipped |= (walls & bypass.needs) == 0 ? bypass.skips : 0;
  return skipped;
}

// A bypass is one or two moves from the previous cell. Its free bounding boxes satisfy every corner rule.
std::vector<Moves::Bypass> Moves::find_bypasses(Move last) const {
  const Cell previous = Cell{} - move_offsets[last];
  const auto exists = [&](Cell offset) {
    return is_step(offset) && (offset == Cell{} || (all_ >> move_of(offset) & 1) != 0);
  };
  std::vector<Bypass> bypasses;
  for (Move next = 0; next < 27; ++next) {
    const Cell end = move_offsets[next];
    if (next == stay || !exists(end)) continue;
    const std::size_t first = bypasses.size();
    for (const Cell via : move_offsets) {
      if (!exists(via - previous) || !exists(end - via)) continue;
      const Move closing = move_of(end - via);
      const double saving =
          (rounded_[last] + rounded_[next]) - (rounded_[move_of(via - previous)] + rounded_[closing]);
      if (saving < 0 || (saving == 0 && rank(closing) >= rank(next))) continue;
      const Cube needs = (box(previous, via) | box(via, end)) & ~(1U << next);
      const auto covers = [&](const Bypass& other) { return (other.needs & ~needs) == 0; };
      if (std::none_of(bypasses.begin() + first, bypasses.end(), covers))
        bypasses.push_back({needs, 1U << next});
    }
  }
  return bypasses;
}

}  // namespace voxway::search
