#include "patch/tile_patch.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "bake/bake_tile.hpp"
#include "base/sort_stably.hpp"
#include "base/sort_unique.hpp"
#include "clearance/surface_walk.hpp"
#include "patch/splice_facets.hpp"

namespace voxway::patch {
namespace {

/// More than simplifying moves a wall.
constexpr double window_slack = 0.01;

/// How far from a window a change may bear on it.
double window_margin(const clearance::Profile& profile) { return bake::tile_margin(profile) + window_slack; }

/// How far every floor stays from the top and the bottom of a window.
double headland(const clearance::Profile& profile) { return profile.step / 2 + 0.05; }

/// The part of a facet that is over or under a box.
struct FloorPart {
  clearance::FacetRef ref;
  Interval heights;
};

std::vector<FloorPart> floor_within(const clearance::ClearanceMesh& clearance, const Box& box) {
  std::vector<FloorPart> parts;
  clearance.facets_near(box, [&](const clearance::FacetRef& ref) {
    Interval heights;
    for (const Vec2 at : part_within(ref.tile->corners_of(*ref.facet), box))
      heights.add(ref.facet->plane.at(at));
    if (!heights.empty()) parts.push_back({ref, heights});
  });
  return parts;
}

Box column_round(const Box& box) { return box.grown({window_slack, infinity, window_slack}); }

/// Empty if the change is too far from the tile.
std::optional<scene::Window> window_round(const clearance::ClearanceMesh& base, scene::TileKey key,
                                          const Box& change) {
  const scene::Tiling& tiling = base.tiling();
  const clearance::Profile& profile = base.profile();
  const double margin = window_margin(profile);
  if (!tiling.is_near(key, {&change, 1}, margin)) return {};
  const Box square = tiling.window(key).box();
  const double rise = profile.step + headland(profile);
  const Box box = square.within(tiling.lines_round(change.grown({margin, 0, margin})));
  scene::Window window = {
      key, plan(box.min), plan(box.max), {change.min.y - profile.height - rise, change.max.y + rise}};
  if (window.low.x >= window.high.x || window.low.z >= window.high.z) return {};
  // However far below it is, floor that is open to the change has another headroom.
  Box under = {highest(square.min, change.min), lowest(square.max, change.max)};
  if (under.min.x >= under.max.x + window_slack || under.min.z >= under.max.z + window_slack) return window;
  under = column_round(under);
  under.max.y = window.heights.low;
  for (const FloorPart& part : floor_within(base, under)) {
    if (part.heights.high + part.ref.facet->cover >= change.min.y - height_tolerance)
      window.heights.low = std::min(window.heights.low, part.heights.high);
  }
  return window;
}

/// Makes a window high enough for a floor that comes near it. True if it was not.
bool take_in(scene::Window& window, Interval floor, const clearance::Profile& profile) {
  floor = {floor.low - headland(profile), floor.high + headland(profile)};
  Interval& heights = window.heights;
  if (!heights.overlaps(floor) || (heights.low <= floor.low && floor.high <= heights.high)) return false;
  heights = {std::min(heights.low, floor.low), std::max(heights.high, floor.high)};
  return true;
}

scene::Window hull_of(const scene::Window& a, const scene::Window& b) {
  const Box box = a.box().with(b.box().min).with(b.box().max);
  return {a.key, plan(box.min), plan(box.max), {box.min.y, box.max.y}};
}

/// Whether the floor of a triangle is in a window, if they overlap in plan.
bool is_in(const clearance::ClearanceMesh& clearance, std::int32_t triangle, const scene::Window& window) {
  const HeightRange range = clearance.heights_of(triangle);
  if (!window.heights.overlaps({range.low, range.high})) return false;
  // Stitching may move a corner that is this near, so all the triangles round it are taken.
  const Box box = window.box().grown({2 * seam_tolerance, 0, 2 * seam_tolerance});
  const auto part = part_within(clearance.corners_of(triangle), box);
  if (part.empty()) return false;
  if (window.heights.low <= range.low && range.high <= window.heights.high) return true;
  const double height = height_in(clearance, triangle, centre_of(part));
  return window.heights.overlaps({height, height});
}

std::vector<std::int32_t> triangles_in(const clearance::ClearanceMesh& base, const scene::Window& window,
                                       std::span<const FloorPart> floor) {
  std::vector<std::uint32_t> components;
  for (const FloorPart& part : floor) {
    if (window.heights.overlaps(part.heights)) components.push_back(base.component_of(part.ref));
  }
  sort_unique(components);
  std::vector<std::int32_t> triangles;
  for (const std::uint32_t component : components) {
    base.components()[component]->index.near(window.box().outline(), 0, [&](auto bucket) {
      for (const std::uint32_t own : bucket)
        triangles.push_back(base.first_triangle(component) + std::int32_t(own));
    });
  }
  sort_unique(triangles);
  std::erase_if(triangles, [&](std::int32_t triangle) { return !is_in(base, triangle, window); });
  return triangles;
}

/// Windows that do not overlap, each with the base floor over and under it.
class WindowSet {
 public:
  explicit WindowSet(const clearance::ClearanceMesh& base) : base_(base) {}

  void add(scene::Window window) {
    const auto overlaps = [&](const Member& other) { return other.window.box().overlaps(window.box()); };
    const auto take_others = [&] {
      const auto other = std::find_if(members_.begin(), members_.end(), overlaps);
      if (other == members_.end()) return false;
      window = hull_of(window, other->window);
      members_.erase(other);
      return true;
    };
    std::vector<FloorPart> floor;
    do {
      while (take_others()) {
      }
      floor = floor_within(base_, column_round(window.box()));
      const auto grows = [&](const FloorPart& part) {
        return take_in(window, part.heights, base_.profile());
      };
      for (bool grown = true; grown;) grown = std::count_if(floor.begin(), floor.end(), grows) > 0;
    } while (std::any_of(members_.begin(), members_.end(), overlaps));
    members_.push_back({window, std::move(floor)});
  }

  /// A window is baked again if it turns out to be too low for floor that was not there before.
  BakedWindows bake(const scene::Scene& scene, const BakedWindows& spare) {
    const auto is_open = [](const Member& member) { return !member.baked; };
    for (auto member = members_.begin(); member != members_.end();
         member = std::find_if(members_.begin(), members_.end(), is_open)) {
      scene::Window window = member->window;
      const auto known = std::find_if(spare.begin(), spare.end(), [&](const auto& one) {
        return one->window.key == window.key && one->window.box() == window.box();
      });
      member->baked = known != spare.end() ? *known : bake_under_ceiling(scene, *member);
      if (!member->baked->floor) continue;
      Interval heights;
      for (const clearance::Facet& facet : member->baked->floor->facets) {
        heights.add(facet.heights.low);
        heights.add(facet.heights.high);
      }
      // Half the headland is left to rounding.
      const double clear = headland(base_.profile()) / 2;
      if (heights.low - clear >= window.heights.low && heights.high + clear <= window.heights.high) continue;
      take_in(window, heights, base_.profile());
      add(window);
    }
    BakedWindows windows;
    for (Member& member : members_) windows.push_back(std::move(member.baked));
    const auto rank = [](const scene::Window& one) {
      return std::tuple(one.low.x, one.low.z, one.heights.low);
    };
    sort_stably(windows.begin(), windows.end(),
                [&](const auto& a, const auto& b) { return rank(a->window) < rank(b->window); });
    return windows;
  }

 private:
  struct Member {
    scene::Window window;
    std::vector<FloorPart> floor;
    std::shared_ptr<const BakedWindow> baked = {};
  };

  /// The storeys above are left out, unless some of the new floor turns out to be open to them.
  [[nodiscard]] std::shared_ptr<const BakedWindow> bake_under_ceiling(const scene::Scene& scene,
                                                                      const Member& member) const {
    const clearance::Profile& profile = base_.profile();
    const scene::Window& window = member.window;
    double top = window.heights.high + 2 * profile.step + profile.height;
    for (const FloorPart& part : member.floor) {
      if (window.heights.overlaps(part.heights))
        top = std::max(top, part.heights.high + part.ref.facet->cover + profile.step);
    }
    clearance::Tile tile = bake::bake_tile(scene, window, profile, top);
    const auto is_open = [&](const clearance::Facet& facet) {
      return facet.heights.high + facet.cover > top;
    };
    if (std::any_of(tile.facets.begin(), tile.facets.end(), is_open)) {
      top = infinity;
      tile = bake::bake_tile(scene, window, profile);
    }
    const double margin = window_margin(profile);
    const Box seen = window.box()
                         .with({window.low.x, top, window.low.z})
                         .grown({margin, 2 * profile.step + window_slack, margin});
    return std::make_shared<const BakedWindow>(
        BakedWindow{window, seen,
                    tile.facets.empty() ? nullptr : std::make_shared<const clearance::Tile>(std::move(tile)),
                    triangles_in(base_, window, member.floor)});
  }

  std::vector<Member> members_;
  const clearance::ClearanceMesh& base_;
};

}  // namespace

std::vector<scene::TileKey> tiles_touched(const scene::Scene& before, const scene::Scene& after,
                                          std::span<const Box> boxes, const clearance::Profile& profile) {
  const scene::Tiling& tiling = after.tiling();
  std::vector<scene::TileKey> keys;
  for (const auto& [scene, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const scene::TileKey key : scene->keys_near(boxes, scene::Tiling::reach + window_slack)) {
      const bool differs = !other->is_tile(key);
      if (differs || tiling.is_near(key, boxes, window_margin(profile))) keys.push_back(key);
      if (!differs) continue;
      const Box square = tiling.window(key).box();
      for (const scene::TileKey part : other->keys_near({&square, 1}, -window_slack)) keys.push_back(part);
    }
  }
  sort_unique(keys);
  return keys;
}

std::shared_ptr<const TilePatch> patch_tile(const clearance::ClearanceMesh& base,
                                            const scene::Scene& base_scene, const scene::Scene& scene,
                                            scene::TileKey key, std::span<const Box> changes,
                                            const BakedWindows& spare) {
  const scene::Tiling& tiling = scene.tiling();
  TilePatch patch = {tiling.window(key)};
  if (base_scene.is_tile(key) && scene.is_tile(key)) {
    WindowSet windows(base);
    for (const Box& change : changes) {
      if (const auto window = window_round(base, key, change)) windows.add(*window);
    }
    patch.windows = windows.bake(scene, spare);
    if (patch.windows.empty()) return nullptr;
    patch.bounds = patch.windows[0]->window;
    for (const auto& one : patch.windows) patch.bounds = hull_of(patch.bounds, one->window);
    patch.bounds.heights = {-infinity, infinity};
    const auto index = base.find_tile(key);
    const clearance::Tile none = {.key = key};
    patch.tile = indexed(splice_facets(index ? *base.tiles()[*index] : none, patch.windows), tiling);
  } else {
    // The quadtree has split or merged here, so the whole square is new or gone.
    BakedWindow whole = {patch.bounds, patch.bounds.box().grown({infinity, 0, infinity})};
    if (scene.is_tile(key)) {
      whole.floor = patch.tile = indexed(bake::bake_tile(scene, patch.bounds, base.profile()), tiling);
    } else if (base_scene.is_tile(key)) {
      whole.cut = triangles_in(base, patch.bounds, floor_within(base, column_round(patch.bounds.box())));
    } else {
      return nullptr;
    }
    patch.windows = {std::make_shared<const BakedWindow>(std::move(whole))};
  }
  return std::make_shared<const TilePatch>(std::move(patch));
}

}  // namespace voxway::patch
