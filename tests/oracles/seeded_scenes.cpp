#include "oracles/seeded_scenes.hpp"

#include <cmath>

#include "geometry/vector.hpp"
#include "scenes/parts.hpp"

namespace voxway::test {
namespace {

/// One module of a kit, 2 m square about the origin.
void add_module(Model& model, const scenes::Placement& at, double seam, Random& random) {
  const double half = 1 - seam / 2;
  const double top = random.chance(0.3) ? 0.01 * random.below(4) : 0;
  const int kind = random.below(12);
  if (kind != 0) scenes::add_box(model, {-half, -0.2, -half}, {half, top, half}, at);
  switch (kind) {
    case 1:
    case 2:
      return scenes::add_box(model, {-1, 0, 0.9}, {1, 3, 1}, at);
    case 3:
      for (const double side : {-1, 1}) scenes::add_box(model, {side * 0.45, 0, 0.9}, {side, 3, 1}, at);
      return scenes::add_box(model, {-0.45, 2.1, 0.9}, {0.45, 3, 1}, at);
    case 4:
      for (int i = 0; i < 5; ++i)
        scenes::add_box(model, {-1 + 0.3 * i, 0.16 * i + 0.12, -0.6},
                        {i == 4 ? 1 : -0.7 + 0.3 * i - seam, 0.16 * i + 0.16, 0.6}, at);
      return;
    case 5:
      for (int i = 0; i < 8; ++i) {
        const double from = 0.25 * i;
        const double to = from + 0.25 - seam;
        scenes::add_quad(model, at(Point{from - 1, 0.4 * from, -0.6}), at(Point{from - 1, 0.4 * from, 0.6}),
                         at(Point{to - 1, 0.4 * to, 0.6}), at(Point{to - 1, 0.4 * to, -0.6}));
      }
      return;
    case 6:
      return scenes::add_box(model, {-half, 0, -half}, {half, 0.8, half}, at);
    case 7:
      return scenes::add_cylinder(model, at.shift, 0.1 * (1 + random.below(4)), 3);
    default:
      return;
  }
}

}  // namespace

Model junkyard(Random& random) {
  Model model = scenes::cluttered_room(random.next(), 9, 3);
  for (int i = 0; i < 14; ++i) {
    const scenes::Placement at{random.between(0, 360), {random.between(1, 8), 0, random.between(1, 8)}};
    const Point size{random.between(0.2, 1.5), random.between(0.02, 0.6), random.between(0.2, 1.5)};
    const double lift = random.between(0.3, 2.2);
    const auto sheet = [&](double low, double high) {
      scenes::add_quad(model, at(Point{0, low, 0}), at(Point{0, low, size.z}),
                       at(Point{size.x, high, size.z}), at(Point{size.x, high, 0}));
    };
    switch (random.below(4)) {
      case 0:
        scenes::add_box(model, {}, size, at);
        break;
      case 1:
        scenes::add_box(model, {0, lift, 0}, size + Point{0, lift, 0}, at);
        break;
      case 2:
        sheet(-0.05, size.y);
        break;
      default:
        sheet(lift, lift + size.y);
    }
  }
  return model;
}

Model hills(Random& random) {
  constexpr std::uint32_t side = 10;
  Model model;
  for (std::uint32_t z = 0; z < side; ++z)
    for (std::uint32_t x = 0; x < side; ++x)
      model.vertices.push_back(
          {x + random.between(-0.2, 0.2), random.between(0, 0.9), z + random.between(-0.2, 0.2)});
  for (std::uint32_t i = 0; i + side < side * side; ++i) {
    if (i % side == side - 1) continue;
    model.triangles.push_back({i, i + side, i + 1});
    model.triangles.push_back({i + 1, i + side, i + side + 1});
  }
  return model;
}

Model small_office(Random& random) {
  Model model = scenes::office({.seed = random.next(), .width = 14, .depth = 12});
  model.site.links.clear();
  return model;
}

Model height_field(int side, double spacing, double flipped, Random& random,
                   const std::function<double(int, int)>& height) {
  Model model;
  for (int z = 0; z < side; ++z)
    for (int x = 0; x < side; ++x) model.vertices.push_back({x * spacing, height(x, z), z * spacing});
  const auto row = static_cast<std::uint32_t>(side);
  for (std::uint32_t i = 0; i + row < row * row; ++i) {
    if (i % row == row - 1) continue;
    const bool flip = random.chance(flipped);
    model.triangles.push_back({i, i + row, flip ? i + row + 1 : i + 1});
    model.triangles.push_back({flip ? i : i + row, i + row + 1, i + 1});
  }
  return model;
}

Model terrain(Random& random) {
  const double spacing = pick<double>({0.5, 0.8, 1, 2}, random);
  const double height = spacing * random.between(0.2, 2.5);
  const Vec2 wave = {random.between(0.2, 0.7), random.between(0.2, 0.7)};
  const double flipped = random.below(3) / 2.0;
  return height_field(1 + static_cast<int>(12 / spacing), spacing, flipped, random,
                      [&](int x, int z) { return height * std::sin(x * wave.x) * std::cos(z * wave.z); });
}

Model asset_kit(Random& random) {
  const double seam = pick<double>({0, 0, 0.001, 0.002, 0.01, 0.03, -0.001, -0.02}, random);
  Model model;
  for (int z = 0; z < 5; ++z)
    for (int x = 0; x < 5; ++x)
      add_module(model, {90.0 * random.below(4), {2.0 * x, 0, 2.0 * z}}, seam, random);
  return model;
}

Model scan(Random& random) {
  const double spacing = pick<double>({0.03, 0.05, 0.1}, random);
  const double noise = random.between(0.001, 0.008);
  Model model = height_field(static_cast<int>(3.5 / spacing), spacing, 0.5, random,
                             [&](int, int) { return random.between(-noise, noise); });
  for (int i = 0; i < 3; ++i) {
    const scenes::Placement at{random.between(0, 180), {random.between(0.5, 3), 0, random.between(0.5, 3)}};
    scenes::add_box(model, {0, -0.02, 0}, {random.between(0.05, 0.9), random.between(0.4, 1.5), 0.2}, at);
  }
  return model;
}

}  // namespace voxway::test
