#include "clearance/beams.hpp"

#include <algorithm>
#include <numeric>

#include "base/sort_by_key.hpp"
#include "clearance/widths.hpp"

namespace voxway::clearance {
namespace {

constexpr double grain = 1.0 / 16;

Line ray(Vec2 from, Vec2 way) { return Line::through(from, from + way, norm(way)); }

}  // namespace

Beams::Beams(const ClearanceMesh& clearance) : clearance_(clearance) {
  while (!trace_all()) longest_ = longest_ > 2 ? longest_ / 2 : 0;
  index_beams();
  steps_ = std::vector<Step>();
  ends_ = std::vector<End>();
}

/// False as soon as there are too many. In a round hall of many sides each beam crosses most triangles, and
/// through a row of doors it splits at each room.
bool Beams::trace_all() {
  constexpr std::size_t most_per_triangle = 100;
  beams_.clear();
  steps_.clear();
  ends_.clear();
  visit_count_ = pass_count_ = 0;
  const auto edges = clearance_.half_edges();
  // Runs of edges are taken from all over the mesh, so that the first round tells of the whole.
  constexpr std::int32_t run = 64;
  constexpr std::int32_t rounds = 8;
  for (std::int32_t round = 0; round < rounds && longest_ > 0; ++round) {
    const std::size_t most =
        most_per_triangle * (std::size_t(clearance_.triangle_count()) / rounds * (round + 1) + 500);
    for (std::int32_t edge = round * run; edge < std::int32_t(edges.size());
         edge += edge % run + 1 < run ? 1 : 1 + run * (rounds - 1)) {
      if (edges[edge].twin >= 0) continue;
      const auto [from, to] = clearance_.ends_of(edge);
      const Vec2 wall = unit(to - from);
      trace({from, wall, ray(from, left_of(wall)), ray(to, left_of(wall))}, edge);
      trace_from_corner(edge);
      if (std::max(visit_count_, pass_count_) > most) return false;
    }
    if (round == 0) beams_.reserve(beams_.size() * (rounds + 2));
  }
  return true;
}

void Beams::index_beams() {
  first_visit_.resize(clearance_.triangle_count() + 1);
  for (const Step& step : steps_) first_visit_[step.triangle] += step.beams;
  std::partial_sum(first_visit_.begin(), first_visit_.end(), first_visit_.begin());
  sort_by_key(ends_, std::size_t(longest_ / grain) + 1, [](const End& end) { return end.visit.shortest; });
  visits_.resize(visit_count_);
  for (auto end = ends_.rbegin(); end != ends_.rend(); ++end) {
    for (std::int32_t step = end->step; step >= 0; step = steps_[step].before)
      visits_[--first_visit_[steps_[step].triangle]] = end->visit;
  }
}

/// Calls `go_on()` with a triangle added to the way of the beams that are being traced.
template <class GoOn>
void Beams::pass(std::int32_t triangle, GoOn go_on) {
  const std::size_t known = beams_.size();
  ++pass_count_;
  steps_.push_back({triangle, last_step_});
  last_step_ = std::int32_t(steps_.size()) - 1;
  go_on();
  Step& step = steps_[last_step_];
  visit_count_ += step.beams = std::uint32_t(beams_.size() - known);
  last_step_ = step.before;
  if (step.beams == 0) steps_.pop_back();
}

/// Of the corner where a wall starts. Its lines are at a right angle or more to both its walls.
void Beams::trace_from_corner(std::int32_t wall) {
  const auto edges = clearance_.half_edges();
  const Vec2 corner = edges[wall].from;
  const std::array ends = {edges[next_edge(wall)].from, edges[clearance_.wall_to(wall)].from};
  for (std::int32_t spoke = wall; spoke >= 0; spoke = edges[previous_edge(spoke)].twin) {
    auto [right, left] = clearance_.ends_of(next_edge(spoke));
    for (const Vec2 end : ends) {
      const double at_right = dot(right - corner, end - corner);
      const double at_left = dot(left - corner, end - corner);
      if (at_right > 0 && at_left > 0) left = right;
      if ((at_right > 0) == (at_left > 0)) continue;
      (at_right > 0 ? right : left) = right + (left - right) * (at_right / (at_right - at_left));
    }
    if (distance(left, right) <= on_cut) continue;
    const Beam beam = {corner, {}, ray(corner, left - corner), ray(corner, right - corner)};
    pass(spoke / 3, [&] { leave(beam, next_edge(spoke)); });
  }
}

/// Into the triangle of an edge, through that edge.
void Beams::trace(const Beam& beam, std::int32_t entry) {
  const Vec2 apex = clearance_.half_edges()[previous_edge(entry)].from;
  pass(entry / 3, [&] {
    if (beam.left.distance(apex) > -on_cut) return leave(beam, next_edge(entry));
    if (beam.right.distance(apex) < on_cut) return leave(beam, previous_edge(entry));
    const Line split = ray(apex, beam.wall == Vec2{} ? apex - beam.origin : left_of(beam.wall));
    leave({beam.origin, beam.wall, beam.left, split}, previous_edge(entry));
    leave({beam.origin, beam.wall, split, beam.right}, next_edge(entry));
  });
}

void Beams::leave(const Beam& beam, std::int32_t exit) {
  const auto [from, to] = clearance_.ends_of(exit);
  const HalfEdge& edge = clearance_.half_edges()[exit];
  if (edge.twin >= 0) {
    const Vec2 way = from - beam.foot_of(from);
    if (dot(way, way) < (longest_ + edge.width) * (longest_ + edge.width)) trace(beam, edge.twin);
    return;
  }
  // Where its two sides end.
  const auto end_of = [&](const Line& side, Vec2 near, Vec2 far) {
    const double rise = side.distance(near) - side.distance(far);
    return rise == 0 ? near : near + (far - near) * std::clamp(side.distance(near) / rise, 0.0, 1.0);
  };
  const Vec2 left = end_of(beam.left, to, from);
  const Vec2 right = end_of(beam.right, from, to);
  const double shortest = std::sqrt(squared_distance(beam.foot_of(left), beam.foot_of(right), left, right));
  if (shortest > longest_) return;
  ends_.push_back({{std::uint32_t(beams_.size()), std::uint32_t(shortest / grain)}, last_step_});
  beams_.emplace_back(beam).target = Line::through(from, to, distance(from, to));
}

double Beams::width_at(std::int32_t triangle, Vec2 at, double least) const {
  for (std::uint32_t i = first_visit_[triangle];
       i < first_visit_[triangle + 1] && visits_[i].shortest * grain < least; ++i) {
    const Beam& beam = beams_[visits_[i].beam];
    if (std::max(beam.left.distance(at), -beam.right.distance(at)) > 2 * on_cut) continue;
    const Vec2 foot = beam.foot_of(at);
    const double nearer = beam.target.distance(foot) - beam.target.distance(at);
    if (nearer > on_cut) least = std::min(least, distance(foot, at) * beam.target.distance(foot) / nearer);
  }
  return least > longest_ ? clearance::width_at(clearance_, triangle, at, least) : least;
}

}  // namespace voxway::clearance
