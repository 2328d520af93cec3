// Each test is a rule of a format's specification.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <string>

#include "readers/reading.hpp"
#include "support/files.hpp"

namespace voxway::test {
namespace {

/// The triangle (0, 0, 0), (1, 0, 0), (0, 0, 1) as accessor 0, which as accessor 1 is also its own morph
/// target. Accessors 2 and 3 tie each corner to joint 0.
nlohmann::json gltf_triangle() {
  return nlohmann::json::parse(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5121, "count": 3, "type": "VEC4"},
                  {"bufferView": 2, "componentType": 5121, "count": 3, "type": "VEC4", "normalized": true}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteLength": 12},
                    {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
    "buffers": [{"byteLength": 48, "uri":
      "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA//wAAAP8AAAD/AAAA"}]})");
}

TEST(GltfSpec, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  nlohmann::json file = gltf_triangle();
  file["meshes"][0]["primitives"][0]["attributes"].update({{"JOINTS_0", 2}, {"WEIGHTS_0", 3}});
  file.update(nlohmann::json::parse(R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1]}],
    "nodes": [{"mesh": 0, "skin": 0, "translation": [9, 0, 0]}, {"translation": [0, 2, 0]}]})"));
  EXPECT_TRUE(spans(model_from("a.gltf", file.dump()), {0, 2, 0}, {1, 2, 1}));
}

TEST(GltfSpec, DefaultMorphWeightsCountAndANodesOwnWin) {
  nlohmann::json file = gltf_triangle();
  file["meshes"][0]["primitives"][0]["targets"] = {{{"POSITION", 1}}};
  file["meshes"][0]["weights"] = {0.5};
  EXPECT_TRUE(spans(model_from("a.gltf", file.dump()), {0, 0, 0}, {1.5, 0, 1.5}));
  file["nodes"][0]["weights"] = {1};
  EXPECT_TRUE(spans(model_from("a.gltf", file.dump()), {0, 0, 0}, {2, 0, 2}));
}

TEST(GltfSpec, AnInvisibleNodeHidesItsChildren) {
  nlohmann::json file = gltf_triangle();
  file.update(
      nlohmann::json::parse(R"({"scenes": [{"nodes": [0, 1]}], "extensionsRequired": ["KHR_node_visibility"],
    "nodes": [{"mesh": 0}, {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}]})"));
  EXPECT_EQ(model_from("a.gltf", file.dump()).triangles.size(), 1U);
}

std::string collada(const std::string& libraries, const std::string& node,
                    const std::string& corners = "0 1 2") {
  return R"(<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><library_geometries>
    <geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 0 1</float_array>
    <technique_common><accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
    </accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
    <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>)" +
         corners + "</p></triangles></mesh></geometry></library_geometries>" + libraries +
         R"(<library_visual_scenes><visual_scene id="s"><node>)" + node +
         R"(</node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

TEST(ColladaSpec, ANodeWithALightKeepsItsInstance) {
  const std::string file =
      collada(R"(<library_nodes><node id="n"><instance_geometry url="#g"/></node></library_nodes>)",
              R"(<instance_light url="#l"/><instance_node url="#n"/>)");
  EXPECT_NEAR(area(model_from("a.dae", file)), 0.5, 1e-9);
}

TEST(ColladaSpec, ASkinHasItsBindShapeMatrix) {
  const std::string file = collada(R"(<library_controllers><controller id="c"><skin source="#g">
    <bind_shape_matrix>1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin></controller></library_controllers>)",
                                   R"(<instance_controller url="#c"/>)");
  EXPECT_TRUE(spans(model_from("a.dae", file), {5, 0, 0}, {6, 0, 1}));
}

TEST(ColladaSpec, ACommentMayInterruptAList) {
  EXPECT_NEAR(
      area(model_from("a.dae", collada("", R"(<instance_geometry url="#g"/>)", "0 1 <!-- last --> 2"))), 0.5,
      1e-9);
}

/// A triangle in metres, in node 2, beside an empty node 3.
std::string fbx(const std::string& settings, const std::string& child, const std::string& parent,
                const std::string& connections) {
  return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: "
         "{\nProperties70: {\n"
         "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n" +
         settings +
         "}\n}\nObjects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: "
         "1,0,0,1,2,0,1,0,3\n}\n"
         "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::Child\", \"Mesh\" {\nProperties70: "
         "{\n" +
         child + "}\n}\nModel: 3, \"Model::Parent\", \"Null\" {\nProperties70: {\n" + parent +
         "}\n}\n}\nConnections: {\nC: \"OO\",1,2\n" + connections + "}\n";
}

std::string fbx_number(const std::string& name, int value) {
  return "P: \"" + name + R"(", "int", "Integer", "",)" + std::to_string(value) + "\n";
}

TEST(FbxSpec, AnyAxisMayBeUp) {
  const auto read = [](const std::string& axes) {
    return model_from("a.fbx", fbx(axes, "", "", "C: \"OO\",2,0\n"));
  };
  EXPECT_NEAR(
      floor_area(read(fbx_number("UpAxis", 0) + fbx_number("CoordAxis", 1) + fbx_number("CoordAxisSign", -1)),
                 1),
      3, 1e-6);
  const Model upside_down =
      read(fbx_number("UpAxis", 1) + fbx_number("UpAxisSign", -1) + fbx_number("CoordAxisSign", -1));
  EXPECT_NEAR(std::ranges::min(upside_down.vertices, {}, &Point::y).y, -2, 1e-6);
}

TEST(FbxSpec, AChildMayIgnoreItsParentsScale) {
  const auto area_with = [](int inherit_type) {
    return area(model_from("a.fbx", fbx("", fbx_number("InheritType", inherit_type),
                                        "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,2,2\n",
                                        "C: \"OO\",2,3\nC: \"OO\",3,0\n")));
  };
  EXPECT_NEAR(area_with(1), 12, 1e-6);
  EXPECT_NEAR(area_with(2), 3, 1e-6);
}

TEST(FbxSpec, ALoopOfParentsIsRefused) {
  EXPECT_THROW(model_from("a.fbx", fbx("", "", "", "C: \"OO\",2,3\nC: \"OO\",3,2\n")), Error);
}

TEST(ObjSpec, ATrailingNulABareGroupAndALatinNameAreRead) {
  const Model model = model_from(
      "a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\ng T\xFCr\nf 1 2 3\ng\nf 3 2 1\n" + std::string(1, '\0'));
  ASSERT_EQ(model.objects.size(), 2U);
  EXPECT_EQ(model.objects[0].name, "Tür");
  EXPECT_NE(model.objects[1].name, "Tür");
}

TEST(RosSpec, ABitmapIsReadAndUnknownCellsAreFreeOnRequest) {
  // Four pixels of 24 bits in a row: free, unknown, occupied and free.
  std::string bitmap = std::string("BM\x42\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\4\0\0\0\1\0\0\0\1\0\x18\0", 30) +
                       std::string(24, '\0');
  for (const char grey : {'\xFE', '\xCD', '\0', '\xFE'}) bitmap.append(3, grey);
  const TempFolder folder;
  folder.write("map.bmp", bitmap);
  const std::string path = folder.write("map.yaml",
                                        "image: map.bmp\nresolution: 1\norigin: [0, 0, 0]\nnegate: "
                                        "0\nfree_thresh: 0.196\noccupied_thresh: 0.65\n");
  const auto status = [&](bool unknown_free, double goal) {
    return World::bake(read_model(path, {.unknown_free = unknown_free}))
        .route({0.5, 0.5, 0}, {goal, 0.5, 0}, {.snap = 0.1})
        .status;
  };
  EXPECT_NE(status(false, 1.5), Status::found);
  EXPECT_EQ(status(true, 1.5), Status::found);
  EXPECT_NE(status(true, 3.5), Status::found);
}

}  // namespace
}  // namespace voxway::test
