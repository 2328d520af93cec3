#include "world/results.hpp"

#include "base/decimal.hpp"
#include "explain/why_text.hpp"
#include "follow/directions.hpp"

namespace voxway {
namespace {

void to_model(Why& why, const LocalFrame& frame) {
  why.at = frame.to_model(why.at);
  if (why.has && why.kind != Why::Kind::too_steep) {
    why.has = frame.to_model(*why.has);
    why.needs = frame.to_model(*why.needs);
  }
  // Flight words its own reasons.
  if (why.text.empty()) why.text = sentence(why, 2 + extra_places(frame.scale));
}

void to_model(Route& route, const LocalFrame& frame) {
  for (Point& point : route.points) point = frame.to_model(point);
  for (Point& heading : route.headings) heading = frame.direction_to_model(heading);
  route.length = frame.to_model(route.length);
  route.cost = frame.to_model(route.cost);
  if (route.narrowest) route.narrowest = frame.to_model(*route.narrowest);
  if (route.headroom) route.headroom = frame.to_model(*route.headroom);
  if (route.why) to_model(*route.why, frame);
}

}  // namespace

Route in_model(const Snapshot& snapshot, Route route, const RouteOptions& options) {
  const Contents& contents = snapshot.contents();
  to_model(route, contents.frame());
  if (options.directions) {
    route.directions = describe(
        route, options.fly ? contents.model().site.floors : snapshot.navmeshes(options.agent)->storeys(),
        contents.frame().up, options.fly, contents.frame().scale);
  }
  return route;
}

}  // namespace voxway
