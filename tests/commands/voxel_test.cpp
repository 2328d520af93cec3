// The voxel commands, from the outside.
#include <stb/stb_image.h>

#include <cstring>
#include <memory>

#include "program.hpp"

namespace voxway::test {
namespace {

using nlohmann::json;
using namespace std::string_literals;

/// What a PNG or GIF file holds.
struct Frames {
  explicit Frames(const std::string& bytes) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int channels = 0, *delays = nullptr;
    pixels.reset(bytes.starts_with("GIF")
                     ? stbi_load_gif_from_memory(data, size, &delays, &width, &height, &count, &channels, 4)
                     : stbi_load_from_memory(data, size, &width, &height, &channels, 4));
    stbi_image_free(delays);
    if (!pixels) throw std::runtime_error("the picture cannot be read");
  }

  /// The colour in the middle of a cell that is drawn at the largest scale.
  [[nodiscard]] int cell(int column, int row, int frame = 0) const {
    const stbi_uc* const pixel =
        pixels.get() + 4 * ((frame * height + 32 * row + 16) * width + 32 * column + 16);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
  }

  int width = 0, height = 0, count = 1;
  std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels = {nullptr, stbi_image_free};
};

class VoxelCommands : public testing::Test, public Program {
 protected:
  VoxelCommands() {
    write("two.txt", "...\n...\n\n#..\n.##\n");
    write("blinker.txt", ".....\n..#..\n..#..\n..#..\n.....\n");
    // Two cells side by side, of the materials 1 and 2, which the palette makes red and blue.
    write("pair.vox",
          "VOX \x96\0\0\0MAIN\0\0\0\0\x3c\x04\0\0SIZE\x0c\0\0\0\0\0\0\0\2\0\0\0\1\0\0\0\1\0\0\0"
          "XYZI\x0c\0\0\0\0\0\0\0\2\0\0\0\0\0\0\1\1\0\0\2RGBA\0\4\0\0\0\0\0\0\xff\0\0\xff\0\0\xff\xff"s +
              std::string(1016, '\xff'));
  }

  /// The bytes of the file `name`, once the command has been told to write it.
  std::string output(const std::string& arguments, const std::string& name) const {
    const Outcome outcome = run(arguments + " -o " + name);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return contents_of(path(name));
  }

  template <class T>
  std::vector<T> array(const std::string& arguments, const std::string& header) const {
    constexpr std::size_t start = 128;
    const std::string bytes = output(arguments, "out.npy");
    EXPECT_EQ(bytes.substr(0, 10 + header.size()), "\x93NUMPY\1\0\x76\0"s + header);
    std::vector<T> values((bytes.size() - start) / sizeof(T));
    std::memcpy(values.data(), bytes.data() + start, bytes.size() - start);
    return values;
  }
};

TEST_F(VoxelCommands, MeshCountsFacesAndQuads) {
  EXPECT_EQ(run("mesh two.txt --json").json(), (json{{"faces", 16}, {"quads", 16}}));
  EXPECT_EQ(run("mesh two.txt --json --greedy").json(), (json{{"faces", 16}, {"quads", 12}}));
  EXPECT_EQ(run("mesh two.txt --json --border solid").json()["faces"], 8);
  EXPECT_EQ(run("mesh two.txt --json --chunk 2,0,0,8,8,8").json()["faces"], 5);
}

// Two slices bury no cell, so the surface alone gives them all.
TEST_F(VoxelCommands, AMeshVoxelizesBackToItsGrid) {
  const std::string grid = output("life --random 19,17,2 --density 0.5 --steps 0", "grid.txt");
  for (const std::string name : {"mesh.obj", "mesh.glb"}) {
    output("mesh grid.txt --greedy", name);
    output("voxelize " + name + " --cell 1", "back.txt");
    EXPECT_EQ(contents_of(path("back.txt")), grid);
  }
}

TEST_F(VoxelCommands, APaletteReachesTheMesh) {
  EXPECT_EQ(run("mesh pair.vox --greedy --json").json()["quads"], 10);
  EXPECT_NE(output("mesh pair.vox", "pair.obj").find("mtllib pair.mtl\no material_1\nusemtl material_1\n"),
            std::string::npos);
  EXPECT_NE(contents_of(path("pair.mtl")).find("newmtl material_2\nKd 0.0000 0.0000 1.0000\n"),
            std::string::npos);
  EXPECT_NE(output("mesh pair.vox", "pair.glb").find("\"baseColorFactor\":[1.0,0.0,0.0,1.0]"),
            std::string::npos);
  EXPECT_EQ(Frames(output("minimap pair.vox --colour material", "map.png")).cell(1, 0), 0x0000FF);
}

TEST_F(VoxelCommands, EachGlbPassesTheKhronosValidator) {
  const auto here = std::filesystem::path(VOXWAY_ROOT) / "tests/commands";
  if (!std::filesystem::exists(VOXWAY_ROOT "/node_modules/gltf-validator")) GTEST_SKIP() << "needs npm ci";
  write("none.txt", "..\n");
  for (const auto& [input, triangles] :
       {std::pair{"two.txt", 32}, {"pair.vox --greedy", 20}, {"none.txt", 0}}) {
    output("mesh "s + input, "out.glb");
    const std::string line = "node '" + (here / "validate_glb.mjs").string() + "' '" + path("out.glb") +
                             "' >'" + path("report") + "'";
    ASSERT_EQ(std::system(line.c_str()), 0);
    const json report = json::parse(contents_of(path("report")));
    EXPECT_EQ(report["issues"]["numErrors"], 0) << report;
    EXPECT_EQ(report["issues"]["numWarnings"], 0) << report;
    EXPECT_EQ(report["info"]["totalTriangleCount"], triangles);
  }
}

TEST_F(VoxelCommands, LifeReportsEachStepAndKeepsTheShape) {
  const std::string blinker = "life blinker.txt --rule B3/S23 ";
  EXPECT_EQ(output(blinker, "out.txt"), ".....\n.....\n.###.\n.....\n.....\n");
  EXPECT_EQ(run("life blinker.txt --rule B/S2 --steps 2").out,
            "step 0: 3 alive\nstep 1: 1 alive\nstep 2: 0 alive\n");
  EXPECT_EQ(run("life --random 5,1 --steps 0 --density 0.5 --json").json(),
            (json{{"step", 0}, {"population", 3}}));
  EXPECT_EQ(array<char>(blinker, "{'descr': '|u1', 'fortran_order': False, 'shape': (5, 5), }").at(11), 1);
  const Frames film(output(blinker + "--steps 2", "out.gif"));
  ASSERT_EQ(film.count, 3);
  EXPECT_NE(film.cell(2, 1, 0), film.cell(2, 1, 1));
  EXPECT_EQ(film.cell(2, 1, 0), film.cell(2, 1, 2));
}

TEST_F(VoxelCommands, KernelsWriteTheirArrays) {
  const std::string shape = "', 'fortran_order': False, 'shape': (2, 2, 3), }";
  EXPECT_EQ(array<float>("distance two.txt --spacing 3,9,4", "{'descr': '<f4" + shape),
            (std::vector<float>{4, 5, std::sqrt(52.0F), 5, 4, 4, 0, 3, 6, 3, 0, 0}));
  EXPECT_EQ(array<unsigned>("components two.txt --neighbours 6", "{'descr': '<u4" + shape),
            (std::vector<unsigned>{0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 2}));
  EXPECT_EQ(run("components two.txt --json").json(), (json{{"count", 1}, {"sizes", {3}}}));
  EXPECT_EQ(run("components two.txt --json --free").json()["sizes"], json{9});
  EXPECT_EQ(output("dilate blinker.txt", "fat.txt"), "..#..\n.###.\n.###.\n.###.\n..#..\n");
  EXPECT_EQ(output("erode fat.txt", "thin.txt"), contents_of(path("blinker.txt")));
  EXPECT_EQ(array<int>("minimap two.txt", "{'descr': '<i4"), (std::vector<int>{-1, -1, -1, 0, 1, 1}));
  EXPECT_EQ(array<int>("minimap two.txt --around 0,0,1 --radius 1", "{'descr': '<i4"),
            (std::vector<int>{-1, -1, -1, -1, 0, 1, -1, -1, -1}));
}

TEST_F(VoxelCommands, SliceShowsLayersAndMarks) {
  EXPECT_EQ(run("slice two.txt").out, contents_of(path("two.txt")));
  EXPECT_EQ(run("slice two.txt --axis x --at 0").out, "..\n#.\n");
  EXPECT_EQ(run("slice two.txt --mark 1,0,1 --neighbours 6").out, ".+.\n...\n\n%@+\n.%#\n");
  write("path.json", R"({"status": "found", "cells": [[0, 1, 0], [1, 1, 0], [1, 0, 0], [1, 0, 1]]})");
  EXPECT_EQ(run("slice two.txt --path path.json").out, ".*.\nS*.\n\n#G.\n.##\n");

  const Frames one(output("slice two.txt --at 1", "one.png")),
      flipped(output("slice two.txt --at 1 --flip", "flipped.png"));
  EXPECT_NE(one.cell(0, 0), one.cell(0, 1));
  EXPECT_EQ(one.cell(0, 0), flipped.cell(0, 1));
  EXPECT_EQ(Frames(output("slice two.txt --axis x", "all.gif")).count, 3);
  EXPECT_GT(Frames(output("slice two.txt", "sheet.png")).width, 2 * one.width);
}

TEST_F(VoxelCommands, BadInputIsNamedAndLeavesTheOutputAlone) {
  write("path.json", "[[0, 0], [9, 0]]");
  for (const auto& [arguments, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"life two.txt --rule B3S45 -o old.npy", "\"B3S45\""},
           {"life two.txt --rule B7/S1 --neighbours 6 -o old.npy", "count 7"},
           {"life two.txt --steps -1 -o old.npy", "--steps"},
           {"life two.txt --random 8 -o old.npy", "either"},
           {"life --random 8 --density 2 -o old.npy", "density"},
           {"life --random 99999 -o old.npy", "--random"},
           {"life two.txt --at 2 -o old.png", "slice 2 is outside"},
           {"slice two.txt --axis x --at 3 -o old.png", "from 0 to 2"},
           {"slice two.txt --at -1", "slice -1"},
           {"slice two.txt --mark 3,0,0 -o old.png", "--mark: 3,0,0 is outside"},
           {"slice two.txt --path path.json -o old.png", "path.json: cell 2"},
           {"mesh two.txt -o old.npy", "cannot write the type .npy"},
           {"mesh two.txt --chunk 1,2 -o old.png", "--chunk"},
           {"distance two.txt --spacing 1,0,1 -o old.npy", "spacing"},
           {"distance two.txt --spacing 1,2 -o old.npy", "one for each axis"},
           {"dilate two.txt --radius -1 -o old.npy", "radius"},
           {"minimap two.txt --radius 3 -o old.png", "--around"},
           {"voxelize two.txt -o old.npy", "a grid already"}}) {
    write("old.npy", "old");
    write("old.png", "old");
    EXPECT_TRUE(refuses(arguments, words)) << arguments;
    EXPECT_EQ(contents_of(path("old.npy")) + contents_of(path("old.png")), "oldold") << arguments;
  }
}

}  // namespace
}  // namespace voxway::test
