#include "io/model_builder.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "base/vector.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"
#include "io/triangulate.hpp"

namespace voxway {
namespace {

bool matches(const std::string& pattern, const std::string& name) {
  if (pattern.find_first_of("*?") == std::string::npos) return name.find(pattern) != std::string::npos;
  std::string glob;
  for (const char c : pattern) {
    if (c == '[' || c == '\\') glob += '\\';  // Exported names often hold brackets: "Door [1234]".
    glob += c;
  }
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

}  // namespace

bool is_excluded(const ReadOptions& options, std::string_view name) {
  return std::any_of(options.exclude.begin(), options.exclude.end(), [&](const std::string& pattern) {
    return !pattern.empty() && !name.empty() && matches(lower_case(pattern), lower_case(name));
  });
}

double metres_per_unit(const ReadOptions& options, double claimed) {
  constexpr std::array metres{0.001, 0.01, 1.0, 0.0254, 0.3048};
  return options.unit ? metres.at(static_cast<std::size_t>(*options.unit)) : claimed;
}

void begin_object(Model& model, std::string_view name) {
  const auto first = static_cast<std::uint32_t>(model.triangles.size());
  if (!model.objects.empty() && model.objects.back().first_triangle == first) model.objects.pop_back();
  if (model.objects.empty() && first > 0) model.objects.emplace_back();
  if (model.objects.empty() ? name.empty() : model.objects.back().name == name) return;
  model.objects.push_back({std::string(name), first});
}

std::uint32_t add_vertex(Model& model, Point point) {
  if (!is_finite(point)) fail("a vertex is not a finite number. Repair the model, or export it again.");
  limits::vertices.check(model.vertices.size() + 1);
  model.vertices.push_back(point);
  return static_cast<std::uint32_t>(model.vertices.size() - 1);
}

void add_triangle(Model& model, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const auto& at = model.vertices;
  if (std::max({a, b, c}) >= at.size()) fail("a face uses a vertex that does not exist. Export it again.");
  if (cross(at[b] - at[a], at[c] - at[a]) == Point{}) return;
  limits::triangles.check(model.triangles.size() + 1);
  model.triangles.push_back(
      {static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b), static_cast<std::uint32_t>(c)});
}

void add_face(Model& model, std::span<const std::uint32_t> corners) {
  if (corners.size() < 3) return;
  if (corners.size() == 3) return add_triangle(model, corners[0], corners[1], corners[2]);
  Ring ring;
  for (const std::uint32_t corner : corners) ring.push_back(model.vertices.at(corner));
  if (const auto hub = find_fan_hub(ring)) {
    const auto corner = [&](std::size_t i) { return corners[(*hub + i) % corners.size()]; };
    for (std::size_t i = 2; i < corners.size(); ++i) add_triangle(model, corner(0), corner(i - 1), corner(i));
    return;
  }
  for (const auto& triangle : triangulate({ring})) {
    const std::uint32_t first = add_vertex(model, triangle[0]);
    add_vertex(model, triangle[1]);
    add_vertex(model, triangle[2]);
    add_triangle(model, first, first + 1, first + 2);
  }
}

void drop_unused_vertices(Model& model) {
  std::vector<std::uint32_t> index(model.vertices.size());
  for (const auto& triangle : model.triangles) {
    for (const std::uint32_t corner : triangle) index[corner] = 1;
  }
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < index.size(); ++i) {
    if (index[i] == 0) continue;
    model.vertices[kept] = model.vertices[i];
    index[i] = kept++;
  }
  model.vertices.resize(kept);
  for (auto& triangle : model.triangles) {
    for (std::uint32_t& corner : triangle) corner = index[corner];
  }
  if (!model.objects.empty() && model.objects.back().first_triangle == model.triangles.size()) {
    model.objects.pop_back();
  }
}

}  // namespace voxway
