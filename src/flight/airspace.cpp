#include "flight/airspace.hpp"

#include <algorithm>
#include <utility>

#include "base/decimal.hpp"
#include "base/random.hpp"
#include "flight/air_path.hpp"
#include "flight/find_way.hpp"
#include "geometry/vector.hpp"
#include "text/phrases.hpp"

namespace voxway {
namespace {

using flight::Contact;
using flight::Face;
using flight::Path;
using flight::Sphere;

/// A sphere of no size would slip between two faces that share an edge.
constexpr double least_radius = 0.001;
constexpr double shortened_spare = 0.01;
/// Metres. A passage at least this wide counts as open air.
constexpr double open_width = 30;

std::vector<Face> with_zones(std::vector<Face> faces, const std::vector<Airspace::ClosedZone>& closed) {
  for (const Airspace::ClosedZone& zone : closed) {
    const auto corner = [&](int bits) {
      return Point{((bits & 1) != 0 ? zone.max : zone.min).x, ((bits & 2) != 0 ? zone.max : zone.min).y,
                   ((bits & 4) != 0 ? zone.max : zone.min).z};
    };
    // Each side is split along its diagonal through the lowest corner or the highest.
    for (const int end : {0, 7})
      for (const int first : {1, 2, 4})
        for (const int second : {1, 2, 4})
          if (first != second)
            faces.push_back(
                {{corner(end), corner(end ^ first), corner(end ^ first ^ second)}, zone.id, true});
  }
  return faces;
}

Why describe(Why why, Language language, double ruled_out = 0, double scale = 1) {
  const auto metres = [&](double value) {
    return say(language, phrase::metres, {decimal(value / scale, 2 + extra_places(scale))});
  };
  const bool named = !why.object.empty();
  const std::string name =
      named ? say(language, phrase::quoted, {why.object}) : say(language, phrase::a_zone);
  if (why.kind == Why::Kind::closed) {
    why.text = say(language, phrase::closed, {name});
  } else if (why.kind == Why::Kind::too_narrow) {
    why.text = say(language, named ? phrase::widest_opening_at : phrase::widest_opening,
                   {name, metres(*why.has), metres(*why.needs)});
  } else {
    why.text = say(language, named ? phrase::no_opening_for : phrase::no_opening, {name, metres(ruled_out)});
  }
  return why;
}

Why describe(const flight::Barrier& barrier, const RouteOptions& options, double scale,
             const Airspace::NameOf& name_of) {
  const Contact& contact = barrier.contact;
  Why why{barrier.kind, contact.on_segment};
  if (contact.face != nullptr) why.object = name_of(contact.face->id);
  if (why.kind == Why::Kind::too_narrow) {
    why.has = barrier.width;
    why.needs = 2 * options.agent.radius;
  }
  return describe(why, options.language, barrier.width, scale);
}

void finish(Sphere sphere, Path path, const RouteOptions& options, Route& route) {
  sphere.spare = std::min(sphere.spare, shortened_spare);
  if (path.size() == 1) path.push_back(path[0]);
  shorten(sphere, path);
  const flight::Bottleneck neck = find_bottleneck(sphere, path, std::max(open_width / 2, 2 * sphere.radius));
  if (neck.stopped.face != nullptr) route.narrowest = neck.width;
  if (options.margin > 0) keep_margin(sphere, options.margin, path);
  if (options.smooth) round_corners(sphere, path);
  route.headroom = find_headroom(*sphere.tree, path);
  route.length = length_of(path);
  route.cost = sphere.cost(path);
  route.points = std::move(path);
}

}  // namespace

Airspace::Airspace(std::vector<Face> faces, std::vector<ClosedZone> closed, double cell, double scale,
                   const std::shared_ptr<const SharedAir>& base, std::vector<std::uint32_t> hidden)
    : closed_(std::move(closed)),
      base_(hidden.empty() ? base : nullptr),
      tree_(with_zones(std::move(faces), closed_), {base, base ? &base->tree : nullptr}, std::move(hidden)),
      cell_(cell),
      scale_(scale) {}

std::shared_ptr<const flight::Roadmap> Airspace::roadmap_for(double radius) const {
  if (!base_) return {};
  const std::lock_guard lock(base_->mutex);
  for (const auto& roadmap : base_->roadmaps) {
    if (roadmap->radius() == radius) return roadmap;
  }
  return {};
}

void Airspace::prepare(double radius) const {
  constexpr std::size_t most_roadmaps = 4;
  radius = std::max(radius, least_radius);
  if (!base_ || roadmap_for(radius)) return;
  auto roadmap = std::make_shared<const flight::Roadmap>(
      Sphere{&base_->tree, radius, cell_ / 2, false, base_->tree.low().y + radius});
  const std::lock_guard lock(base_->mutex);
  if (base_->roadmaps.size() == most_roadmaps) base_->roadmaps.erase(base_->roadmaps.begin());
  base_->roadmaps.push_back(std::move(roadmap));
}

const Airspace::ClosedZone* Airspace::zone_at(Point at) const {
  for (const ClosedZone& zone : closed_)
    if (highest(zone.min, lowest(zone.max, at)) == at) return &zone;
  return nullptr;
}

bool Airspace::is_clear(Point a, Point b, double radius) const {
  return zone_at(a) == nullptr && Sphere{&tree_, std::max(radius, least_radius)}.is_clear(a, b);
}

std::optional<Point> Airspace::snap(Point near, const RouteOptions& options) const {
  if (is_clear(near, near, options.agent.radius)) return near;
  const Sphere sphere{&tree_, std::max(options.agent.radius, least_radius), 0.001};
  // A point this near to a face is on it, and may leave to either side. Up is preferred.
  constexpr double skin = 0.002;
  std::optional<Point> best;
  double least = options.snap + 2 * skin;
  for (const double reach :
       {skin, options.snap / 8, options.snap / 4, options.snap / 2, options.snap * 0.75, options.snap}) {
    for (int i = 0; i < 27 && reach < 2 * least; ++i) {
      const int row = i / 3 % 3;
      const int layer = i / 9;
      const Point direction{i % 3 - 1.0, 1.0 - layer, row - 1.0};
      Point at = near + direction * (reach / std::max(1.0, norm(direction)));
      if (!sphere.push_free(at, 24) || zone_at(at) != nullptr) continue;
      const double gap = distance(near, at);
      const double score =
          gap + (at.y < near.y - skin ? 2 * skin : 0) + (at.y < near.y + gap / 2 ? skin / 2 : 0);
      const Point outset = near + (at - near) * (skin / std::max(gap, skin));
      if (score >= least || tree_.nearest({outset, at, 1e-6, 1e-6, false}).face != nullptr) continue;
      best = at;
      least = score;
    }
  }
  return best;
}

std::optional<Point> Airspace::random_point(Point from, std::uint64_t seed, const RouteOptions& options,
                                            double within) const {
  std::optional<Point> at = snap(from, options);
  if (!at) return at;
  // Straight hops toward random points of the model's box, cut short until they are clear.
  const double pad = 2 * options.agent.radius;
  const Point start = *at;
  const Point reach = {within, within, within};
  const Point low = highest(lowest(tree_.low(), start), start - reach);
  const Point size = lowest(highest(tree_.high() + Point{0, pad, 0}, start), start + reach) - low;
  Random random(seed);
  for (int hop = 0; hop < 256; ++hop) {
    Point move =
        low + Point{random.between(0, size.x), random.between(0, size.y), random.between(0, size.z)} - *at;
    while (norm(move) > cell_ && !is_clear(*at, *at + move, options.agent.radius)) move = move * 0.5;
    if (norm(move) > cell_ && distance(*at + move, start) <= within) at = *at + move;
  }
  return at;
}

Route Airspace::blocked(Status status, Point at, const RouteOptions& options, const NameOf& name_of) const {
  Route route{status};
  if (const ClosedZone* zone = zone_at(at); zone != nullptr && options.why)
    route.why =
        describe({.kind = Why::Kind::closed, .at = at, .object = name_of(zone->id)}, options.language);
  return route;
}

Route Airspace::fly(Point from, std::span<const Point> goals, const RouteOptions& options,
                    const NameOf& name_of, const std::vector<scene::Area>& priced) const {
  Sphere sphere{&tree_, std::max(options.agent.radius, least_radius), cell_ / 2, !closed_.empty()};
  const std::optional<Point> start = snap(from, options);
  if (!start) return blocked(Status::start_blocked, from, options, name_of);
  Path ends;
  std::vector<std::size_t> goal_of_end;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (const std::optional<Point> end = snap(goals[i], options)) {
      ends.push_back(*end);
      goal_of_end.push_back(i);
    }
  }

  // A model stands on ground at its lowest point, unless an end is under that.
  double lowest_end = start->y;
  for (const Point end : ends) lowest_end = std::min(lowest_end, end.y);
  if (lowest_end >= tree_.low().y) sphere.lowest = std::min(lowest_end, tree_.low().y + sphere.radius);

  Route route;
  flight::Way way;
  if (ends.empty()) {
    if (goals.empty()) return route;
    route = blocked(Status::goal_blocked, goals[0], options, name_of);
  } else {
    way = find_way(sphere, *start, ends,
                   sphere.lowest > -infinity ? roadmap_for(sphere.radius).get() : nullptr);
  }
  if (way.outcome == flight::Way::Outcome::too_large)
    throw Error(
        "the flight search ran out of memory before it found a way or ruled one out; use a larger cell or "
        "radius",
        Error::Code::too_large);
  if (way.outcome == flight::Way::Outcome::none && !ends.empty() && options.why) {
    flight::Barrier barrier = find_barrier(sphere, way.path, ends);
    route.why = describe(barrier, options, scale_, name_of);
    if (!barrier.way.empty()) way = {flight::Way::Outcome::found, std::move(barrier.way)};
  }

  const flight::AirPrices prices(priced);
  Sphere paying = sphere;
  if (!priced.empty()) paying.prices = &prices;
  if (way.outcome == flight::Way::Outcome::found) {
    if (!priced.empty()) find_cheaper(paying, way.path, ends);
    route = {Status::found};
    route.goal = goal_of_end[flight::nearest_of(ends, way.path.back())];
  } else if (options.closest) {
    route.status = Status::partial;
    way.path = find_closest(sphere, *start, goals);
    route.goal = flight::nearest_of(goals, way.path.back());
  } else {
    return route;
  }
  finish(paying, std::move(way.path), options, route);
  return route;
}

}  // namespace voxway
