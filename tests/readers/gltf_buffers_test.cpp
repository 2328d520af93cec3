// Which of a glTF file's buffers are needed, and how far they reach.
#include "readers/reading.hpp"

namespace voxway::test {
namespace {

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

TEST(GltfBuffers, TheFallbackOfMeshoptMayPassTheBinaryChunk) {
  const std::string bytes = replaced(text_of("meshopt.glb"), R"("byteLength":44)", R"("byteLength":96)");
  EXPECT_NEAR(area(model_from("a.glb", bytes)), 32, 0.01);
}

TEST(GltfBuffers, OneThatHoldsNoGeometryMayBeMissing) {
  const TempFolder folder;
  EXPECT_EQ(area(read_model(write_triangle(folder, "3", R"(, {"uri": "textures.bin", "byteLength": 4})"))),
            3);
}

TEST(GltfBuffers, AnAccessorThatReachesPastItsDataIsRefused) {
  const TempFolder folder;
  EXPECT_THROW(read_model(write_triangle(folder, "3000", "")), Error);
}

}  // namespace
}  // namespace voxway::test
