// Autodesk FBX, through assimp.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "io/fail.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/model/scene_graph.hpp"
#include "io/text.hpp"

#ifdef VOXWAY_WITHOUT_ASSIMP

namespace voxway {
Model parse_fbx(std::string, const ReadOptions&) { fail_without("assimp", "FBX files"); }
}  // namespace voxway

#else

#include <assimp/scene.h>
#include <assimp/Importer.hpp>

namespace voxway {
namespace {

/// Metres from the origin beyond which assimp's single precision rounds by more than 2 mm.
constexpr double farthest_exact = 65536;

Point scales_of(const Transform& transform) {
  return highest({norm(transform.x), norm(transform.y), norm(transform.z)}, {1e-30, 1e-30, 1e-30});
}

Transform unscaled(const Transform& transform, Point scales) {
  return {transform.x * (1 / scales.x), transform.y * (1 / scales.y), transform.z * (1 / scales.z)};
}

/// Where a node's parent is, and what has been gathered of the node's own transform from its pivots.
struct Placement {
  Transform parent = {};
  Point parent_scales = {1, 1, 1};  ///< Its own, without those that it inherits.
  Transform local = {};

  /// By the InheritType: the parent's scale comes after the node's turn (1), before it (0), or not at all
  /// (2).
  [[nodiscard]] Transform world(int inherit) const {
    const Transform plain = parent * local;
    const Point outer = scales_of(parent);
    const Point own = scales_of(local);
    if (inherit == 1 || (inherit == 0 && distance(outer, {outer.x, outer.x, outer.x}) < 1e-6 * outer.x))
      return plain;
    const Transform inherited =
        unscaled(Transform::scaling(outer), inherit == 2 ? parent_scales : Point{1, 1, 1});
    Transform result = unscaled(parent, outer) * unscaled(local, own) * inherited * Transform::scaling(own);
    result.shift = plain.shift;
    return result;
  }
};

/// The nodes keep only their names. Each shape gets a node of its own, with its whole transform.
SceneGraph::Node add_node(SceneGraph& scene, const aiNode& source, Placement placement, std::size_t depth) {
  limits::nesting.check(depth);
  SceneGraph::Node node{source.mName.C_Str()};
  const aiMatrix4x4& m = source.mTransformation;
  // The root is assimp's own, and in later versions changes the axes and the unit.
  if (depth > 0)
    placement.local =
        placement.local *
        Transform{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
  if (depth == 0 || node.name.find("$AssimpFbx$") != std::string::npos) {
    node.name.clear();  // A pivot of the node below.
  } else {
    std::int32_t inherit = 1;
    if (source.mMetaData != nullptr) source.mMetaData->Get("InheritType", inherit);
    placement = {placement.world(inherit), scales_of(placement.local)};
  }
  const auto add_child = [&](SceneGraph::Node child) {
    scene.nodes.push_back(std::move(child));
    node.children.push_back(scene.nodes.size() - 1);
  };
  if (source.mNumMeshes > 0)
    add_child({.transform = placement.parent * placement.local,
               .shapes = {source.mMeshes, source.mMeshes + source.mNumMeshes}});
  for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
    add_child(add_node(scene, *child, placement, depth + 1));
  return node;
}

/// The parents of each object, from the "OO" connections of a binary or a text file.
std::multimap<std::int64_t, std::int64_t> parents_in(std::string_view file) {
  using namespace std::string_view_literals;
  const bool is_binary = file.starts_with("Kaydara FBX Binary");
  const std::string_view mark = is_binary ? "S\2\0\0\0OOL"sv : "\"OO\""sv;
  std::multimap<std::int64_t, std::int64_t> parents;
  for (std::size_t at = file.find(mark); at != std::string_view::npos; at = file.find(mark, at + 1)) {
    const std::string rest(file.substr(at + mark.size(), 64));
    std::int64_t child = 0, parent = 0;
    if (is_binary && rest.size() >= 17) {
      std::memcpy(&child, rest.data(), 8);
      std::memcpy(&parent, rest.data() + 9, 8);
    } else if (!is_binary) {
      char comma = 0;
      std::istringstream(rest) >> comma >> child >> comma >> parent;
    }
    parents.emplace(child, parent);
  }
  return parents;
}

/// assimp follows parents by recursion, so a loop or a long chain of them would end the program.
void check_parents(std::string_view file) {
  const auto parents = parents_in(file);
  std::map<std::int64_t, std::size_t> depths;
  const std::function<std::size_t(std::int64_t, std::size_t)> depth_of = [&](std::int64_t object,
                                                                             std::size_t below) {
    if (const auto known = depths.find(object); known != depths.end()) return known->second;
    limits::nesting.check(below);
    std::size_t depth = 0;
    for (auto [parent, end] = parents.equal_range(object); parent != end; ++parent)
      depth = std::max(depth, 1 + depth_of(parent->second, below + 1));
    limits::nesting.check(depth);
    return depths[object] = depth;
  };
  for (const auto& link : parents) depth_of(link.first, 0);
}

/// Turns a model whose up axis is X, or points the other way, so that +Y or +Z is up.
Transform upright_of(double axis, double sign) {
  if (axis == 0) return {{0, sign, 0}, {-sign, 0, 0}};
  return sign < 0 ? Transform{.y = {0, -1, 0}, .z = {0, 0, -1}} : Transform{};
}

Model unpack(const aiScene& scene, const aiMesh& mesh) {
  Model model;
  aiString material;
  if (mesh.mMaterialIndex < scene.mNumMaterials)
    scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, material);
  if (std::string_view(material.C_Str()) != AI_DEFAULT_MATERIAL_NAME) begin_object(model, material.C_Str());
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
  within("its parents form a loop or too long a chain", [&] { check_parents(file); });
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
  const double up_axis = setting(*source, "UpAxis", 1);
  scene.root = add_node(scene, *source->mRootNode, {}, 0);
  scene.root.transform = Transform::scaling(metres_per_unit(options, claimed));
  if (!options.up)
    scene.root.transform =
        upright_of(up_axis, setting(*source, "UpAxisSign", 1) < 0 ? -1 : 1) * scene.root.transform;
  Model model =
      flatten(scene, options, [&](std::size_t shape) { return unpack(*source, *source->mMeshes[shape]); });
  model.up = up_axis == 2 ? Up::z : Up::y;
  check_size(model, options, claimed);
  return model;
}

}  // namespace voxway

#endif
