#include "navigator/base.hpp"

#include "site/site_lookup.hpp"

namespace voxway {
namespace {

navmesh::Links links_of(const Part& part, const Source& source, const Recipe& recipe,
                        const Base::Snap& snap_stop) {
  navmesh::Links links;
  for (const Link& link : source.model.site.links) links.add(recipe.entry_for(link, source.frame));
  for (const navmesh::Leap& leap : part.leaps) links.add(recipe.entry_for(leap));
  for (std::uint32_t stop = 0; stop < links.stops().size(); ++stop) {
    const navmesh::Links::Entry& entry = links.entries()[links.stops()[stop].link];
    const Point at = entry.link.stops[links.stops()[stop].order];
    if (!entry.leap && !recipe.fits_door_at(at, source)) continue;
    if (const auto position = entry.leap ? part.navmesh->locate_near(at) : snap_stop(at))
      links.place(stop, *position);
  }
  return links;
}

}  // namespace

navmesh::Links::Entry Recipe::entry_for(Link link, const scene::LocalFrame& frame) const {
  for (Point& stop : link.stops) stop = frame.to_local(stop);
  if (link.cost) link.cost = frame.to_local(*link.cost);
  const double factor = Rules::price_in(rules.factor_of(link.name, link.kind));
  return {std::move(link), factor};
}

navmesh::Links::Entry Recipe::entry_for(const navmesh::Leap& leap) const {
  constexpr double toll = 1;  // So that a route walks where that is as good.
  const double factor =
      std::max(rules.factor_of("", leap.kind), leap.over ? rules.factor_of("", LinkKind::jump) : 0);
  const Point middle = leap.over.value_or(leap.from);
  const double cost = distance(leap.from, middle) + distance(middle, leap.to) + toll;
  return {
      {"", leap.kind, {leap.from, leap.to}, cost, true, factor == infinity}, Rules::price_in(factor), leap};
}

bool Recipe::fits_door_at(Point stop, const Source& source) const {
  return !site::is_at_narrow_door(source.model, source.frame.to_model(stop),
                                  source.frame.to_model(2 * options.agent.radius));
}

Base::Base(std::shared_ptr<const Part> floor, const Source& source, const Recipe& recipe,
           const Snap& snap_stop)
    : part(std::move(floor)),
      graph(*part->navmesh, links_of(*part, source, recipe, snap_stop)),
      least_widths(part->navmesh->polygon_count()),
      insides(part->navmesh->polygon_count()) {}

}  // namespace voxway
