// Grids, and the neighbours of their cells.
#include "twin.hpp"

namespace voxway::test {
namespace {

std::size_t count_at(Cell cell, int neighbours, Border border, Size size = {3, 3, 3}) {
  std::array<Neighbour<int>, 26> buffer;
  return Grid3D<int>(size).neighbours(cell, Neighbourhood(size, neighbours), buffer, border);
}

TEST(Neighbours, CountsAtACornerAnEdgeAFaceAndTheCentre) {
  const std::array<Cell, 4> places = {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, 1}}};
  const std::vector<std::pair<int, std::array<std::size_t, 4>>> inside = {
      {4, {2, 3, 4, 4}}, {8, {3, 5, 8, 8}}, {6, {3, 4, 5, 6}}, {18, {6, 9, 13, 18}}, {26, {7, 11, 17, 26}}};
  for (const auto& [neighbours, counts] : inside) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      EXPECT_EQ(count_at(places[i], neighbours, Border::ignore), counts[i]);
      EXPECT_EQ(count_at(places[i], neighbours, Border::fill), counts[3]);
      EXPECT_EQ(count_at(places[i], neighbours, Border::wrap), counts[3]);
    }
  }
  EXPECT_EQ(count_at({}, 26, Border::wrap, {1, 2, 1}), 26U);
  EXPECT_EQ(count_at({}, 26, Border::ignore, {1, 2, 1}), 1U);
}

TEST(Neighbours, ComeInTheOrderOfTheirIndices) {
  const Neighbourhood around({5, 5, 5}, 6);
  EXPECT_EQ(std::vector(around.offsets().begin(), around.offsets().end()),
            (std::vector<Cell>{{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
}

PROPERTY(Neighbours, MatchAPlainLoop) {
  Dice dice(any_seed());
  const Size size{1 + dice.below(6), 1 + dice.below(6), 1 + dice.below(6)};
  Grid3D<Index> grid(size);
  std::iota(grid.values().begin(), grid.values().end(), 100);
  const auto leap = [&] { return dice.cell({5, 5, 5}) - Cell{2, 2, 2}; };
  const Neighbourhood around = dice.below(4) == 0 ? Neighbourhood(size, {leap(), leap()})
                                                  : Neighbourhood(size, dice.one_of({4, 8, 6, 18, 26}));
  const Border border = dice.one_of({Border::ignore, Border::fill, Border::wrap});
  std::array<Neighbour<Index>, 26> got;
  for (Index i = 0; i < size.count(); ++i) {
    const std::size_t count = grid.neighbours(i, around, got, border, 7);
    std::size_t k = 0;
    for (const Cell offset : around.offsets()) {
      Cell c = size.cell(i) + offset;
      if (border == Border::wrap) c = {(c.x + 60) % size.x, (c.y + 60) % size.y, (c.z + 60) % size.z};
      if (border == Border::ignore && !size.contains(c)) continue;
      const Index index = size.contains(c) ? c.x + size.x * (c.y + size.y * c.z) : Neighbour<Index>::outside;
      const Neighbour<Index>& n = got[k++];
      const Index value = size.contains(c) ? index + 100 : 7;
      if (n.offset != offset || n.cell != c || n.index != index || n.value != value)
        FAIL() << "wrong neighbour";
    }
    ASSERT_TRUE(k == count);
  }
}

TEST(Grid, IndicesPass32BitsAndOverflowIsRefused) {
  const Size size = Size{4000, 4000, 4000}.checked();
  EXPECT_EQ(size.index({3999, 3999, 3999}), 63'999'999'999U);
  EXPECT_EQ(size.cell(63'999'999'998), (Cell{3998, 3999, 3999}));
  EXPECT_THROW(Grid3D<char>({1 << 22, 1 << 21, 1 << 21}), Error);
  EXPECT_THROW(BitGrid({-1, 1, 1}), Error);
  std::array<Neighbour<int>, 5> too_small;
  EXPECT_THROW(Grid3D<int>({2, 2}).neighbours(Cell{}, Neighbourhood({2, 2}, 8), too_small), Error);
}

TEST(Grid, PointsFallIntoCellsByFloor) {
  const Frame frame{{5'400'000, 0, -1}, {0.5, 1, 2}};
  EXPECT_EQ(frame.cell({5'399'999.9, 1, 0.9}), (Cell{-1, 1, 0}));
  EXPECT_EQ(frame.centre({1, 0, 1}), (Point{5'400'000.75, 0.5, 2}));
  EXPECT_THROW((void)frame.cell({NAN, 0, 0}), Error);
}

TEST(BitGrid, KeepsItsPaddingClear) {
  BitGrid solid({65, 2, 3}, true);
  solid.set({64, 1, 2}, false);
  EXPECT_EQ(solid.count(), 65U * 6 - 1);
  EXPECT_EQ(solid.row(0)[1], 1U);
  EXPECT_FALSE(solid.at({-1, -1, -1}, Border::wrap));
  EXPECT_TRUE(solid.at({65, 0, 0}, Border::fill));
  EXPECT_FALSE(solid.at({65, 0, 0}));
}

}  // namespace
}  // namespace voxway::test
