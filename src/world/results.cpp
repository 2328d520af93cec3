#include "world/results.hpp"

#include <optional>

#include "base/decimal.hpp"
#include "explain/why_text.hpp"
#include "follow/directions.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

void to_model(Why& why, const Contents& contents, const RouteOptions& options) {
  const scene::LocalFrame& frame = contents.frame();
  why.at = frame.to_model(why.at);
  for (std::optional<double>* figure : {&why.has, &why.needs}) {
    if (*figure && why.kind != Why::Kind::too_steep) *figure = frame.to_model(**figure);
  }
  if (options.fly) return;  // Flight words its own reasons.
  if (const Door* door = why.has ? site::door_at(contents.model().site.doors, why.at, frame.up) : nullptr)
    why.object = door->name.empty() ? door->id : door->name;
  why.text = explain::sentence(why, 2 + extra_places(frame.scale), options.language);
  for (Why& one : why.all) to_model(one, contents, options);
}

void to_model(Route& route, const scene::LocalFrame& frame) {
  for (Point& point : route.points) point = frame.to_model(point);
  for (Point& heading : route.headings) heading = frame.direction_to_model(heading);
  route.length = frame.to_model(route.length);
  route.cost = frame.to_model(route.cost);
  if (route.narrowest) route.narrowest = frame.to_model(*route.narrowest);
  if (route.headroom) route.headroom = frame.to_model(*route.headroom);
}

}  // namespace

void to_model(const Snapshot& snapshot, Route& route, const RouteOptions& options) {
  const Contents& contents = snapshot.contents();
  to_model(route, contents.frame());
  route.agent = contents.frame().to_model(options.agent);
  if (options.body)
    route.agent.radius = contents.frame().to_model(std::min(options.body->length, options.body->width)) / 2;
  route.fly = options.fly;
  if (route.why) {
    to_model(*route.why, contents, options);
    if (route.why->all.empty()) route.why->all = {*route.why};
  }
  if (options.directions) {
    const Site& site = contents.model().site;
    const auto clearances = snapshot.clearances(options.agent);
    route.directions = follow::describe(
        route, {options.fly ? site.floors : clearances->storeys(), contents.frame().up, options.fly,
                contents.frame().scale, options.language, site.doors, site.places});
  }
}

}  // namespace voxway
