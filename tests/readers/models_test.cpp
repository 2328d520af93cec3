// 3D model formats.
#include <assimp/scene.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <numbers>

#include "geometry/vector.hpp"
#include "io/building/unit_check.hpp"
#include "io/mesh/triangulate.hpp"
#include "readers/reading.hpp"
#include "scenes/scenes.hpp"
#include "support/frameworks.hpp"

namespace voxway::test {
namespace {

constexpr Point far{500000.001, 0, 5400000.001};

TEST(Obj, SplitsAConcaveFaceAndNamesItsObjects) {
  const Model model = read_model(sample("room.obj"));
  EXPECT_EQ(floor_area(model), 48);
  EXPECT_EQ(area(model), 50);
  ASSERT_EQ(model.objects.size(), 2);
  EXPECT_EQ(model.objects[1].name, "Door");
  EXPECT_EQ(model.objects[1].first_triangle, model.triangles.size() - 2);
}

TEST(Obj, ReadsTheSameHoweverItWasSaved) {
  const std::string text = text_of("room.obj");
  std::string utf16 = "\xFF\xFE";
  for (const char c : text) utf16 += std::string{c, '\0'};
  for (const std::string& variant :
       {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
        "\xEF\xBB\xBF" + text.substr(text.find("v 0")), replaced(text, " ", "\t "),
        replaced(text, "6 1 2", "6/1/1 \\\n1//1 2/1 # six corners"), utf16}) {
    EXPECT_EQ(area(model_from("Room.OBJ", variant)), 50) << variant;
  }
}

TEST(Obj, RefusesDamageByLine) {
  const std::string text = text_of("room.obj");
  EXPECT_TRUE(is_refused("a.obj", replaced(text, "v 8 0 0", "v 8 nan 0"), "line 5"));
  EXPECT_TRUE(is_refused("a.obj", replaced(text, "v 8 0 0", "v 8,5 0 0"), "8,5"));
  EXPECT_TRUE(is_refused("a.obj", replaced(text, "f 3", "f 99"), "vertex 99"));
  EXPECT_TRUE(is_refused("a.obj", text + "f 1 2", "three corners"));
  EXPECT_TRUE(is_refused("a.obj", "", "empty"));
  EXPECT_TRUE(is_refused("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 2\n", "no faces"));
  EXPECT_TRUE(is_refused("a.skp", text, ".glb"));
}

TEST(Exclude, MatchesWordsOrTheWholeName) {
  const auto is_left_out = [](const std::string& name, const std::string& pattern) {
    return area(model_from("a.obj", replaced(text_of("room.obj"), "o Door", name), {.exclude = {pattern}})) ==
           48;
  };
  EXPECT_TRUE(is_left_out("o IfcDoor_7", "door"));
  EXPECT_TRUE(is_left_out("o Door\ng handle", "DOOR"));
  EXPECT_TRUE(is_left_out("g level1 leaf", "lea?"));
  EXPECT_TRUE(is_left_out("o Leaf [12]", "*[12]"));
  EXPECT_FALSE(is_left_out("o Outdoor", "door"));
  EXPECT_FALSE(is_left_out("o Front door", "door*"));
  EXPECT_TRUE(is_refused("a.obj", text_of("room.obj"), "--exclude", {.exclude = {"*"}}));
}

TEST(Exclude, WorksInEachFormat) {
  for (const char* name : {"room.obj", "room.stl", "room.dae", "room.gltf"}) {
    const Model whole = read_model(sample(name)), open = read_model(sample(name), {.exclude = {"door"}});
    EXPECT_NEAR(area(open), floor_area(whole), 1e-6) << name;
    EXPECT_GT(area(whole), area(open) + 1) << name;
  }
}

PROPERTY(Triangulate, CoversAStarWithAHoleExactly) {
  const int corners = any_in(6, 60);
  const double tilt = any_in(0, 360) * std::numbers::pi / 180;
  const auto tilted = [&](double u, double v) { return Point{u, v * std::sin(tilt), v * std::cos(tilt)}; };
  Ring star;
  Point twice_area;
  for (int i = 0; i < corners; ++i) {
    const double radius = any_in(3, 9), angle = 2 * std::numbers::pi * i / corners;
    star.push_back(tilted(radius * std::cos(angle), radius * std::sin(angle)));
  }
  for (int i = 0; i < corners; ++i) twice_area = twice_area + cross(star[i], star[(i + 1) % corners]);
  double covered = 0;
  for (const auto& [a, b, c] :
       triangulate({star, {tilted(0, 0), tilted(1, 0), tilted(1, 1), tilted(0, 1)}})) {
    covered += norm(cross(b - a, c - a)) / 2;
  }
  ASSERT_TRUE(std::abs(covered - (norm(twice_area) / 2 - 1)) < 1e-9);
}

TEST(Stl, KeepsSurveyCoordinates) {
  EXPECT_TRUE(spans(read_model(sample("room.stl")), far, far + Point{8, 2, 12}));
  EXPECT_TRUE(is_refused("a.stl", text_of("room.stl").substr(0, 140), "cut short"));
  EXPECT_TRUE(is_refused("a.stl", std::string(84, '\x01'), "cut short"));
}

TEST(Ply, KeepsSurveyCoordinates) {
  const Model model = read_model(sample("room.ply"));
  EXPECT_NEAR(area(model), 48, 1e-6);
  EXPECT_TRUE(spans(model, far, far + Point{8, 0, 8}));
  EXPECT_TRUE(
      is_refused("a.ply", replaced(text_of("room.ply"), "vertex 6", "vertex 4000000000"), "cut short"));
  EXPECT_EQ(model_from("a.ply", replaced(text_of("room.ply"), "face 1", "face 0")).vertices.size(), 6);
}

TEST(Ply, ReadsBigEndianStrips) {
  std::string bytes =
      "ply\nformat binary_big_endian 1.0\nelement vertex 4\nproperty short x\nproperty uchar y\nproperty "
      "uchar z\n"
      "element tristrips 1\nproperty list uchar char vertex_indices\nend_header\n";
  for (const int byte : {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 2, 5, 0, 1, 2, 3, -1})
    bytes += char(byte);
  EXPECT_EQ(area(model_from("a.ply", bytes)), 512);
}

TEST(Dae, AppliesUnitAxisHolesAndNodes) {
  const Model model = read_model(sample("room.dae"));
  const Point corner{far.x, far.z, 0};
  EXPECT_EQ(model.up, Up::z);
  EXPECT_NEAR(floor_area(model), 31, 1e-6);
  EXPECT_TRUE(spans(model, corner, corner + Point{8, 4.5, 2}));
  const std::string commas = replaced(replaced(text_of("room.dae"), "0.01", "0,01"), "0.1 ", "0,1 ");
  EXPECT_EQ(model_from("a.dae", commas).vertices, model.vertices);
  EXPECT_NEAR(floor_area(read_model(sample("room.dae"), {.unit = Unit::mm})), 0.31, 1e-6);
  EXPECT_TRUE(is_refused(
      "a.dae", replaced(text_of("room.dae"), "<scale>", "<instance_node url='#part'/><scale>"), "nesting"));
}

TEST(Gltf, ReadsStripsFansSparseQuantisedAndInstancedMeshes) {
  const Model model = read_model(sample("room.gltf"));
  EXPECT_NEAR(floor_area(model), 32, 1e-6);
  EXPECT_NEAR(area(model), 32 + 3 * 2, 1e-6);
  EXPECT_TRUE(spans(model, far + Point{0, 0, -1}, far + Point{9, 2, 4}));
  EXPECT_EQ(model.objects.back().name, "Leaf");
}

TEST(Gltf, UnpacksDracoAndMeshopt) {
  for (const char* name : {"draco.glb", "meshopt.glb"}) {
    const Model model = read_model(sample(name));
    EXPECT_NEAR(area(model), 32, 0.01) << name;
    EXPECT_TRUE(spans(model, {0, 0, 0}, {8, 0, 4}, 0.001)) << name;
  }
}

TEST(Gltf, FindsABufferBesideIt) {
  const TempFolder folder;
  const float corners[] = {0, 0, 0, 2, 0, 0, 0, 0, 3};
  folder.write("my room.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
  const std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "my%20room.bin"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}]})";
  EXPECT_EQ(area(read_model(folder.write("a.gltf", text))), 3);
  EXPECT_TRUE(is_refused("a.gltf", text, "my room.bin"));
}

TEST(Gltf, RefusesCountsAndHierarchiesPastTheData) {
  const std::string text = text_of("room.gltf");
  EXPECT_TRUE(is_refused("a.gltf", replaced(text, "\"count\": 4", "\"count\": 4000"), "past the end"));
  EXPECT_TRUE(is_refused("a.gltf", replaced(text, "\"children\": [2]", "\"children\": [0]"), "nesting"));
  EXPECT_TRUE(
      is_refused("a.gltf", replaced(text, "[\"KHR_mesh_quantization\"]", "[\"X_shape\"]"), "X_shape"));
  std::string doubling = R"({"asset": {"version": "2.0"}, "nodes": [)";
  for (int i = 1; i < 60; ++i) doubling += replaced(R"({"children": [N, N]},)", "N", std::to_string(i));
  EXPECT_TRUE(is_refused("a.gltf", doubling + "{}]}", "placed objects"));
}

/// The sample room, as assimp writes it. Its binary FBX is left out: assimp 5.2 cannot read that back itself.
std::string exported(const char* format, const std::string& obj = text_of("room.obj")) {
  const TempFolder folder;
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(obj.data(), obj.size(), 0, "obj");
  EXPECT_EQ(Assimp::Exporter().Export(scene, format, folder.path("out")), AI_SUCCESS);
  return contents_of(folder.path("out"));
}

TEST(Formats, ReadWhatAssimpWrites) {
  const std::pair<const char*, const char*> formats[] = {
      {"stl", "a.stl"},     {"stlb", "a.stl"}, {"ply", "a.ply"}, {"plyb", "a.ply"},
      {"collada", "a.dae"}, {"glb2", "a.glb"}, {"fbxa", "a.fbx"}};
  for (const auto& [format, name] : formats) {
    const Model model = model_from(name, exported(format), {.unit = Unit::m});
    EXPECT_NEAR(area(model), 50, 1e-4) << format;
    EXPECT_TRUE(spans(model, {0, 0, 0}, {8, 2, 8})) << format;
  }
}

TEST(Fbx, ExcludesAndRefusesWhatItWouldMisread) {
  const std::string bytes = exported("fbxa");
  EXPECT_NEAR(area(model_from("a.fbx", bytes, {.unit = Unit::m, .exclude = {"door"}})), 48, 1e-4);
  EXPECT_TRUE(is_refused("a.fbx", bytes, "--unit m"));
  EXPECT_TRUE(is_refused("a.fbx", bytes.substr(0, bytes.size() / 2), "cannot be read"));
  EXPECT_TRUE(is_refused("a.fbx", exported("fbxa", replaced(text_of("room.obj"), "v 8 0 0", "v 5400000 0 0")),
                         "from the origin", {.unit = Unit::m}));
}

TEST(Ifc, GivesObstaclesStoreysAndRoomsInMetres) {
  const Model model = read_model(sample("house.ifczip"));
  const Point centre{far.x, far.z, 3};
  EXPECT_EQ(model.up, Up::z);
  EXPECT_TRUE(spans(model, centre - Point{4, 2, 0.2}, centre + Point{4, 2, 2.5}));
  EXPECT_NEAR(floor_area(model, 5), 0.1, 1e-3) << "the lintel is there, and the door leaf is not";
  ASSERT_EQ(model.site.floors.size(), 1);
  EXPECT_EQ(model.site.floors[0].name, "Upstairs");
  EXPECT_NEAR(model.site.floors[0].elevation, 3, 1e-9);
  ASSERT_EQ(model.site.places.size(), 1);
  const Place& room = model.site.places[0];
  EXPECT_EQ(room.name + room.number, "Küche101");
  EXPECT_TRUE(is_near(room.at, centre + Point{2, 0, 0}));
  EXPECT_EQ(room.room.size(), 2);
}

TEST(Ifc, TakesAUnitAndExcludesByClass) {
  const Model model = read_model(sample("house.ifc"), {.unit = Unit::cm, .exclude = {"IfcWall"}});
  EXPECT_NEAR(area(model), 100 * (64 + 24 * 0.2), 0.01);
  EXPECT_NEAR(model.site.floors.at(0).elevation, 30, 1e-9);
}

TEST(Ifc, RefusesDamage) {
  const std::string text = text_of("house.ifc");
  std::string zipped = text_of("house.ifczip");
  zipped[300] ^= 1;
  EXPECT_TRUE(is_refused("a.ifc", text.substr(0, 900), "cut short"));
  EXPECT_TRUE(is_refused("a.ifc", replaced(text, "'IFC4'", "'AUTOMOTIVE_DESIGN'"), "schema"));
  EXPECT_TRUE(is_refused("a.ifczip", zipped, "damaged"));
}

std::string advice_for(Model model, double scale) {
  for (Point& vertex : model.vertices) vertex = vertex * scale;
  try {
    check_unit(model);
    return "";
  } catch (const Error& error) {
    const std::string message = error.what();
    return message.substr(message.find("--unit"), 9);
  }
}

TEST(UnitCheck, TellsSmallUnitsFromLargeBuildings) {
  EXPECT_EQ(advice_for(scenes::office(), 1000), "--unit mm");
  EXPECT_EQ(advice_for(scenes::office({.storeys = 1}), 100), "--unit cm");
  EXPECT_EQ(advice_for(scenes::campus(1, 2), 1), "");
  Model tower = scenes::office({.storeys = 70, .width = 14, .depth = 12});
  EXPECT_EQ(advice_for(tower, 1), "");
  const auto first = static_cast<std::uint32_t>(tower.vertices.size());
  tower.vertices.insert(tower.vertices.end(), {{0, 0, 0}, {900, 0, 0}, {0, 224, 0}});
  tower.triangles.push_back({first, first + 1, first + 2});
  EXPECT_EQ(advice_for(tower, 1), "") << "with a facade in one piece";
  const Model hill{{{0, 0, 0}, {900, 300, 0}, {0, 400, 900}, {900, 0, 0}}, {{0, 1, 2}, {0, 1, 3}}};
  EXPECT_EQ(advice_for(hill, 1), "");
}

TEST(RealFiles, EachGltfHasTheSurfaceOfItsObj) {
  SKIP_WITHOUT_DATA();
  const Model obj = read_model(data_path("meshes/duplex.obj"));
  for (const std::string kind : {"", ".draco", ".meshopt", ".quantized"}) {
    EXPECT_NEAR(area(read_model(data_path("meshes/duplex" + kind + ".glb"))) / area(obj), 1, 0.005) << kind;
  }
  EXPECT_EQ(advice_for(obj, 100), "--unit cm");
  for (const char* name : {"meshes/institute.obj", "meshes/fzk_haus.obj"}) {
    EXPECT_EQ(advice_for(read_model(data_path(name)), 100), "--unit cm") << name;
    EXPECT_EQ(advice_for(read_model(data_path(name)), 1000), "--unit mm") << name;
  }
}

}  // namespace
}  // namespace voxway::test
