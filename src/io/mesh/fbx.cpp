// Autodesk FBX, through assimp.
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <span>

#include "io/fail.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/mesh/model_builder.hpp"
#include "io/mesh/read_options.hpp"
#include "io/mesh/scene_graph.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

/// Metres from the origin beyond which assimp's single precision rounds by more than 2 mm.
constexpr double farthest_exact = 65536;

SceneGraph::Node add_node(SceneGraph& scene, const aiNode& source, std::size_t depth) {
  limits::nesting.check(depth);
  const aiMatrix4x4& m = source.mTransformation;
  SceneGraph::Node node{source.mName.C_Str(),
                        {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}}};
  if (node.name.find("$AssimpFbx$") != std::string::npos) node.name.clear();  // A pivot of the node below.
  node.shapes.assign(source.mMeshes, source.mMeshes + source.mNumMeshes);
  for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
    scene.nodes.push_back(add_node(scene, *child, depth + 1));
    node.children.push_back(scene.nodes.size() - 1);
  }
  return node;
}

Model unpack(const aiMesh& mesh) {
  Model model;
  for (const aiVector3D& at : std::span(mesh.mVertices, mesh.mNumVertices))
    add_vertex(model, {at.x, at.y, at.z});
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
    add_face(model, {face.mIndices, face.mNumIndices});
  return model;
}

/// A global setting, whichever type of number holds it.
double setting(const aiScene& scene, const char* key, double absent) {
  if (scene.mMetaData == nullptr) return absent;
  if (double value = 0; scene.mMetaData->Get(key, value)) return value;
  if (float value = 0; scene.mMetaData->Get(key, value)) return value;
  if (std::int32_t value = 0; scene.mMetaData->Get(key, value)) return value;
  return absent;
}

void check_size(const Model& model, const ReadOptions& options, double claimed) {
  if (model.vertices.empty()) return;
  Point low = model.vertices[0], high = low;
  for (const Point& vertex : model.vertices) {
    low = lowest(low, vertex);
    high = highest(high, vertex);
  }
  const double farthest = std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z});
  if (farthest > farthest_exact) {
    fail(
        "it reaches {:.0f} m from the origin, but FBX is read to 1 cm only within {} m. Check --unit, move "
        "the "
        "model nearer, or export it as glTF, OBJ, PLY, DAE or IFC.",
        farthest, farthest_exact);
  }
  // Many exporters write metres and leave the format's default unit, the centimetre, in place.
  if (!options.unit && claimed < 1 && distance(low, high) < 1) {
    fail(
        "by the unit that it states, it is only {:.2f} m across. Say what it is really in, such as --unit m.",
        distance(low, high));
  }
}

}  // namespace

Model parse_fbx(std::string bytes, const ReadOptions& options) {
  const std::string file = as_text(std::move(bytes));
  // Without this, assimp would try each of its other readers on the file.
  if (!file.starts_with("Kaydara FBX Binary") && file.find("FBXHeaderExtension") == std::string::npos) {
    fail("it has no FBX header. Export the model again, as FBX 2011 or later.");
  }
  Assimp::Importer importer;
  const aiScene* source = importer.ReadFileFromMemory(file.data(), file.size(), 0, "fbx");
  if (source == nullptr || source->mRootNode == nullptr) {
    fail("it cannot be read ({}). Export it again, as FBX 2011 or later.",
         trimmed(importer.GetErrorString()));
  }
  SceneGraph scene;
  for (const aiMesh* mesh : std::span(source->mMeshes, source->mNumMeshes)) {
    scene.shapes.push_back({mesh->mName.C_Str(), static_cast<double>(mesh->mNumFaces)});
  }
  const double claimed = setting(*source, "UnitScaleFactor", 1) / 100;
  // The root is assimp's own, and in later versions changes the axes and the unit.
  scene.root = add_node(scene, *source->mRootNode, 0);
  scene.root.name.clear();
  scene.root.transform = Transform::scaling(metres_per_unit(options, claimed));
  Model model = flatten(scene, options, [&](std::size_t shape) { return unpack(*source->mMeshes[shape]); });
  model.up = setting(*source, "UpAxis", 1) == 2 ? Up::z : Up::y;
  check_size(model, options, claimed);
  return model;
}

}  // namespace voxway
