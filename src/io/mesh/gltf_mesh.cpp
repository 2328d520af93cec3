#include "io/mesh/gltf_mesh.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/fail.hpp"
#include "io/model/model_builder.hpp"

#ifndef VOXWAY_WITHOUT_DRACO
#include <draco/compression/decode.h>
#endif

namespace voxway {
namespace {

/// Points and lines, the modes below these, have no surface.
enum Mode { triangles = 4, strip = 5, fan = 6 };

bool has_surface(const JsonView& primitive) {
  return primitive["mode"].whole_or(triangles) >= triangles && primitive["attributes"]["POSITION"];
}

#ifdef VOXWAY_WITHOUT_DRACO
struct DracoMesh {
  DracoMesh(GltfFile&, const JsonView&) { fail_without("Draco", "files with KHR_draco_mesh_compression"); }
  static std::vector<double> attribute(const std::string&, const JsonView&, std::size_t) { return {}; }
  static std::vector<std::uint32_t> corners() { return {}; }
};
#else
/// What KHR_draco_mesh_compression holds.
class DracoMesh {
 public:
  DracoMesh(GltfFile& file, const JsonView& extension) : json_(extension) {
    const std::string_view packed = file.view(json_["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) json_.refuse("cannot be unpacked. Export the model again.");
    mesh_ = std::move(decoded).value();
  }

  [[nodiscard]] std::vector<double> attribute(const std::string& name, const JsonView& accessor,
                                              std::size_t width) const {
    const draco::PointAttribute* packed = mesh_->GetAttributeByUniqueId(json_["attributes"][name].whole());
    if (packed == nullptr) json_.refuse(fmt::format("has no {}. Export the model again.", name));
    std::vector<double> values(width * mesh_->num_points());
    for (draco::PointIndex i(0); i < mesh_->num_points(); ++i) {
      const draco::AttributeValueIndex value = packed->mapped_index(i);
      if (value.value() >= packed->size() ||
          !packed->ConvertValue(value, static_cast<std::int8_t>(width), &values[width * i.value()]))
        json_.refuse("is damaged. Export the model again.");
    }
    // Draco normalises only what its own stream marks, but it is the accessor that decides.
    if (!packed->normalized()) GltfFile::normalise(accessor, values);
    return values;
  }

  [[nodiscard]] std::vector<std::uint32_t> corners() const {
    std::vector<std::uint32_t> corners;
    for (draco::FaceIndex i(0); i < mesh_->num_faces(); ++i) {
      for (const draco::PointIndex& corner : mesh_->face(i)) corners.push_back(corner.value());
    }
    return corners;
  }

 private:
  JsonView json_;
  std::unique_ptr<draco::Mesh> mesh_;
};
#endif

/// The attributes and indices of a primitive, whether Draco has packed them or not.
class Primitive {
 public:
  Primitive(GltfFile& file, const JsonView& json)
      : file_(file), json_(json), draco_(json["extensions"]["KHR_draco_mesh_compression"]) {
    if (draco_) mesh_.emplace(file, draco_);
  }

  std::vector<double> attribute(const std::string& name, std::size_t width) {
    const JsonView accessor = json_["attributes"][name];
    if (!mesh_ || !draco_["attributes"][name]) return file_.accessor(accessor, width);
    return mesh_->attribute(name, file_.json()["accessors"].at(accessor.whole()), width);
  }

  void add_faces(Model& model) {
    std::vector<std::uint32_t> corners;
    if (mesh_) {
      corners = mesh_->corners();
    } else if (const JsonView indices = json_["indices"]) {
      for (const double index : file_.accessor(indices, 1))
        corners.push_back(index >= 0 && index < 0x1p32 ? static_cast<std::uint32_t>(index) : UINT32_MAX);
    } else {
      corners.resize(model.vertices.size());
      std::iota(corners.begin(), corners.end(), 0);
    }
    const std::uint64_t mode = mesh_ ? std::uint64_t{triangles} : json_["mode"].whole_or(triangles);
    add_run(model, corners, mode == strip ? Topology::strip : mode == fan ? Topology::fan : Topology::list);
  }

  /// After the morph targets, and then the skin.
  std::vector<Point> positions(const MeshPose& pose) {
    std::vector<double> at = attribute("POSITION", 3);
    for (std::size_t i = 0; i < std::min(pose.weights.size(), json_["targets"].size()); ++i) {
      const JsonView target = json_["targets"].at(i)["POSITION"];
      if (pose.weights[i] == 0 || !target) continue;
      const std::vector<double> moves = file_.accessor(target, 3);
      if (moves.size() != at.size()) target.refuse(uneven);
      for (std::size_t k = 0; k < at.size(); ++k) at[k] += pose.weights[i] * moves[k];
    }
    std::vector<Point> points;
    for (std::size_t i = 0; i < at.size(); i += 3) points.push_back({at[i], at[i + 1], at[i + 2]});
    return pose.joints.empty() || !json_["attributes"]["JOINTS_0"] ? points : skinned(points, pose.joints);
  }

 private:
  static constexpr const char* uneven = "does not have a value for each position. Export the model again.";

  std::vector<Point> skinned(std::span<const Point> points, std::span<const Transform> transforms) {
    std::vector<Point> moved(points.size());
    for (int set = 0; json_["attributes"][fmt::format("JOINTS_{}", set)]; ++set) {
      const std::vector<double> joints = attribute(fmt::format("JOINTS_{}", set), 4);
      const std::vector<double> weights = attribute(fmt::format("WEIGHTS_{}", set), 4);
      if (joints.size() != 4 * points.size() || weights.size() != joints.size())
        json_["attributes"].refuse(uneven);
      for (std::size_t i = 0; i < joints.size(); ++i) {
        if (weights[i] == 0) continue;
        if (!(joints[i] >= 0 && joints[i] < static_cast<double>(transforms.size())))
          json_["attributes"].refuse("uses a joint that its skin does not have. Export the model again.");
        moved[i / 4] =
            moved[i / 4] + transforms[static_cast<std::size_t>(joints[i])](points[i / 4]) * weights[i];
      }
    }
    return moved;
  }

  GltfFile& file_;
  JsonView json_;
  JsonView draco_;
  std::optional<DracoMesh> mesh_;
};

}  // namespace

Model unpack_mesh(GltfFile& file, const JsonView& mesh, const MeshPose& pose) {
  Model model;
  for (const JsonView& json : mesh["primitives"].items()) {
    if (!has_surface(json)) continue;
    Model part;
    within(json.path(), [&] {
      Primitive primitive(file, json);
      for (const Point at : primitive.positions(pose)) add_vertex(part, at);
      primitive.add_faces(part);
    });
    drop_unused_vertices(part);
    const JsonView materials = file.json()["materials"];
    const std::uint64_t material = json["material"].whole_or(materials.size());
    begin_object(model, material < materials.size() ? materials.at(material)["name"].text_or("") : "");
    add_triangles(model, part, {});
  }
  return model;
}

double count_triangles(const JsonView& json, const JsonView& mesh) {
  double count = 0;
  for (const JsonView& primitive : mesh["primitives"].items()) {
    if (!has_surface(primitive)) continue;
    const JsonView counted =
        primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    const auto corners = static_cast<double>(json["accessors"].at(counted.whole())["count"].whole());
    count += primitive["mode"].whole_or(triangles) == triangles ? corners / 3 : corners;
  }
  return count;
}

}  // namespace voxway
