#include "baker/baked_floor.hpp"

#include <algorithm>
#include <cmath>

#include "base/compiler.hpp"
#include "erode/pocket.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

/// Each wall is named in equal panels of a few metres. The last entry is their number.
std::vector<std::uint32_t> first_panels(const navmesh::NavMesh& navmesh) {
  constexpr double longest = 8;
  std::vector<std::uint32_t> first = {0};
  for (const navmesh::Side& side : navmesh.sides())
    first.push_back(first.back() +
                    (side.twin < 0 ? 1 + std::uint32_t(1 / (side.inverse_length * longest)) : 0));
  return first;
}

}  // namespace

BakedFloor::BakedFloor(const Geometry& geometry, erosion::Erosion erosion)
    : geometry_(geometry),
      erosion_(std::move(erosion)),
      pockets_(navmesh().polygon_count()),
      first_panel_(first_panels(navmesh())),
      wall_names_(first_panel_.back()) {}

bool BakedFloor::is_pocket(std::int32_t polygon) const {
  const auto first = std::int32_t(navmesh().islands()[polygon]);
  if (const std::int8_t known = pockets_[first].load(std::memory_order_relaxed); known != 0) return known > 0;
  const Vec2 centre = navmesh().polygons()[first].centre;
  const auto area =
      erosion::pocket_area(erosion_.clearance(), geometry_.scene(), erosion_.triangle_at(first, centre));
  // The room round a pillar is far larger than that, and a cupboard's own is not.
  const scene::LocalFrame& frame = geometry_.frame();
  const Point middle = frame.to_model(navmesh().position(first, centre).point());
  const auto& places = geometry_.model().site.places;
  const bool is_pocket = area && std::none_of(places.begin(), places.end(), [&](const Place& room) {
                           return site::is_in_room(room, middle, frame.up) &&
                                  site::room_area(room) * frame.scale * frame.scale < 3 * *area;
                         });
  pockets_[first].store(is_pocket ? 1 : -1, std::memory_order_relaxed);
  return is_pocket;
}

std::optional<navmesh::Position> BakedFloor::snap(Point point, double reach,
                                                  const erosion::IsSolid& is_solid) const {
  const scene::Scene& scene = geometry_.scene();
  const auto is_inside = [&](const navmesh::Position& at) {
    return is_in_obstacle(scene, at, navmesh().gait()) || is_solid(at);
  };
  const auto nearest = erosion::snap(erosion_, scene, point, reach);
  if (nearest && !is_inside(*nearest)) return nearest;
  if (!nearest && !scene.is_in_obstacle(point)) return {};
  const auto outside = erosion::snap(erosion_, scene, point, reach, is_inside);
  return outside || !nearest || is_in_obstacle(scene, *nearest, navmesh().gait()) ? outside : nearest;
}

std::string BakedFloor::look_up_wall(const navmesh::Position& position) const {
  const clearance::ClearanceMesh& clearance = erosion_.clearance();
  const clearance::NearWall wall =
      nearest_wall(clearance, erosion_.triangle_at(position.polygon, position.at), position.at, position.at,
                   erosion_.radius() + 2 * corner_excess);
  if (wall.edge < 0) return {};
  const auto [from, to] = clearance.ends_of(wall.edge);
  // Not quite at its end, where a ray may pass between two faces.
  const Vec2 inset = unit(to - from) * std::min(face_tolerance, distance(from, to) / 2);
  const Vec2 foot = nearest_on_segment(position.at, from + inset, to - inset);
  const Vec2 normal = left_of(unit(to - from));
  return geometry_.name_of_wall({foot.x, position.height, foot.z}, {normal.x, 0, normal.z},
                                clearance.profile());
}

/// It looks at points along the line, and halves the way between any two that differ.
VOXWAY_NOINLINE const BakedFloor::WallNames* BakedFloor::find_wall_names(std::int32_t polygon,
                                                                         std::array<Vec2, 2> ends) const {
  constexpr double spacing = 0.1;
  const double length = distance(ends[0], ends[1]);
  const double count = std::ceil(length / spacing);
  const auto name_at = [&](double share) {
    return look_up_wall(navmesh().position(polygon, ends[0] + (ends[1] - ends[0]) * share));
  };
  WallNames names;
  for (int i = 0; i < count; ++i) {
    Interval change = {(i - 0.5) / count, (i + 0.5) / count};
    std::string name = name_at(change.high);
    if (i > 0 && name == names.back().second) continue;
    while (i > 0 && (change.high - change.low) * length > face_tolerance) {
      const double middle = (change.low + change.high) / 2;
      (name_at(middle) == name ? change.high : change.low) = middle;
    }
    if (i > 0) names.back().first = change.high;
    names.emplace_back(infinity, std::move(name));
  }
  const std::lock_guard lock(mutex_);
  return &kept_names_.emplace_back(std::move(names));
}

const std::string& BakedFloor::name_of_wall(const navmesh::Position& position, std::int32_t side) const {
  const int count = int(first_panel_[side + 1] - first_panel_[side]);
  const WallNames* whole = wall_names_[first_panel_[side]].load(std::memory_order_acquire);
  if (count == 1 && whole != nullptr && whole->size() == 1) return whole->front().second;
  const auto [from, to] = navmesh().ends_of(position.polygon, side);
  const double inverse = navmesh().sides()[side].inverse_length;
  const double share = count * inverse * inverse * dot(position.at - from, to - from);
  const int panel = std::min(std::max(int(share), 0), count - 1);
  std::atomic<const WallNames*>& known = wall_names_[first_panel_[side] + panel];
  const WallNames* names = known.load(std::memory_order_acquire);
  if (names == nullptr) {
    const Vec2 along = (to - from) * (1.0 / count);
    names = find_wall_names(position.polygon, {from + along * panel, from + along * (panel + 1)});
    known.store(names, std::memory_order_release);
  }
  auto name = names->begin();
  while (name->first < share - panel) ++name;
  return name->second;
}

}  // namespace voxway
