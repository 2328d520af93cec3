// The taut string (Barlow et al., "Statistical Inference under Order Restrictions", 1972) in a corridor's
// long section. Each portal is a gate that spans the heights of the floor along it, and the string is the
// shortest line through the gates. A flight of stairs pins it at foot and head. A hill that can be skirted
// within the corridor does not pin it at all, and so earns no toll.
//
// Invariant: the route passes through every gate, so the string is never longer than the route.
#include "path/climb.hpp"

#include <algorithm>
#include <cmath>

namespace voxway {
namespace {

struct Gate {
  double at;  // Metres along the route, in plan.
  double low;
  double high;
  double extra = 0;  // What the route's relief has added to its length so far.
};

/// One gate for each end of a leg, and one for each portal, where the line first passes it.
void find_gates(const PathQuery& query, const Corridor& leg, std::span<const Point> line,
                std::vector<Gate>& gates) {
  const clearance::HalfEdge* half_edges = query.clearance().half_edges().data();
  gates.assign(1, {0, line[0].y, line[0].y});
  std::size_t piece = 0;
  double walked = 0;
  double length = line.size() > 1 ? distance(plan(line[0]), plan(line[1])) : 0;
  double extra = 0;
  const auto own_extra = [&] {
    const double rise = piece + 1 < line.size() ? line[piece + 1].y - line[piece].y : 0;
    return rise == 0 ? 0 : std::sqrt(length * length + rise * rise) - length;
  };
  const auto advance = [&] {
    extra += own_extra();
    walked += length;
    ++piece;
    length = piece + 1 < line.size() ? distance(plan(line[piece]), plan(line[piece + 1])) : 0;
  };
  for (const std::int32_t edge : leg.edges) {
    const Vec2 corner = half_edges[edge].from;
    const Vec2 along = half_edges[half_edges[edge].twin].from - corner;
    const auto past = [&](std::size_t i) { return cross(along, plan(line[i]) - corner); };
    while (piece + 1 < line.size() && past(piece + 1) <= 0) advance();
    const std::size_t next = std::min(piece + 1, line.size() - 1);
    const double before = past(piece);
    const double share = before < 0 && next > piece ? before / (before - past(next)) : 0;
    const double height = line[piece].y + (line[next].y - line[piece].y) * share;
    const HeightRange floor = query.heights_along(edge);
    gates.push_back({std::max(walked + length * share, gates.back().at + on_cut),
                     std::min<double>(floor.low, height) - surface_tolerance,
                     std::max<double>(floor.high, height) + surface_tolerance, extra + own_extra() * share});
  }
  while (piece + 1 < line.size()) advance();
  gates.push_back({std::max(walked, gates.back().at + on_cut), line.back().y, line.back().y, extra});
}

/// The gate where a string from this height in gate `from` next bends or ends, and its slope up to there.
std::pair<std::size_t, double> next_bend(std::span<const Gate> gates, std::size_t from, double height) {
  std::pair<std::size_t, double> floor = {from, -infinity};
  std::pair<std::size_t, double> ceiling = {from, infinity};
  for (std::size_t i = from + 1; i < gates.size(); ++i) {
    const double inverse = 1 / (gates[i].at - gates[from].at);
    const double low = (gates[i].low - height) * inverse;
    const double high = (gates[i].high - height) * inverse;
    if (low > ceiling.second) return ceiling;
    if (high < floor.second) return floor;
    if (low >= floor.second) floor = {i, low};
    if (high <= ceiling.second) ceiling = {i, high};
  }
  return floor;
}

}  // namespace

Climbs charge_climbs(const PathQuery& query, Journey& journey, const Route& route, Tolls& tolls,
                     double share) {
  thread_local std::vector<Gate> gates;
  const Landmarks* landmarks = query.landmarks();
  const auto is_forced = [&](std::int32_t edge) {
    return landmarks != nullptr && (edge < 0 ? journey.count == 1 : landmarks->is_bridge(edge));
  };
  Climbs climbs;
  for (std::size_t i = 0; i < journey.count; ++i) {
    const Corridor& leg = journey.legs[i];
    const std::size_t first = i == 0 ? 0 : route.links[i - 1].index + 1;
    const std::size_t end = leg.boards < 0 ? route.points.size() : route.links[i].index + 1;
    find_gates(query, leg, std::span(route.points).subspan(first, end - first), gates);
    const std::int32_t start = i == 0 ? Tolls::at_start : Tolls::at_stop(journey.legs[i - 1].alights);
    const std::int32_t finish = leg.boards < 0 ? Tolls::at_goal(journey.goal) : Tolls::at_stop(leg.boards);
    double height = gates[0].low;
    for (std::size_t gate = 0; gate + 1 < gates.size();) {
      const auto [bend, slope] = next_bend(gates, gate, height);
      const double stretch = std::sqrt(1 + slope * slope) - 1;
      const double run = gates[bend].at - gates[gate].at;
      height += slope * run;
      if (stretch * run < height_tolerance && share == 0) gate = bend;
      for (; gate < bend; ++gate) {
        const double taut = stretch * (gates[gate + 1].at - gates[gate].at);
        const double toll = std::lerp(taut, gates[gate + 1].extra - gates[gate].extra, share);
        const std::int32_t entry = gate == 0 ? start : leg.edges[gate - 1];
        const std::int32_t exit = gate == leg.edges.size() ? finish : leg.edges[gate];
        journey.cost += tolls.raise(gate == 0 ? leg.from.triangle : entry / 3, entry, exit, toll);
        climbs.extra += toll;
        if (is_forced(entry) && is_forced(exit) && !leg.edges.empty()) climbs.unavoidable += toll;
      }
    }
  }
  return climbs;
}

}  // namespace voxway
