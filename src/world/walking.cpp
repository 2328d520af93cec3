#include "world/walking.hpp"

#include <algorithm>

#include "explain/explain.hpp"
#include "path/rooms.hpp"
#include "path/snap.hpp"

namespace voxway {
namespace {

/// Snapping from off the floor looks at the facets, which know nothing of the prisms.
bool is_sure(const Stamping& stamping, Point point, double radius, double reach) {
  const Ground& ground = *stamping.ground;
  Box range = snap_range(point, reach, ground.profile());
  if (!stamping.is_sure(range)) return false;
  range.max.y += ground.profile().height;
  const auto is_near = [&](const Prism& prism) { return prism.bounds.overlaps(range); };
  return std::none_of(ground.prisms().begin(), ground.prisms().end(), is_near) ||
         snap_along_floor(ground, point, radius, reach);
}

}  // namespace

const Network& Walking::network() const {
  return network_.get([&] {
    return Network(stamping_ ? stamping_->ground : baked_->ground(), source(),
                   baked_->contents().local_links(), radius_);
  });
}

const Stations& Walking::stations() const {
  return stations_.get([&] { return Stations(network(), baked_->contents().cost_zones()); });
}

const Barriers& Walking::barriers() const {
  if (!stamping_) return baked_->barriers();
  const Baked& bare = *baked_->bare();
  return stamped_barriers_.get([&] { return Barriers(bare.barriers(), *bare.ground(), *stamping_->ground); });
}

Why Walking::explain(const Spot& from, std::span<const Spot> goals, const Agent& agent) const {
  const Contents& contents = baked_->contents();
  return voxway::explain(network(), barriers(), source(), from, goals, agent,
                         {[&](const Triangle& triangle) { return contents.name_of(triangle); },
                          [&](std::size_t zone) { return contents.name_of_closed_zone(zone); }});
}

/// Null if the obstacles cannot be stamped, or a link may lead to floor that is in doubt.
const Walking* Walking::stamped() const {
  const auto make = [&]() -> std::unique_ptr<const Walking> {
    auto stamping = stamp(*baked_->bare()->ground(), baked_->contents().prisms(), radius_);
    if (!stamping) return nullptr;
    for (const Link& link : baked_->contents().local_links()) {
      for (const Point stop : link.stops) {
        if (!is_sure(*stamping, stop, radius_, Network::stop_reach)) return nullptr;
      }
    }
    return std::make_unique<const Walking>(baked_, radius_, std::move(stamping));
  };
  return baked_->bare() ? stamped_.get(make).get() : nullptr;
}

const Walking& Walking::quickest(const Place& from, std::span<const Place> goals, double reach) const {
  const Walking* quick = stamped();
  const auto serves = [&](const Place& end) {
    return end.room.empty() ? is_sure(*quick->stamping_, end.at, radius_, reach)
                            : quick->stamping_->is_sure(room_range(end));
  };
  return quick != nullptr && serves(from) && std::all_of(goals.begin(), goals.end(), serves) ? *quick : *this;
}

void Walking::prepare() const {
  for (const Walking* walking : {this, stamped()}) {
    if (walking == nullptr) continue;
    walking->network().build_guide();
    if (!zones().empty()) (void)walking->stations();
  }
}

}  // namespace voxway
