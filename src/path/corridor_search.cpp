#include "path/corridor_search.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/sort_unique.hpp"

namespace voxway {

bool CorridorSearch::find(const PathQuery& query, const clearance::FloorPoint& from,
                          std::span<const clearance::FloorPoint> goals, const JourneyOptions& options,
                          Journey& journey) {
  const bool priced = options.mesh != nullptr && options.mesh->longest_arc() == 0;
  begin(query, goals, options, priced ? query.priced_landmarks() : query.landmarks());
  if (landmarks_ != nullptr && !aim(from)) return false;
  if (mesh_ != nullptr) {
    mark_near(from);
    for (const clearance::FloorPoint& goal : goals) mark_near(goal);
  }
  begin_leg(from.at, cell_at(from), 0, {-1, at_start});
  mesh_ == nullptr ? run<true>() : run<false>();
  if (landmarks_ == nullptr && !priced) query.count_work(steps_.size());
  if (best_.step < 0) return false;
  trace_back(from, journey);
  return true;
}

std::vector<std::int32_t> CorridorSearch::spread(const PathQuery& query, const clearance::FloorPoint& from,
                                                 std::span<const clearance::FloorPoint> goals,
                                                 const JourneyOptions& options) {
  // The result depends on the landmarks, so it must not depend on whether they happen to be there.
  query.build_landmarks();
  spreading_ = true;
  Journey none;
  find(query, from, goals, options, none);
  spreading_ = false;
  std::vector<std::int32_t> triangles;
  triangles.reserve(labels_.size() + steps_.size());
  for (const Label& label : labels_) triangles.push_back(label.cell);
  for (const Step& step : steps_) {
    if (step.edge >= 0) triangles.push_back(step.edge / 3);
  }
  sort_unique(triangles);
  return triangles;
}

void CorridorSearch::measure(const PathQuery& query, const AreaMesh* mesh, std::int32_t source,
                             std::span<float> costs) {
  begin(query, {}, {.rides = PathQuery::all_rides, .mesh = mesh}, nullptr);
  in_plan_ = true;
  costs_ = costs;
  costs[source] = 0;
  if (mesh != nullptr && source >= mesh->first_point()) {
    reach(source - mesh->first_point(), {0});
  } else {
    const Portal line = line_of(source);
    for (const std::int32_t site : {source, twin_of(source)})
      begin_leg((line.left + line.right) * 0.5, cell_behind(site), 0, {-1, at_start});
  }
  run<false>();
}

void CorridorSearch::flood(const AreaMesh& mesh, std::span<const clearance::FloorPoint> sources,
                           PathQuery::Rides rides) {
  begin(mesh.query(), {}, {.rides = rides, .mesh = &mesh}, nullptr);
  sources_.assign(sources.begin(), sources.end());
  last_in_cell_.assign(mesh.cells().cells().size(), -1);
  for (const clearance::FloorPoint& source : sources)
    begin_leg(source.at, cell_at(source), 0, {-1, at_start});
  run<false>();
  // So that `way_from` writes nothing, and any number of threads may call it.
  for (const Label& label : record_) {
    (void)extra_to(label.funnel.left);
    (void)extra_to(label.funnel.right);
  }
}

void CorridorSearch::begin(const PathQuery& query, std::span<const clearance::FloorPoint> goals,
                           const JourneyOptions& options, const Landmarks* landmarks) {
  query_ = &query;
  half_edges_ = query.clearance().half_edges().data();
  radius_ = query.radius();
  landmarks_ = landmarks;
  tolls_ = options.tolls;
  mesh_ = options.mesh;
  goals_ = goals;
  rides_ = options.rides;
  costs_ = {};
  best_ = {options.limit};
  tree_.clear();
  steps_.clear();
  labels_.clear();
  open_.clear();
  edge_count_ = 3 * query.clearance().triangle_count();
  const std::size_t portals = mesh_ == nullptr ? edge_count_ : mesh_->first_point();
  contested_.reset(portals);
  if (rivals_.size() < portals) rivals_.resize(portals);
  started_.reset(query.clearance().triangle_count());
  boarded_.reset(query.stops().size());
  alighted_.reset(query.stops().size());
  boardings_.resize(std::max(boardings_.size(), query.stops().size()));
  alightings_.resize(boardings_.size());
  in_plan_ = mesh_ == nullptr;
  last_in_cell_.clear();
  if (mesh_ == nullptr) return;
  last_relief_.clear();
  extras_.clear();
  record_.clear();
  near_end_.reset(mesh_->cells().cells().size());
  reached_.reset(mesh_->points().size());
  arrivals_.resize(std::max(arrivals_.size(), mesh_->points().size()));
  is_open_.resize(arrivals_.size());
}

/// Bounds the goals' distances from the landmarks. False if none is in the start's component.
bool CorridorSearch::aim(const clearance::FloorPoint& from) {
  ranks_.clear();
  aim_ = landmarks_->aim(query_->clearance(), from, goals_);
  for (const clearance::FloorPoint& goal : goals_) {
    if (landmarks_->components[goal.triangle] == landmarks_->components[from.triangle])
      ranks_.push_back(landmarks_->ranks[goal.triangle]);
  }
  return !ranks_.empty();
}

CorridorSearch::Label CorridorSearch::root_label(Vec2 at, std::int32_t cell, double cost, Step step) {
  const auto number = std::int32_t(steps_.size());
  steps_.push_back(step);
  const Vec2 root = 3 * cell < edge_count_ ? just_inside(centre_of(query_->clearance().corners_of(cell)), at)
                                           : just_inside(mesh_->cells().cells()[cell].centre, at);
  const Label label = {tree_.start(root, cost / weight_of(cell), number), number, cell};
  if (!in_plan_) note_step(cell);
  return label;
}

void CorridorSearch::begin_leg(Vec2 at, std::int32_t cell, double cost, Step step) {
  const double pace = mesh_ == nullptr ? query_->pace() : mesh_->pace();
  double rest = goals_.empty() ? 0 : infinity;
  for (const clearance::FloorPoint& goal : goals_) rest = std::min(rest, pace * distance(at, goal.at));
  if (step.edge == at_start) started_.mark(triangle_of(cell));
  labels_.push_back(root_label(at, cell, cost, step));
  open_.push({cost + (step.edge == at_start ? 0 : rest), std::int32_t(labels_.size() - 1)});
}

template <bool plain>
void CorridorSearch::run() {
  while (!open_.empty() && open_.top().estimate < best_.cost) {
    const Open open = open_.pop();
    if (!plain && open.label < 0) {
      leave_point(~open.label, open.estimate);
    } else if (!labels_[open.label].beaten) {
      expand<plain>(labels_[open.label], open.estimate);
    }
  }
}

void CorridorSearch::leave_point(std::uint32_t point, double estimate) {
  if (!is_open_[point]) return;
  is_open_[point] = false;
  const Arrival arrival = arrivals_[point];
  const SteinerPoint& at = mesh_->points()[point];
  // All that is in the cell by which it was reached has been reached as directly.
  for (const std::int32_t cell : std::span(at.cells).first(at.cells[0] == at.cells[1] ? 1 : 2)) {
    if (cell != arrival.cell || mesh_->has_lattice(triangle_of(cell)))
      expand<false>(root_label(at.location.at, cell, arrival.cost, {std::int32_t(point), at_start}),
                    estimate);
  }
}

template <bool plain>
bool CorridorSearch::is_worth_leaving(std::int32_t edge) const {
  if (!plain && mesh_ != nullptr && mesh_->is_border(edge)) return false;
  if (landmarks_ == nullptr || spreading_) return query_->fits(half_edges_[edge]);
  const Landmarks::Beyond beyond = landmarks_->beyond[edge];
  for (const std::uint32_t rank : ranks_) {
    if (beyond.has(rank)) return true;
  }
  return false;
}

/// What a label has paid once it leaves its triangle by `exit`.
float CorridorSearch::tolls_at(const Label& label, std::int32_t exit) const {
  return tolls_ == nullptr ? 0 : label.tolls + float(tolls_->of(label.cell, steps_[label.step].edge, exit));
}

template <bool plain>
CorridorSearch::Label CorridorSearch::enter(const Label& label, std::int32_t entry) {
  const bool is_edge = plain || entry < edge_count_;
  assert(!is_edge || query_->fits(half_edges_[entry]));
  const auto step = std::int32_t(steps_.size());
  steps_.push_back({label.step, entry});
  const Portal portal = is_edge ? Portal::of(half_edges_, entry, radius_) : mesh_->portal(entry).ends;
  const std::int32_t cell = is_edge ? entry / 3 : mesh_->portal(entry).cell;
  const Funnel funnel = tree_.pass(label.funnel, portal, step);
  if (!plain && !in_plan_) note_step(cell);
  if (!plain && !costs_.empty()) {
    const double cost = weight_of(cell) * tree_.cost_to(funnel, (portal.left + portal.right) * 0.5);
    costs_[entry] = std::min(costs_[entry], float(cost));
  }
  return {funnel, step, cell, tolls_at(label, entry)};
}

/// Opens a label for each way out of a cell with a border. None leads back over the line that it came by.
void CorridorSearch::leave_cell(const Label& label, double estimate) {
  const std::int32_t entry = steps_[label.step].edge;
  const Portal line = entry < 0 ? Portal() : line_of(entry);
  const double least = on_cut * distance(line.left, line.right);
  const auto leave_by = [&](std::int32_t site) {
    const Portal next = line_of(site);
    const auto ahead = [&](Vec2 at) { return cross(line.right - line.left, at - line.left); };
    if (entry < 0 || std::max(ahead(next.left), ahead(next.right)) > least)
      open<false>(enter<false>(label, site), estimate);
  };
  for (std::int32_t exit = 3 * label.cell; exit < std::min(3 * label.cell + 3, edge_count_); ++exit) {
    if (exit != entry && is_worth_leaving<false>(exit))
      open<false>(enter<false>(label, twin_of(exit)), estimate);
  }
  for (const std::uint32_t site : mesh_->exits_of(label.cell)) leave_by(std::int32_t(site));
}

/// Runs on through triangles that offer no choice, and opens a label for each way out of the first that does.
template <bool plain>
void CorridorSearch::expand(Label label, double estimate) {
  const auto beyond = [&](std::int32_t exit) { return enter<plain>(label, half_edges_[exit].twin); };
  while (true) {
    const bool of_note = arrive<plain>(label);
    if (!plain && mesh_ != nullptr && mesh_->has_border(triangle_of(label.cell)))
      return leave_cell(label, estimate);
    const std::int32_t entry = steps_[label.step].edge;
    if (entry < 0) {
      for (std::int32_t exit = 3 * label.cell; exit < 3 * label.cell + 3; ++exit) {
        if (is_worth_leaving<plain>(exit)) open<plain>(beyond(exit), estimate);
      }
      return;
    }
    const std::int32_t right = next_edge(entry);
    const std::int32_t left = previous_edge(entry);
    const bool right_open = is_worth_leaving<plain>(right);
    const bool left_open = is_worth_leaving<plain>(left);
    if (right_open == left_open || of_note || started_.has(label.cell)) {
      if (right_open) open<plain>(beyond(right), estimate);
      if (left_open) open<plain>(beyond(left), estimate);
      return;
    }
    const float paid = label.tolls;
    label = beyond(right_open ? right : left);
    if (label.tolls > paid && estimate_of(label) + label.tolls >= best_.cost) return;
  }
}

/// It need not be exact if it costs `to_beat` or more.
template <bool plain>
CorridorSearch::Arrival CorridorSearch::arrival_at(const Label& label, const clearance::FloorPoint& to,
                                                   std::int32_t end, double to_beat) const {
  if (!plain && mesh_ != nullptr) {
    if (cell_at(to) != label.cell) return {};
    return weighted_arrival(label, to, to_beat);
  }
  const std::int32_t bend = tree_.last_bend(label.funnel, to.at);
  return {tree_[bend].cost + distance(tree_[bend].at, to.at) + tolls_at(label, end), label.step, bend};
}

/// Reaches the goals, stops and Steiner points in a label's cell. True if it has a goal or a stop.
template <bool plain>
bool CorridorSearch::arrive(const Label& label) {
  const std::int32_t triangle = plain ? label.cell : triangle_of(label.cell);
  const bool on_lattice = !plain && mesh_ != nullptr && mesh_->has_lattice(triangle);
  bool any = false;
  for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
    const bool own = goals_[goal].triangle == triangle;
    if (!own && !on_lattice) continue;
    any = true;
    const Arrival arrival = own ? arrival_at<plain>(label, goals_[goal], Tolls::at_goal(goal), best_.cost)
                                : lattice_arrival(label, goals_[goal], best_.cost);
    if (arrival.cost < best_.cost && !spreading_) {
      best_ = arrival;
      best_goal_ = goal;
    }
  }
  if (!plain && mesh_ != nullptr) reach_points(label);
  if (!query_->has_stop(triangle)) return any;
  for (const std::uint32_t stop : query_->stops_in(triangle)) {
    const double to_beat = boarded_.has(stop) ? boardings_[stop].cost : infinity;
    const Arrival arrival =
        arrival_at<plain>(label, query_->stops()[stop].location, Tolls::at_stop(stop), to_beat);
    if (arrival.cost < to_beat) board(stop, arrival);
  }
  return true;
}

void CorridorSearch::board(std::uint32_t stop, const Arrival& arrival) {
  boarded_.mark(stop);
  boardings_[stop] = arrival;
  query_->for_each_ride(stop, rides_, [&](std::uint32_t to) {
    const double cost = arrival.cost + query_->ride_cost(stop, to);
    // One ride beats two that cost the same.
    if (!alighted_.mark(to) && cost >= alightings_[to].first - 1e-6) return;
    alightings_[to] = {cost, stop};
    const clearance::FloorPoint& location = query_->stops()[to].location;
    begin_leg(location.at, cell_at(location), cost, {-1, Tolls::at_stop(to)});
  });
}

template <bool plain>
void CorridorSearch::open(Label label, double least) {
  const std::int32_t edge = steps_[label.step].edge;
  const double estimate = std::max(
      least, plain || mesh_ == nullptr ? estimate_of(label) + label.tolls : weighted_estimate(label));
  if (estimate >= best_.cost) return;
  const std::int32_t portal = std::min(edge, plain ? half_edges_[edge].twin : twin_of(edge));
  if (!contested_.mark(portal)) {
    for (std::int32_t* link = &rivals_[portal]; *link >= 0;) {
      Label& rival = labels_[*link];
      if (beats<plain>(rival, label)) return;
      rival.beaten = beats<plain>(label, rival);
      if (rival.beaten) {
        *link = rival.next_rival;
      } else {
        link = &rival.next_rival;
      }
    }
    label.next_rival = rivals_[portal];
  }
  rivals_[portal] = std::int32_t(labels_.size());
  labels_.push_back(label);
  open_.push({estimate, rivals_[portal]});
}

/// Whether `a` is no dearer than `b` at both ends of their portal, and where `b` is cheapest.
template <bool plain>
bool CorridorSearch::beats(const Label& a, const Label& b) const {
  const bool same_way = a.cell == b.cell;
  const bool in_plan = plain || in_plan_;
  const double handicap = a.tolls - b.tolls;
  const auto cost = [&](std::int32_t node) { return tree_[node].cost + (in_plan ? 0 : extra_to(node)); };
  if (cost(same_way ? a.funnel.left : a.funnel.right) + handicap > cost(b.funnel.left) ||
      cost(same_way ? a.funnel.right : a.funnel.left) + handicap > cost(b.funnel.right)) {
    return false;
  }
  const Vec2 left = tree_[b.funnel.left].at;
  const Vec2 right = tree_[b.funnel.right].at;
  const Vec2 nearest = nearest_on_segment(tree_[b.funnel.apex].at, left, right);
  if (nearest == left || nearest == right) return true;
  return in_plan ? tree_.cost_to(a.funnel, nearest) + handicap <= tree_.cost_to(b.funnel, nearest)
                 : length_to(a, nearest) <= length_to(b, nearest);
}

/// The length in plan to a goal through a label's portal. One behind it is as far as its mirror image.
double CorridorSearch::cost_through(const Label& label, Vec2 goal) const {
  const Portal line = line_of(steps_[label.step].edge);
  const Vec2 forward = left_of(line.right - line.left);
  const double ahead = dot(forward, goal - line.left);
  return tree_.cost_to(label.funnel,
                       ahead >= 0 ? goal : goal - forward * (2 * ahead / dot(forward, forward)));
}

/// No more than the cost of any route to a goal through a label's portal, tolls aside.
double CorridorSearch::estimate_of(const Label& label) const {
  const std::int32_t edge = steps_[label.step].edge;
  const auto& left = tree_[label.funnel.left];
  const auto& right = tree_[label.funnel.right];
  const double reached = std::min(left.cost, right.cost) - (half_edges_[edge].width / 2 - radius_);
  if (goals_.empty()) return reached;
  double estimate = infinity;
  for (const clearance::FloorPoint& goal : goals_) {
    estimate =
        std::min(estimate, query_->pace() < 1
                               ? reached + query_->pace() * distance((left.at + right.at) * 0.5, goal.at)
                               : cost_through(label, goal.at));
  }
  if (landmarks_ == nullptr) return estimate;
  return std::max(estimate, reached + landmarks_->estimate(edge, aim_));
}

void CorridorSearch::trace_back(const clearance::FloorPoint& from, Journey& journey) const {
  journey.count = 0;
  journey.goal = best_goal_;
  journey.cost = best_.cost;
  Arrival arrival = best_;
  clearance::FloorPoint to = goals_[best_goal_];
  std::pair<std::int32_t, std::int32_t> ride = {-1, -1};
  std::int32_t last_point = -1;
  while (true) {
    Corridor& leg = journey.add_leg();
    leg.to = to;
    std::tie(leg.boards, leg.alights) = std::exchange(ride, {-1, -1});
    std::int32_t step = arrival.step;
    for (std::int32_t bend = arrival.bend; steps_[step].edge >= 0; step = steps_[step].parent) {
      for (; tree_[bend].tag >> 1 == step; bend = tree_[bend].parent) {
        leg.bends.push_back(2 * std::int32_t(leg.edges.size()) + (tree_[bend].tag & 1));
      }
      leg.edges.push_back(steps_[step].edge);
    }
    std::reverse(leg.edges.begin(), leg.edges.end());
    std::reverse(leg.bends.begin(), leg.bends.end());
    for (std::int32_t& bend : leg.bends)
      bend = 2 * (std::int32_t(leg.edges.size()) - 1 - bend / 2) + bend % 2;
    const std::int32_t point = steps_[step].parent;
    leg.from = point >= 0                      ? mesh_->points()[point].location
               : steps_[step].edge == at_start ? from
                                               : query_->stops()[~steps_[step].edge].location;
    if (mesh_ != nullptr) unfold_leg(journey, arrival, std::exchange(last_point, point));
    if (point >= 0) {
      to = journey.legs[journey.count - 1].from;
      arrival = arrivals_[point];
      continue;
    }
    if (steps_[step].edge == at_start) break;
    const std::int32_t alights = ~steps_[step].edge;
    ride = {alightings_[alights].second, alights};
    to = query_->stops()[ride.first].location;
    arrival = boardings_[ride.first];
  }
  std::reverse(journey.legs.begin(), journey.legs.begin() + std::ptrdiff_t(journey.count));
}

}  // namespace voxway
