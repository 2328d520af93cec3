// Each corner of the walls grows a spike, and the line is pulled taut round the spikes' tips. A spike ends on
// the medial axis at the latest, so no two cross and no passage closes.
//
// Invariant: each knot sees the next, since a change is made only if the navmesh allows it.
#include "route/margin.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::route {
namespace {

/// The cosine of the sharpest turn in a smooth route: just under 15 degrees.
constexpr double smooth_turn = 0.9675;
/// A corner is rounded on its inside, so a smooth route first goes this far round the navmesh's corners, and
/// at least that far round the true ones.
constexpr double smooth_margin = 0.02;
constexpr double least_smooth_radius = 0.05;
/// A line may cut this much off a spike.
constexpr double spike_tolerance = 0.001;

}  // namespace

bool Shaper::sees(const Position& from, const Position& to) const {
  const auto end = move_straight(*navmesh_, from, to.at);
  return end && (end->polygon == to.polygon || std::abs(end->height - to.height) <= navmesh_->gait().step);
}

/// The shrinking ball (Ma, Bae and Choi, "3D Medial Axis Point Approximation Using Nearest Neighbors and the
/// Normal Field", 2012). `way` is longer than 1 at a corner, so that both its sides move by the margin.
Position Shaper::out_from(const Position& wall, Vec2 way, double margin) {
  constexpr int most_rounds = 8;
  const Vec2 normal = unit(way);
  double radius = margin * norm(way);
  if (const auto end = raycast(*navmesh_, wall, wall.at + normal * (2 * radius)); end.wall >= 0)
    radius = distance(wall.at, end.at) / 2;
  for (int round = 0;; ++round) {
    const auto centre = move_straight(*navmesh_, wall, wall.at + normal * radius);
    if (!centre) return wall;
    const auto other = walls_.nearest(*navmesh_, *centre, std::min(radius, margin) - spike_tolerance);
    if (!other || radius < spike_tolerance || round == most_rounds) return *centre;
    const Vec2 chord = *other - wall.at;
    radius = std::clamp(dot(chord, chord) / (2 * dot(chord, normal)), 0.0, radius);
  }
}

/// At the start of a wall, if that juts out.
std::optional<Shaper::Spike>& Shaper::spike_at(navmesh::WallFinder::Wall wall) {
  std::optional<Spike>& known = spikes_[wall.side];
  if (!seen_.mark(wall.side)) return known;
  known.reset();
  const auto [corner, next] = navmesh_->ends_of(wall.polygon, wall.side);
  const auto before = navmesh::WallFinder::before(*navmesh_, wall);
  const Vec2 in = unit(corner - navmesh_->ends_of(before.polygon, before.side)[0]);
  const Vec2 out = unit(next - corner);
  if (cross(in, out) < 0) {
    const Vec2 way = left_of(in + out) * (1 / std::max(1 + dot(in, out), 1.0));
    known = {corner, out_from(navmesh_->nearest_in(wall.polygon, corner), way, margin_)};
  }
  return known;
}

/// An end that lacks the margin leaves its wall at once, unless the whole way is short.
void Shaper::step_out() {
  const Position from = knots_.front().position;
  const Position to = knots_.back().position;
  if (distance(from.point(), to.point()) <= 6 * margin_) return;
  for (const bool first : {true, false}) {
    const Position& end = first ? from : to;
    const auto wall = walls_.nearest(*navmesh_, end, margin_ - spike_tolerance);
    if (!wall || *wall == end.at) continue;
    const Vec2 away = unit(end.at - *wall);
    const auto foot = move_straight(*navmesh_, end, *wall + away * (inside_depth / 2));
    const Position out = out_from(foot.value_or(end), away, margin_);
    if (dot(out.at - end.at, away) > spike_tolerance && sees(end, out) &&
        sees(out, knots_[first ? 1 : knots_.size() - 2].position))
      knots_.insert(first ? knots_.begin() + 1 : knots_.end() - 1, {out});
  }
}

/// Takes the straight after a knot round the spike that it cuts most from, if it can.
bool Shaper::go_round_spikes(std::size_t knot) {
  const Position from = knots_[knot].position;
  const Position to = knots_[knot + 1].position;
  if (distance(from.at, to.at) < spike_tolerance) return false;
  const Line line = Line::through(from.at, to.at, distance(from.at, to.at));
  cut_.clear();
  near_ = walls_.near(*navmesh_, from, to.at, 1.5 * margin_);  // A copy, since spike_at looks for walls too.
  for (const navmesh::WallFinder::Wall wall : near_) {
    auto& spike = spike_at(wall);
    if (!spike || spike->tries_left == 0) continue;
    const double base = line.distance(spike->corner);
    const double tip = line.distance(spike->tip.at);
    // A knot that still stands at the corner is on the spike, whichever side rounding puts it.
    if (std::abs(tip) < spike_tolerance || base * (tip > 0 ? 1 : -1) > 2 * inside_depth) continue;
    const double along = line.along(spike->corner + (spike->tip.at - spike->corner) * (base / (base - tip)));
    if (along <= line.along(from.at) - width_slack || along >= line.along(to.at) + width_slack) continue;
    const auto is_less_cut = [&](const auto& entry) { return entry.first < std::abs(tip); };
    cut_.emplace(std::find_if(cut_.begin(), cut_.end(), is_less_cut), std::abs(tip), &*spike);
  }
  for (const auto& entry : cut_) {
    Spike& spike = *entry.second;
    const auto is_tip = [&](const Knot& one) { return one.position.at == spike.tip.at; };
    if (std::any_of(knots_.begin(), knots_.end(), is_tip)) continue;
    // The tip takes the place of a knot at its corner.
    const std::size_t first = knot + (knots_[knot].corner == spike.corner ? 0 : 1);
    const std::size_t end = knot + (knots_[knot + 1].corner == spike.corner ? 2 : 1);
    if (!sees(knots_[first - 1].position, spike.tip) || !sees(spike.tip, knots_[end].position)) continue;
    knots_.insert(knots_.erase(knots_.begin() + std::ptrdiff_t(first), knots_.begin() + std::ptrdiff_t(end)),
                  {spike.tip, spike.corner});
    --spike.tries_left;
    return true;
  }
  return false;
}

/// Takes out each knot at which the line no longer turns round its corner.
bool Shaper::drop_slack() {
  const std::size_t count = knots_.size();
  for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
    if (!knots_[i].corner) continue;
    const Position& before = knots_[i - 1].position;
    const Position& after = knots_[i + 1].position;
    const Vec2 at = knots_[i].position.at;
    const Vec2 spike = at - *knots_[i].corner;
    const bool at_corner = norm(spike) < spike_tolerance;
    const bool wraps = !at_corner && cross(spike, before.at - at) * cross(spike, after.at - at) < 0 &&
                       dot(spike, unit(before.at - at) + unit(after.at - at)) < 0;
    if (wraps || !sees(before, after)) continue;
    knots_.erase(knots_.begin() + std::ptrdiff_t(i));
    i = i > 1 ? i - 2 : 0;
  }
  return knots_.size() != count;
}

/// Corner cutting (Chaikin, "An Algorithm for High-Speed Curve Generation", 1974). Each cut halves a turn.
void Shaper::round_corners() {
  constexpr int most_rounds = 6;
  constexpr double longest_cut = 0.15;
  constexpr double shortest_cut = 1e-4;
  for (int round = 0; round < most_rounds; ++round) {
    rounded_.assign(1, knots_[0]);
    for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
      const Position& corner = knots_[i].position;
      const Vec2 in = corner.at - knots_[i - 1].position.at;
      const Vec2 out = knots_[i + 1].position.at - corner.at;
      rounded_.push_back(knots_[i]);
      if (dot(unit(in), unit(out)) >= smooth_turn) continue;
      for (double cut = std::min({0.3 * norm(in), 0.3 * norm(out), longest_cut}); cut > shortest_cut;) {
        const auto before = move_straight(*navmesh_, corner, corner.at - unit(in) * cut);
        const auto after = move_straight(*navmesh_, corner, corner.at + unit(out) * cut);
        cut /= 2;
        if (!before || !after || !sees(*before, *after)) continue;
        rounded_.back() = {*before};
        rounded_.push_back({*after});
        break;
      }
    }
    rounded_.push_back(knots_.back());
    if (rounded_.size() == knots_.size()) return;
    knots_.swap(rounded_);
  }
}

/// Finds the portals that the knots' line passes.
bool Shaper::trace(const Graph& graph, Leg& leg) const {
  leg.portals.clear();
  leg.waypoints.clear();
  navmesh::RayEnd end = {leg.from.at, leg.from.polygon};
  for (const Knot& knot : std::span(knots_).subspan(1)) {
    end = raycast(*navmesh_, end.polygon, end.at, knot.position.at,
                  [&](std::int32_t side) { leg.portals.push_back(graph.portal_of(side)); });
    if (distance(end.at, knot.position.at) > inside_depth) return false;
    leg.waypoints.push_back({knot.position.at, std::int32_t(leg.portals.size())});
  }
  return true;
}

void Shaper::shape(const Graph& graph, Leg& leg, double margin, bool smooth) {
  constexpr int most_passes = 12;
  navmesh_ = &graph.navmesh();
  const double rounding = std::max(smooth_margin, least_smooth_radius - navmesh_->gait().radius);
  margin_ = smooth ? std::max(margin, rounding) : margin;
  seen_.reset(navmesh_->sides().size());
  spikes_.resize(std::max(spikes_.size(), navmesh_->sides().size()));
  knots_.assign(1, {leg.from});
  for (const auto [at, passed] : std::span(leg.waypoints).first(leg.waypoints.size() - 1)) {
    const std::int32_t polygon = leg.polygon_after(graph, passed);
    // A way that bends for a price keeps that bend.
    const bool priced = leg.portals[passed] >= graph.nodes()[polygon].first_border ||
                        (graph.is_priced() && !walls_.nearest(*navmesh_, {at, 0, polygon}, weld_tolerance));
    knots_.push_back({navmesh_->position(polygon, navmesh_->just_inside(polygon, at)),
                      priced ? std::nullopt : std::optional(at)});
  }
  knots_.push_back({leg.to});
  if (margin > 0) step_out();
  for (int pass = 0; pass < most_passes; ++pass) {
    bool moved = false;
    for (std::size_t i = 0; i + 1 < knots_.size(); ++i) {
      while (go_round_spikes(i)) moved = true;
    }
    if (!drop_slack() && !moved) break;
  }
  if (smooth) round_corners();
  shaped_ = leg;
  if (trace(graph, shaped_)) leg = shaped_;
}

}  // namespace voxway::route
