// The writers and pictures, as a C++ program calls them.
#include <filesystem>

#include "reading.hpp"
#include "support/errors.hpp"
#include "voxway/draw.hpp"

namespace voxway::test {
namespace {

TEST(Writers, WhatIsWrittenReadsBack) {
  const TempFolder folder;
  const BitGrid cells = random_grid({9, 5, 3}, 1, 0.5);
  for (const char* name : {"a.npy", "a.TXT"}) {
    write_grid(folder.path(name), cells);
    EXPECT_EQ(to_text(read_grid(folder.path(name)).solid), to_text(cells)) << name;
  }
  const Model model{{{0, 0, 0}, {2, 0, 0}, {0, 1, 3}}, {{0, 1, 2}}};
  for (const char* name : {"a.obj", "a.glb"}) {
    write_model(folder.path(name), model, "two\nlines");
    EXPECT_TRUE(spans(read_model(folder.path(name)), {0, 0, 0}, {2, 1, 3})) << name;
  }
}

TEST(Writers, AMeshReadsBackThroughItsOwnTarget) {
  const TempFolder folder;
  write_model(folder.path("a.glb"), {{{0, 0, 0}, {2, 0, 0}, {0, 1, 3}}, {{0, 1, 2}}});
  EXPECT_TRUE(spans(read_mesh_file(folder.path("a.glb")).model, {0, 0, 0}, {2, 1, 3}));
  EXPECT_NE(message_of([&] { read_mesh_file(sample("flat.dxf")); }).find("names no mesh"), std::string::npos);
}

TEST(Writers, BadInputIsRefusedAndLeavesNoFile) {
  const TempFolder folder;
  const BitGrid cells({2, 2});
  EXPECT_EQ(message_of([&] { write_grid(folder.path("a.png"), cells); }),
            folder.path("a.png") + ": a grid cannot be saved as this kind of file. Use .npy or .txt.");
  EXPECT_THROW(write_grid(folder.path("a.txt"), Grid3D<float>({2, 2})), Error);
  EXPECT_THROW(write_picture(folder.path("a.png"), Picture()), Error);
  EXPECT_THROW(write_picture(folder.path("a.png"), Picture({2, 2, 2})), Error);
  const auto growing = [](std::size_t frame) { return Picture({2, 2 + static_cast<int>(frame)}); };
  EXPECT_THROW(write_animation(folder.path("a.gif"), 2, growing), Error);
  EXPECT_THROW(draw_search(cells, {}, {.explored = {{2, 0}}}), Error);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Writers, APictureWiderThanCairoAllowsIsDrawnToItsEnd) {
  constexpr int width = 40'000;
  const Picture picture = draw_search(BitGrid({width, 20}), {{5, 10}, {width - 9, 10}},
                                      {.cells = {{8190, 10}, {8191, 10}, {8192, 10}, {8193, 10}}});
  EXPECT_EQ((picture[Cell{5, 10}]), start_colour);
  EXPECT_EQ((picture[Cell{8191, 10}]), path_colour);
  EXPECT_EQ((picture[Cell{8192, 10}]), path_colour);
  EXPECT_EQ((picture[Cell{20'000, 10}]), free_colour);
  EXPECT_EQ((picture[Cell{width - 9, 10}]), goal_colour);
}

}  // namespace
}  // namespace voxway::test
