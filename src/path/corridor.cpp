#include "path/corridor.hpp"

#include <algorithm>

#include "path/corridor_search.hpp"

namespace voxway {

bool find_journey(const PathQuery& query, const clearance::FloorPoint& from,
                  std::span<const clearance::FloorPoint> goals, const JourneyOptions& options,
                  Journey& journey) {
  thread_local CorridorSearch search;
  return search.find(query, from, goals, options, journey);
}

void enter_edge(const clearance::ClearanceMesh& clearance, std::vector<std::int32_t>& edges,
                std::int32_t edge) {
  if (!edges.empty() && edges.back() == clearance.half_edges()[edge].twin) {
    edges.pop_back();
  } else {
    edges.push_back(edge);
  }
}

bool enter_edges_between(const PathQuery& query, const clearance::FloorPoint& from,
                         const clearance::FloorPoint& to, double radius, std::vector<std::int32_t>& edges) {
  const clearance::HalfEdge* half_edges = query.clearance().half_edges().data();
  const Vec2 along = to.at - from.at;
  // Each edge crossed is further along the line than the one before, so this ends.
  for (std::int32_t triangle = from.triangle; triangle != to.triangle;) {
    const auto side = [&](std::int32_t edge) { return cross(along, half_edges[edge].from - from.at); };
    std::int32_t exit = 3 * triangle;
    while (side(exit) > 0 || side(next_edge(exit)) <= 0) {
      if (++exit % 3 == 0) return false;
    }
    const clearance::HalfEdge& portal = half_edges[exit];
    const double crossing = portal.width * side(exit) / (side(exit) - side(next_edge(exit)));
    if (!query.fits(portal) || std::min(crossing, portal.width - crossing) < radius - width_tolerance ||
        cross(half_edges[portal.twin].from - portal.from, to.at - portal.from) > on_cut * portal.width)
      return false;
    enter_edge(query.clearance(), edges, portal.twin);
    triangle = portal.twin / 3;
  }
  return true;
}

void find_bends(const clearance::ClearanceMesh& clearance, double radius, Corridor& leg) {
  thread_local FunnelTree tree;
  tree.clear();
  Funnel funnel =
      tree.start(just_inside(centre_of(clearance.corners_of(leg.from.triangle)), leg.from.at), 0, 0);
  for (std::size_t i = 0; i < leg.edges.size(); ++i) {
    funnel =
        tree.pass(funnel, Portal::of(clearance.half_edges().data(), leg.edges[i], radius), std::int32_t(i));
  }
  leg.bends.clear();
  for (std::int32_t bend = tree.last_bend(funnel, leg.to.at); tree[bend].parent >= 0;
       bend = tree[bend].parent) {
    leg.bends.push_back(tree[bend].tag);
  }
  std::reverse(leg.bends.begin(), leg.bends.end());
}

}  // namespace voxway
