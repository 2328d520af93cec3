#include "walk/soup.hpp"

#include <algorithm>
#include <array>

#include "clearance/validate.hpp"
#include "walk/open_world.hpp"

namespace voxway::test {
namespace {

constexpr std::size_t settings_size = 4;
constexpr std::size_t triangle_size = 9;

/// A coarse lattice makes corners and edges coincide. The top bits move a corner off it by about a tolerance.
double coordinate(std::uint8_t byte, double spacing) {
  constexpr std::array<double, 8> nudges = {0, 0, 0, 0, 1e-7, 0.00025, -0.001, 0.03};
  return (byte & 31) * spacing + nudges[byte >> 5];
}

}  // namespace

std::string bake_soup(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < settings_size + triangle_size) return {};
  const Agent agent = {(bytes[0] & 15) * 0.03, 0.2 + (bytes[0] >> 4) * 0.13, (bytes[1] & 15) * 0.04,
                       (bytes[1] >> 4) * 5.5};
  const double gap = (bytes[2] & 7) * 0.025;
  const double across = 0.05 * (1 + (bytes[3] & 7));
  const double up = 0.01 * (1 + (bytes[3] >> 4));
  Model model;
  for (auto rest = bytes.subspan(settings_size); rest.size() >= triangle_size && model.triangles.size() < 64;
       rest = rest.subspan(triangle_size)) {
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    for (std::size_t i = 0; i < triangle_size; i += 3)
      model.vertices.push_back(
          {coordinate(rest[i], across), coordinate(rest[i + 1], up), coordinate(rest[i + 2], across)});
    model.triangles.push_back({first, first + 1, first + 2});
  }
  try {
    OpenWorld world(model, {.agent = agent, .gap = gap});
    if ((bytes[2] & 8) != 0)
      world.set_obstacle(1, {.at = model.vertices[0], .size = {0.4, 6, 0.2}, .yaw = 22.5 * (bytes[2] >> 4)});
    if (std::string fault = world.validate(agent); !fault.empty()) return fault;
    const auto end = [&](std::size_t i) { return End(model.vertices[i % model.vertices.size()]); };
    for (std::size_t i = 0; i < std::min<std::size_t>(model.vertices.size(), 12); ++i)
      (void)world.route(end(i), end(7 * i + 1),
                        {.agent = agent, .closest = true, .smooth = i % 2 == 0, .why = i == 0});
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace voxway::test
