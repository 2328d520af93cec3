#include "io/building/building.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "io/building/append_file.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

/// The inverse of a turn about Z and a shift.
Transform from_map(const Transform& to_map) {
  const Transform back = {{to_map.x.x, to_map.y.x, 0}, {to_map.x.y, to_map.y.y, 0}};
  return back * Transform::moving(to_map.shift * -1);
}

void append_bim(Bim& whole, Bim part, const Transform& to) {
  const auto move = [&](Bim::Solid& solid) {
    for (auto& corners : solid) std::ranges::transform(corners, corners.begin(), to);
  };
  const std::size_t earlier = whole.storeys.size();
  for (Bim::Storey& storey : part.storeys) {
    storey.elevation += to.shift.z;
    const auto is_level = [&](const Bim::Storey& other) {
      return std::abs(other.elevation - storey.elevation) < site::storey_tolerance;
    };
    if (std::ranges::none_of(std::span(whole.storeys).first(earlier), is_level))
      whole.storeys.push_back(std::move(storey));
  }
  for (Bim::Space& space : part.spaces) {
    move(space.solid);
    for (std::vector<Point>& ring : space.footprint) std::ranges::transform(ring, ring.begin(), to);
    space.origin = to(space.origin);
    whole.spaces.push_back(std::move(space));
  }
  for (Bim::Door& door : part.doors) {
    std::ranges::for_each(door.solids, move);
    move(door.opening);
    whole.doors.push_back(std::move(door));
  }
  for (Bim::Lift& lift : part.lifts) {
    move(lift.solid);
    whole.lifts.push_back(std::move(lift));
  }
}

ModelFile turned(ModelFile file, Up up) {
  if (file.model.up == up) return file;
  ModelFile other = {{.up = up}, file.start, file.goal};
  append_file(other, file);
  return other;
}

}  // namespace

ModelFile assemble(std::vector<Building> parts) {
  ModelFile whole = std::move(parts[0].file);
  std::optional<Bim> bim = std::move(parts[0].bim);
  std::optional<Transform> first_map = parts[0].to_map;
  for (Building& part : std::span(parts).subspan(1)) {
    if (!first_map) first_map = part.to_map;
    const Transform to = part.to_map && first_map ? from_map(*first_map) * *part.to_map : Transform{};
    append_file(whole, part.file, to);
    if (part.bim) append_bim(bim ? *bim : bim.emplace(), std::move(*part.bim), to);
  }
  if (!bim) return whole;
  const Up up = whole.model.up;
  whole = turned(std::move(whole), Up::z);
  bim->model = std::move(whole.model);
  Interpretation building = interpret(std::move(*bim));
  whole.model = std::move(building.model);
  whole.warnings.insert(whole.warnings.end(), building.warnings.begin(), building.warnings.end());
  return turned(std::move(whole), up);
}

void find_missing_rooms(ModelFile& file) {
  const Site& site = file.model.site;
  const bool has_rooms =
      std::ranges::any_of(site.places, [](const Place& place) { return !place.room.empty(); });
  if (!has_rooms && !file.is_plan && !site.geo && site.doors.empty()) find_rooms(file.model);
}

}  // namespace voxway
