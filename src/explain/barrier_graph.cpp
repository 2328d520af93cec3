#include "explain/barrier_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "bake/face.hpp"
#include "base/parallel.hpp"
#include "base/sort_by_key.hpp"
#include "navmesh/location.hpp"

namespace voxway {
namespace {

/// A guess, since the whole rise is found only when it is reported.
constexpr float ledge_ratio = 1.5F;

/// A foothold as the agent finds it.
struct Perch {
  const Foothold* foothold;
  std::optional<Spot> spot;  // If it is on the agent's floor.
  std::uint32_t node;
  Misfit misfit;
};

Misfit worse(const Misfit& a, const Misfit& b) { return b.ratio > a.ratio ? b : a; }

Misfit judge(const Foothold& foothold, const Source& source, const Profile& profile) {
  if (foothold.gradient > profile.gradient()) {
    const double degrees = std::atan(foothold.gradient) * (180 / std::numbers::pi);
    return {float(degrees / std::max(profile.slope, 0.1)), Why::Kind::too_steep, degrees, foothold.centre,
            foothold.floor};
  }
  for (std::size_t i = 0; i < source.closed().size(); ++i) {
    const Box box = zone_extent(source.closed()[i]);
    if (box.overlaps({foothold.centre, foothold.centre})) {
      return {1, Why::Kind::closed, double(i), foothold.centre};
    }
  }
  return {};
}

Misfit judge(const Hurdle& hurdle, const Perch& a, const Perch& b, const Profile& profile) {
  Misfit misfit = {.at = hurdle.at};
  const double most = profile.step + 2 * height_tolerance;
  if (hurdle.step > most) {
    misfit = Misfit::step(hurdle.step, profile, hurdle.at, hurdle.step_cause);
  }
  if (hurdle.headroom < profile.height - height_tolerance) {
    misfit = worse(misfit, Misfit::gap(hurdle.headroom, profile, hurdle.at, hurdle.headroom_cause));
  }
  for (Misfit own : {a.misfit, b.misfit}) {
    own.at = hurdle.at;
    misfit = worse(misfit, own);
  }
  if (misfit.ratio == 0 && hurdle.step > 4 * height_tolerance && !(a.spot && b.spot)) {
    misfit = {ledge_ratio, Why::Kind::step_too_high, hurdle.step, hurdle.at, hurdle.step_cause, true};
  }
  return misfit;
}

/// The node at which a way leaves a place: on the agent's floor, the triangle beside the hurdle.
std::uint32_t node_at(const Ground& ground, const Perch& place, const Hurdle& hurdle) {
  if (!place.spot) return place.node;
  return walk(ground, place.spot->triangle, place.spot->at,
              plan(hurdle.at) + (place.spot->at - plan(hurdle.at)) * 0.01)
      .triangle;
}

/// The foothold in the next tile that a hurdle on a border leads to.
std::optional<std::uint32_t> foothold_beyond(const Hurdle& hurdle, std::span<const Hurdle* const> others) {
  constexpr double same_height = 0.05;
  const double along = hurdle.seam % 2 == 0 ? hurdle.at.x : hurdle.at.z;
  std::optional<std::uint32_t> best;
  double least = infinity;
  for (const Hurdle* other : others) {
    if (other->seam != (hurdle.seam + 2) % 4 || along < other->stretch.low || along > other->stretch.high)
      continue;
    const double off = std::abs(other->heights[0] - hurdle.heights[1]);
    if (off < least && off < same_height + distance(plan(other->at), plan(hurdle.at))) {
      least = off;
      best = other->footholds[0];
    }
  }
  return best;
}

}  // namespace

Barriers::Barriers(const Source& source, const Ground& ground, Tiles known) : tiles_(std::move(known)) {
  const std::vector<TileKey> keys = source.keys();
  for (const TileKey key : keys) tiles_[key];
  std::vector<std::vector<Perch>> places(keys.size());
  std::vector<std::vector<const Hurdle*>> on_borders(keys.size());
  parallel_for(keys.size(), [&](std::size_t i) {
    auto& tile = tiles_.find(keys[i])->second;
    if (!tile) tile = std::make_shared<const TileHurdles>(find_hurdles(source, keys[i], ground.profile()));
    for (const Foothold& foothold : tile->footholds) {
      const auto spot = find_spot(ground, foothold.centre, 0.01);
      places[i].push_back({&foothold, spot, 0, spot ? Misfit{} : judge(foothold, source, ground.profile())});
    }
    for (const Hurdle& hurdle : tile->hurdles) {
      if (hurdle.seam >= 0) on_borders[i].push_back(&hurdle);
    }
  });
  auto nodes = std::uint32_t(ground.triangle_count());
  for (auto& tile : places) {
    for (Perch& place : tile) place.node = place.spot ? 0 : nodes++;
  }

  Exits exits;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    for (const Hurdle& hurdle : tiles_[keys[i]]->hurdles) {
      const Perch* far = hurdle.seam < 0 ? &places[i][hurdle.footholds[1]] : nullptr;
      if (hurdle.seam == 1 || hurdle.seam == 2) {
        const TileKey next = {keys[i].x + (hurdle.seam == 1 ? 1 : 0), keys[i].z + (hurdle.seam == 2 ? 1 : 0)};
        const std::size_t k = std::lower_bound(keys.begin(), keys.end(), next) - keys.begin();
        const auto beyond =
            k < keys.size() && keys[k] == next ? foothold_beyond(hurdle, on_borders[k]) : std::nullopt;
        if (beyond) far = &places[k][*beyond];
      }
      if (far == nullptr) continue;
      const Perch& near = places[i][hurdle.footholds[0]];
      const Misfit misfit = judge(hurdle, near, *far, ground.profile());
      if (misfit.ratio == 0 && near.spot && far->spot) continue;
      add_both_ways(exits, node_at(ground, near, hurdle), node_at(ground, *far, hurdle), misfit);
    }
  }
  nodes_.resize(ground.triangle_count());
  std::iota(nodes_.begin(), nodes_.end(), 0);
  triangles_.assign(nodes_.begin(), nodes_.end());
  triangles_.resize(nodes, -1);
  index(std::move(exits));
}

void Barriers::add_both_ways(Exits& exits, std::uint32_t a, std::uint32_t b, const Misfit& misfit) {
  const auto number = first_misfit_ + std::uint32_t(misfits_.size());
  exits.push_back({a, {b, misfit.ratio, number}});
  exits.push_back({b, {a, misfit.ratio, number}});
  misfits_.push_back(misfit);
}

void Barriers::index(Exits exits) {
  starts_ = sort_by_key(exits, node_count(), [](const auto& exit) { return exit.first; });
  ways_.reserve(exits.size());
  for (const auto& exit : exits) ways_.push_back(exit.second);
  const auto milder = [](const Way& a, const Way& b) { return a.ratio < b.ratio; };
  for (std::size_t node = 0; node < node_count(); ++node) {
    const auto first = ways_.begin() + starts_[node];
    const auto last = ways_.begin() + starts_[node + 1];
    if (!std::is_sorted(first, last, milder)) std::stable_sort(first, last, milder);
  }
}

}  // namespace voxway
