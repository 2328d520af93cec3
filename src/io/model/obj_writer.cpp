// Meshes as Wavefront OBJ files, and their colours as MTL files.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <iterator>

#include "io/model/mesh_writer.hpp"

namespace voxway {
namespace {

void append_obj_vertices(const MeshPart& part, Point origin, std::string& text) {
  const auto out = std::back_inserter(text);
  for (const auto& [x, y, z] : part.positions) {
    // As a double, the float 0.1 would take seventeen digits.
    if (origin == Point{}) {
      fmt::format_to(out, FMT_COMPILE("v {} {} {}\n"), x, y, z);
    } else {
      fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\n", origin.x + x, origin.y + y, origin.z + z);
    }
  }
}

/// Writes a run of equal normals once. Returns the number that each vertex's normal has in the file.
std::vector<std::size_t> append_obj_normals(const MeshPart& part, std::size_t& written, std::string& text) {
  std::vector<std::size_t> numbers(part.normals.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto& normal = part.normals[i];
    if (i == 0 || normal != part.normals[i - 1]) {
      fmt::format_to(std::back_inserter(text), "vn {} {} {}\n", normal[0], normal[1], normal[2]);
      ++written;
    }
    numbers[i] = written;
  }
  return numbers;
}

}  // namespace

std::string encode_obj(const SurfaceMesh& mesh, const std::string& material_file) {
  std::string text = "# voxway\n";
  if (!material_file.empty()) text += "mtllib " + material_file + "\n";
  const auto out = std::back_inserter(text);
  std::size_t first_vertex = 1, normals_written = 0;
  for (const MeshPart& part : mesh.parts) {
    text += "o " + part.name + "\n";
    if (!material_file.empty()) text += "usemtl " + part.name + "\n";
    append_obj_vertices(part, mesh.origin, text);
    const std::vector<std::size_t> normals = append_obj_normals(part, normals_written, text);
    for (const auto& triangle : part.triangles) {
      text += 'f';
      for (const std::uint32_t corner : triangle) {
        fmt::format_to(out, FMT_COMPILE(" {}"), first_vertex + corner);
        if (!normals.empty()) fmt::format_to(out, FMT_COMPILE("//{}"), normals[corner]);
      }
      text += '\n';
    }
    first_vertex += part.positions.size();
  }
  return text;
}

std::string encode_mtl(const SurfaceMesh& mesh) {
  std::string text = "# voxway\n";
  for (const MeshPart& part : mesh.parts) {
    const auto [r, g, b, opacity] = part.colour;
    text += fmt::format("newmtl {}\nKd {:.4f} {:.4f} {:.4f}\nd {:.4f}\n", part.name, r / 255.0, g / 255.0,
                        b / 255.0, opacity / 255.0);
  }
  return text;
}

}  // namespace voxway
