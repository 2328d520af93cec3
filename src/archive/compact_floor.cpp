#include "archive/compact_floor.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/sort_stably.hpp"

namespace voxway::archive {
namespace {

using LatticePoint = std::pair<std::int64_t, std::int64_t>;

/// 0 for no object.
std::uint32_t object_number(const bake::FloorPatch& patch) { return patch.object + 1; }

}  // namespace

CompactFloor CompactFloor::of(const clearance::ClearanceMesh& clearance, const scene::LocalFrame& frame,
                              std::vector<Object>& objects) {
  CompactFloor floor = {frame, bake::find_floor_patches(clearance)};
  sort_stably(floor.patches.begin(), floor.patches.end(),
              [](const bake::FloorPatch& a, const bake::FloorPatch& b) {
                return object_number(a) < object_number(b);
              });
  std::vector<Object> kept;
  std::uint32_t last = scene::no_object;
  for (bake::FloorPatch& patch : floor.patches) {
    if (std::exchange(last, patch.object) != patch.object) kept.push_back(objects[patch.object]);
    patch.object = std::uint32_t(kept.size()) - 1;
  }
  objects = std::move(kept);
  return floor;
}

void CompactFloor::write(ByteWriter& writer) const {
  writer.value(frame.origin);
  writer.value(frame.scale);
  writer.varint(patches.size());
  std::map<LatticePoint, std::size_t> numbers;
  LatticePoint last = {};
  std::uint32_t object = 0;
  for (const bake::FloorPatch& patch : patches) {
    const bool sloped = patch.gradient != std::array<float, 2>{};
    const bool next_object = std::exchange(object, object_number(patch)) != object_number(patch);
    writer.varint(4 * patch.triangles.size() + (next_object ? 2 : 0) + (sloped ? 1 : 0));
    writer.value(patch.height);
    if (sloped) writer.value(patch.gradient);
    for (const auto& triangle : patch.triangles) {
      for (const bake::FloorPatch::Corner corner : triangle) {
        const auto [known, is_new] = numbers.try_emplace({corner.x, corner.z}, numbers.size());
        writer.varint(2 * (is_new ? 0 : numbers.size() - known->second) + (corner.wall ? 1 : 0));
        if (!is_new) continue;
        writer.signed_varint(corner.x - last.first);
        writer.signed_varint(corner.z - last.second);
        last = known->first;
      }
    }
  }
}

CompactFloor CompactFloor::read(ByteReader& reader, const Model& model) {
  CompactFloor floor = {{model.up, reader.read<Point>(), reader.read<double>()}, {}};
  if (!(floor.frame.scale >= 1)) refuse_damaged();
  std::vector<LatticePoint> points;
  const auto moved = [&](std::int64_t from) {
    constexpr auto farthest_point = std::int64_t{1} << 52;
    const std::int64_t by = reader.signed_varint();
    if (by < -farthest_point - from || by > farthest_point - from) refuse_damaged();
    return from + by;
  };
  const auto corner = [&] {
    const std::uint64_t code = reader.varint();
    if (code / 2 > points.size()) refuse_damaged();
    if (code / 2 == 0) {
      const LatticePoint last = points.empty() ? LatticePoint() : points.back();
      points.push_back({moved(last.first), moved(last.second)});
    }
    const auto [x, z] = points[points.size() - std::max<std::size_t>(code / 2, 1)];
    return bake::FloorPatch::Corner{x, z, code % 2 == 1};
  };
  std::uint32_t object = 0;
  for (std::uint64_t count = reader.varint(); count > 0; --count) {
    const std::uint64_t head = reader.varint();
    object += head / 2 % 2;
    if (head / 4 == 0 || object > model.objects.size()) refuse_damaged();
    bake::FloorPatch patch = {object - 1, reader.read<float>()};
    if (head % 2 == 1) reader.value(patch.gradient);
    while (patch.triangles.size() < head / 4) patch.triangles.push_back({corner(), corner(), corner()});
    floor.patches.push_back(std::move(patch));
  }
  if (object != model.objects.size()) refuse_damaged();
  return floor;
}

Model CompactFloor::fill(Model model, double height) const {
  model.vertices.clear();
  model.triangles.clear();
  model.voxels.reset();
  const auto add = [&](Point a, Point b, Point c) {
    const auto first = std::uint32_t(model.vertices.size());
    for (const Point corner : {a, b, c}) model.vertices.push_back(frame.to_model(corner));
    model.triangles.push_back({first, first + 1, first + 2});
  };
  // The walls stop short of floors over and under them that have just enough headroom.
  const Point bottom = {0, 4 * height_tolerance, 0};
  const Point top = Point{0, frame.to_local(height), 0} - bottom;
  for (const bake::FloorPatch& patch : patches) {
    for (const auto& triangle : patch.triangles) {
      for (int i = 0; i < 3; ++i) {
        if (!triangle[i].wall) continue;
        const Point from = patch.point_of(triangle[i]);
        const Point to = patch.point_of(triangle[(i + 1) % 3]);
        add(from + bottom, to + bottom, to + top);
        add(from + bottom, to + top, from + top);
      }
    }
  }
  std::uint32_t last = scene::no_object;
  for (const bake::FloorPatch& patch : patches) {
    if (std::exchange(last, patch.object) != patch.object)
      model.objects[patch.object].first_triangle = std::uint32_t(model.triangles.size());
    for (const auto& [a, b, c] : patch.triangles)
      add(patch.point_of(a), patch.point_of(c), patch.point_of(b));
  }
  return model;
}

}  // namespace voxway::archive
