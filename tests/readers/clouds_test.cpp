// Point clouds: PLY without faces, XYZ and PCD.
#include "readers/reading.hpp"

namespace voxway::test {
namespace {

const std::vector<Point> cloud_points = {{0, 0, 0}, {1.5, 0, 0.25}, {1.5, -2, 0.25}, {0, -2, 3}};

TEST(Cloud, IsTheSameInEveryFormat) {
  for (const char* name :
       {"cloud.xyz", "cloud.ply", "cloud.pcd", "cloud-binary.pcd", "cloud-compressed.pcd"}) {
    const Model model = read_model(sample(name));
    EXPECT_TRUE(model.vertices == cloud_points) << name;
    EXPECT_TRUE(model.triangles.empty()) << name;
    EXPECT_EQ(model.up, std::string(name).ends_with(".pcd") ? Up::z : Up::y) << name;
    EXPECT_DOUBLE_EQ(read_model(sample(name), {.unit = Unit::cm}).vertices.at(3).z, 0.03) << name;
  }
}

TEST(Xyz, ReadsWhatScannersAndSpreadsheetsWrite) {
  for (const char* text :
       {"1 2 3.5", "1,2,3.5,255\r\n", "1, 2, 3.5", "1;2;3.5\n;;\n", "1\n1\t2\t3.5 0 0 1\n# end",
        "//X,Y,Z\n1,2,3.5", "Hall\nid,\"z\",y,x\n7,3.5,2,1", "\"1\",\"2\",\"3.5\"",
        "X [m] Y [m] Z [m] R\n1 2 3.5 9", "# Format: X Y Z R\n1 2 3.5 9",
        "Point id\tX (cm)\tY (cm)\tZ (cm)\n7\t100\t200\t350", "nan nan nan\n1 2 3.5\n-nan NaN inf"})
    EXPECT_TRUE((model_from("a.xyz", text).vertices == std::vector<Point>{{1, 2, 3.5}})) << text;
  EXPECT_TRUE(is_refused("a.xyz", "1,5 2,5 3,5", "line 1: \"1,5\" is not"));
  EXPECT_TRUE(is_refused("a.xyz", "1 2 3\n4 5", "line 2"));
  EXPECT_TRUE(is_refused("a.xyz", "x y z\n", "no points"));
}

TEST(Cloud, SkipsMissingReturnsWhereNoFaceCountsThem) {
  const std::string head =
      "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string points = "end_header\nnan nan nan\n1 2 3\n";
  EXPECT_TRUE((model_from("a.ply", head + points).vertices == std::vector<Point>{{1, 2, 3}}));
  EXPECT_TRUE(is_refused(
      "a.ply", head + "element face 1\nproperty list uchar int vertex_indices\n" + points + "3 0 1 1\n",
      "finite"));
}

TEST(Cloud, SaysWhichWayIsUpAndWhatGapItsFloorNeeds) {
  const auto sheet = [](int count, int height) {
    std::string text;
    for (int i = 0; i < count * count; ++i) {
      const int row = i / count;
      text += std::to_string(3.0 * (i % count) / count) + ' ' + std::to_string(3.0 * row / count) + ' ' +
              std::to_string(height) + '\n';
    }
    return text;
  };
  const TempFolder folder;
  const std::string path = folder.write("a.xyz", sheet(30, 0) + sheet(75, 2));
  EXPECT_NE(read_model_file(path).warnings.at(0).find("--up z"), std::string::npos);
  EXPECT_NEAR(read_model_file(path, {.up = Up::z}).gap.value(), 0.15, 0.011);
  EXPECT_FALSE(read_model_file(folder.write("b.xyz", sheet(75, 0)), {.up = Up::z}).gap);
}

TEST(Pcd, RefusesAHeaderThatDoesNotFitItsData) {
  for (const char* name : {"cloud.pcd", "cloud-binary.pcd", "cloud-compressed.pcd"}) {
    const std::string bytes = text_of(name);
    EXPECT_TRUE(is_refused("a.pcd", replaced(bytes, "POINTS 5", "POINTS 6"), "cut short")) << name;
    EXPECT_TRUE(is_refused("a.pcd", replaced(bytes, "POINTS 5", "POINTS 4000000000"), "points")) << name;
    EXPECT_TRUE(is_refused("a.pcd", replaced(bytes, " x y z", " u v w"), "x, y and z")) << name;
  }
  EXPECT_TRUE(is_refused("a.pcd", replaced(text_of("cloud.pcd"), "POINTS 5", "POINTS 4"), "more than the 4"));
  EXPECT_TRUE(is_refused("a.pcd", replaced(text_of("cloud.pcd"), "ascii", "zipped"), "DATA is"));
}

TEST(Pcd, ReadsWholeNumbers) {
  const std::string bytes = "FIELDS x y z\nSIZE 2 1 1\nTYPE I U I\nWIDTH 1\nDATA binary\n\xFE\xFF\xC8\x05";
  EXPECT_TRUE((model_from("a.pcd", bytes).vertices == std::vector<Point>{{-2, 200, 5}}));
}

}  // namespace
}  // namespace voxway::test
