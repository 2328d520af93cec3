// Why tinygltf writes GLB but does not read it: files that voxway takes and tinygltf does not, or the
// reverse. If a newer tinygltf fails these tests, it may be able to replace src/io/mesh/gltf_file.cpp.
#include <tiny_gltf.h>

#include "readers/reading.hpp"

namespace voxway::test {
namespace {

/// tinygltf's reason to refuse a file. Empty if it takes it.
std::string tinygltf_refusal(const std::string& path) {
  tinygltf::TinyGLTF loader;
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const bool loaded = path.ends_with(".glb") ? loader.LoadBinaryFromFile(&model, &error, &warning, path)
                                             : loader.LoadASCIIFromFile(&model, &error, &warning, path);
  return loaded ? "" : "refused: " + error;
}

/// One triangle of area 3, with `COUNT` corners and `MORE` buffers.
constexpr const char* triangle_gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": COUNT, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"uri": "corners.bin", "byteLength": 36} MORE]})";

std::string write_triangle(const TempFolder& folder, std::string_view count, std::string_view more_buffers) {
  const float corners[] = {0, 0, 0, 2, 0, 0, 0, 0, 3};
  folder.write("corners.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
  return folder.write("a.gltf", replaced(replaced(triangle_gltf, "COUNT", count), "MORE", more_buffers));
}

TEST(Tinygltf, RefusesTheFallbackBufferOfMeshopt) {
  // It has the unpacked length, which passes the binary chunk's in any file that is large enough to shrink.
  const TempFolder folder;
  const std::string path =
      folder.write("a.glb", replaced(text_of("meshopt.glb"), R"("byteLength":44)", R"("byteLength":96)"));
  EXPECT_NEAR(area(read_model(path)), 32, 0.01);
  EXPECT_NE(tinygltf_refusal(path).find("byteLength"), std::string::npos);
}

TEST(Tinygltf, NeedsBuffersThatHoldNoGeometry) {
  const TempFolder folder;
  EXPECT_EQ(tinygltf_refusal(write_triangle(folder, "3", "")), "");
  const std::string path = write_triangle(folder, "3", R"(, {"uri": "textures.bin", "byteLength": 4})");
  EXPECT_EQ(area(read_model(path)), 3);
  EXPECT_NE(tinygltf_refusal(path).find("textures.bin"), std::string::npos);
}

TEST(Tinygltf, TakesAnAccessorThatReachesPastItsData) {
  const TempFolder folder;
  const std::string path = write_triangle(folder, "3000", "");
  EXPECT_THROW(read_model(path), Error);
  EXPECT_EQ(tinygltf_refusal(path), "");
}

}  // namespace
}  // namespace voxway::test
