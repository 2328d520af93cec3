#include "walk/scene_file.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <sstream>

namespace voxway::test {
namespace {

/// The fewest digits that give the same double back.
std::string exact_digits(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace

std::string scene_text(const SavedScene& scene, const std::string& origin) {
  const Model& model = scene.model;
  std::ostringstream text;
  // A Random is nothing but its state, which is also what it is made from.
  text << "# " << origin << "\n#random " << std::bit_cast<std::uint64_t>(scene.random) << '\n';
  for (const auto [x, y, z] : model.vertices)
    text << "v " << exact_digits(x) << ' ' << exact_digits(y) << ' ' << exact_digits(z) << '\n';
  auto object = model.objects.begin();
  for (std::size_t i = 0; i < model.triangles.size(); ++i) {
    for (; object != model.objects.end() && object->first_triangle == i; ++object)
      text << "o " << object->name << '\n';
    const auto [a, b, c] = model.triangles[i];
    text << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
  }
  return text.str();
}

SavedScene parse_scene(const std::string& text) {
  Model model;
  std::optional<std::uint64_t> state;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    if (kind == "#random") {
      words >> state.emplace();
    } else if (kind == "v") {
      Point& vertex = model.vertices.emplace_back();
      words >> vertex.x >> vertex.y >> vertex.z;
    } else if (kind == "o") {
      model.objects.push_back({line.substr(2), static_cast<std::uint32_t>(model.triangles.size())});
    } else if (kind == "f") {
      for (std::uint32_t& corner : model.triangles.emplace_back()) {
        words >> corner;
        --corner;
      }
    }
    if (!words) throw Error("a saved scene has a damaged line: " + line);
  }
  if (!state) throw Error("a saved scene has no line #random; make it with scripts/save_scene.sh");
  return {std::move(model), Random(*state)};
}

void save_if_asked(const SavedScene& scene, const std::string& origin) {
  const char* path = std::getenv("VOXWAY_SAVE_SCENE");
  if (path != nullptr && !(std::ofstream(path) << scene_text(scene, origin) << std::flush))
    throw Error(std::string(path) + " cannot be written");
}

}  // namespace voxway::test
