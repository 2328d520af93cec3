#include "world/navmesh_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/sort_unique.hpp"
#include "navmesh/survey.hpp"

namespace voxway {
namespace {

std::vector<TileKey> tiles_touched(const Source& source, std::span<const Box> boxes, const Profile& profile) {
  return source.keys_near(boxes, tile_margin(profile) + 0.01);
}

std::vector<Box> obstacle_bounds(const Contents& contents) {
  std::vector<Box> boxes;
  for (const Prism& prism : contents.prisms()) boxes.push_back(prism.bounds);
  return boxes;
}

Barriers::Tiles away_from(std::span<const Box> boxes, Barriers::Tiles tiles, const Tiling& tiling) {
  std::erase_if(tiles,
                [&](const auto& tile) { return tiling.is_near(tile.first, boxes, 2 * hurdle_margin); });
  return tiles;
}

}  // namespace

Baked::Baked(std::shared_ptr<const Contents> contents, const Profile& profile,
             std::shared_ptr<const Baked> bare, std::shared_ptr<const Ground> ground)
    : contents_(std::move(contents)),
      profile_(profile),
      bare_(std::move(bare)),
      earlier_(std::move(ground)) {}

Baked::Baked(std::shared_ptr<const Contents> contents, const Baked& before, std::span<const Box> touched,
             std::shared_ptr<const Baked> bare)
    : Baked(std::move(contents), before.profile_, std::move(bare)) {
  const auto* ground = before.ground_.peek();
  earlier_ = ground != nullptr ? *ground : before.earlier_;
  if (ground == nullptr) stale_ = before.stale_;
  for (const Source* source : {&before.contents().source(), &contents_->source()}) {
    const std::vector<TileKey> keys = tiles_touched(*source, touched, profile_);
    stale_.insert(stale_.end(), keys.begin(), keys.end());
  }
  sort_unique(stale_);

  const Barriers* barriers = before.barriers_.peek();
  earlier_hurdles_ = away_from(touched, barriers != nullptr ? barriers->tiles() : before.earlier_hurdles_,
                               contents_->source().tiling());
}

const std::shared_ptr<const Ground>& Baked::ground() const {
  return ground_.get([&] {
    const Source& source = contents_->source();
    if (earlier_ && stale_.empty()) return earlier_;
    if (bare_) {
      const std::vector<TileKey> under = tiles_touched(source, obstacle_bounds(*contents_), profile_);
      if (!earlier_ || under.size() < stale_.size()) return bare_->ground()->rebake(source, under);
    }
    return earlier_ ? earlier_->rebake(source, stale_) : Ground::bake(source, profile_);
  });
}

const Barriers& Baked::barriers() const {
  return barriers_.get([&] {
    Barriers::Tiles known = earlier_hurdles_;
    if (const Barriers* bare = bare_ ? bare_->barriers_.peek() : nullptr)
      known.merge(away_from(obstacle_bounds(*contents_), bare->tiles(), contents_->source().tiling()));
    return Barriers(contents_->source(), *ground(), std::move(known));
  });
}

const std::vector<Floor>& Baked::storeys() const {
  if (bare_) return bare_->storeys();
  return storeys_.get([&] {
    std::vector<Floor> floors = contents_->model().site.floors;
    std::stable_sort(floors.begin(), floors.end(),
                     [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
    if (!floors.empty()) return floors;
    for (const double height : find_storeys(*ground()))
      floors.push_back({"Level " + std::to_string(floors.size() + 1), height + contents_->frame().origin.y});
    return floors;
  });
}

}  // namespace voxway
