// Dynamic programming over cross-sections, as in the alignment of roads (Trietsch, "A Family of Methods for
// Preliminary Highway Alignment", 1987). At stations along the route, the floor is sampled from wall to wall,
// and the shortest chain of one sample from each station is found.
//
// Invariant: the route is one of the chains, and is measured as they are, so a saving is not an error of
// sampling that only one side has.
#include "path/cross_sections.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "clearance/surface_walk.hpp"

namespace voxway {
namespace {

/// Samples across, for the distance from one station to the next. Headings are then 14 degrees apart or less.
constexpr int samples_to_a_station = 4;
/// From one station to the next: a heading of 56 degrees to the route's.
constexpr int most_shift = 6;
constexpr int most_aside = 96;

struct Station {
  Point at;
  double along = 0;  // Metres along the route, in plan.
  Vec2 left = {};
  bool pinned_left = false;  // The route bends round a corner on that side.
  bool pinned_right = false;
  int low = 0;  // The offsets of its samples, to the left.
  int high = 0;
  int zero = 0;  // The number of the sample on the route.
};

class Trellis {
 public:
  void search(const PathQuery& query, std::span<const Point> line, double worth, Detour& detour) {
    query_ = &query;
    double flat = 0;
    for (std::size_t i = 1; i < line.size(); ++i) flat += distance(plan(line[i - 1]), plan(line[i]));
    const double longest = scene::length_of(line) - worth;
    if (longest <= flat || flat < least_contact) return;
    // The route has a point wherever the slope changes, so their number tells how fine the relief is.
    const int steps = std::clamp(int(line.size() / 2), 16, 96);
    spacing_ = flat / steps / samples_to_a_station;
    place_stations(line, flat, steps, detour);
    xs_.clear();
    ys_.clear();
    zs_.clear();
    costs_.clear();
    sample(stations_[0], 0, 0);
    costs_[0] = 0;
    float own = 0;
    for (std::size_t i = 1; i < stations_.size(); ++i) {
      Station& before = stations_[i - 1];
      Station& station = stations_[i];
      // No chain leaves the ellipse round the ends that is as long as `longest`.
      const double off_middle = (2 * station.along - flat) / longest;
      const double reach = std::sqrt((longest * longest - flat * flat) * (1 - off_middle * off_middle)) / 2;
      const int most = i + 1 < stations_.size() ? std::min(int(reach / spacing_), most_aside) : 0;
      sample(station, std::min(most, most_shift - before.low), std::min(most, most_shift + before.high));
      relax(before, station);
      own += length(before.zero, station.zero);
      drop_hopeless(station, flat - station.along, longest);
    }
    detour.saving += own - costs_.back();
    trace_back(detour.via);
  }

 private:
  /// They are evenly spaced, but the nearest to a bend moves onto it.
  void place_stations(std::span<const Point> line, double flat, int steps, Detour& detour) {
    stations_.assign(1, {line[0]});
    const double step = flat / steps;
    double walked = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const double run = distance(plan(line[i - 1]), plan(line[i]));
      const double end = walked + run;
      for (double next; next = double(stations_.size()) * step, next < end && int(stations_.size()) < steps;)
        stations_.push_back(
            {line[i - 1] + (line[i] - line[i - 1]) * std::max((next - walked) / run, 0.0), next});
      walked = end;
      if (i + 1 == line.size()) break;
      const Vec2 in = plan(line[i] - line[i - 1]);
      const Vec2 out = plan(line[i + 1] - line[i]);
      const double turn = cross(in, out);
      if (std::abs(turn) <= 1e-4 * run * norm(out)) continue;
      const auto nearest = std::size_t(std::clamp(int(std::lround(end / step)), 1, steps - 1));
      if (nearest == stations_.size()) stations_.emplace_back();
      Station& station = stations_[nearest];
      station.at = line[i];
      station.along = end;
      (turn > 0 ? station.pinned_left : station.pinned_right) = true;
    }
    stations_.push_back({line.back(), flat});
    for (std::size_t i = 1; i + 1 < stations_.size(); ++i) {
      const Vec2 ahead = plan(stations_[i + 1].at - stations_[i - 1].at);
      if (ahead != Vec2{}) stations_[i].left = left_of(unit(ahead));
    }
    detour.unseen += unseen_relief(line);
  }

  /// Between two stations, a route that goes up and down is longer than one that only goes up, or down.
  [[nodiscard]] double unseen_relief(std::span<const Point> line) const {
    double unseen = 0;
    double walked = 0;
    std::size_t next = 1;
    for (std::size_t i = 1; i < stations_.size(); ++i) {
      const Station& from = stations_[i - 1];
      const Station& to = stations_[i];
      double height = from.at.y;
      double climbed = 0;
      for (; next < line.size(); ++next) {
        const double end = walked + distance(plan(line[next - 1]), plan(line[next]));
        if (end > to.along) break;
        climbed += std::abs(line[next].y - height);
        height = line[next].y;
        walked = end;
      }
      climbed += std::abs(to.at.y - height);
      const double run = to.along - from.along;
      const double rise = to.at.y - from.at.y;
      unseen += std::sqrt(run * run + climbed * climbed) - std::sqrt(run * run + rise * rise);
    }
    return unseen;
  }

  /// At most this many samples on each side.
  void sample(Station& station, int right, int left) {
    const clearance::ClearanceMesh& clearance = query_->clearance();
    const auto origin =
        right + left > 0 ? find_location(clearance, station.at, clearance.profile().step + surface_tolerance)
                         : std::nullopt;
    const auto add = [&](Vec2 at, double height) {
      xs_.push_back(float(at.x - stations_[0].at.x));
      ys_.push_back(float(height - stations_[0].at.y));
      zs_.push_back(float(at.z - stations_[0].at.z));
    };
    const auto add_side = [&](Vec2 way, int most) {
      const Vec2 end = origin->at + way * (most * spacing_ + query_->radius());
      const double room =
          walk(clearance, origin->triangle, origin->at, end).share * distance(origin->at, end) -
          query_->radius();
      const int count = int(room / spacing_ + on_cut);
      int taken = 0;
      if (count <= 0) return taken;
      try_walk_facets(clearance, origin->ref, origin->at, origin->at + way * (count * spacing_),
                      [&](const clearance::FacetRef& on, double, double leave) {
                        for (; taken + 1 <= leave * count; ++taken) {
                          const Vec2 at = origin->at + way * ((taken + 1) * spacing_);
                          add(at, on.facet->plane.at(at));
                        }
                      });
      return taken;
    };
    const bool is_open = origin && station.left != Vec2{};
    station.low = is_open && !station.pinned_right ? -add_side(station.left * -1, right) : 0;
    for (std::vector<float>* values : {&xs_, &ys_, &zs_})
      std::reverse(values->end() + station.low, values->end());
    station.zero = int(xs_.size());
    add(plan(station.at), origin ? origin->height() : station.at.y);
    station.high = is_open && !station.pinned_left ? add_side(station.left, left) : 0;
    costs_.resize(xs_.size(), float(infinity));
  }

  /// Narrows a station to the samples from which the end may be reached within `longest` in all.
  void drop_hopeless(Station& station, double rest, double longest) const {
    const auto is_hopeless = [&](int offset) {
      return costs_[station.zero + offset] + norm(Vec2{rest, offset * spacing_}) > longest;
    };
    while (station.low < 0 && is_hopeless(station.low)) ++station.low;
    while (station.high > 0 && is_hopeless(station.high)) --station.high;
  }

  [[nodiscard]] float length(int a, int b) const {
    const float x = xs_[a] - xs_[b];
    const float y = ys_[a] - ys_[b];
    const float z = zs_[a] - zs_[b];
    return std::sqrt(x * x + y * y + z * z);
  }

  void relax(const Station& from, const Station& to) {
    for (int shift = -most_shift; shift <= most_shift; ++shift) {
      const int back = from.zero - shift - to.zero;
      const int last = to.zero + std::min(to.high, from.high + shift);
      for (int i = to.zero + std::max(to.low, from.low + shift); i <= last; ++i)
        costs_[i] = std::min(costs_[i], costs_[i + back] + length(i + back, i));
    }
  }

  void trace_back(std::vector<clearance::FloorPoint>& via) {
    offsets_.assign(stations_.size(), 0);
    for (std::size_t i = stations_.size() - 1; i > 1; --i) {
      const Station& from = stations_[i - 1];
      const int here = stations_[i].zero + offsets_[i];
      float least = float(infinity);
      const int last = std::min(from.high, offsets_[i] + most_shift);
      for (int offset = std::max(from.low, offsets_[i] - most_shift); offset <= last; ++offset) {
        const float cost = costs_[from.zero + offset] + length(from.zero + offset, here);
        if (cost >= least) continue;
        least = cost;
        offsets_[i - 1] = offset;
      }
    }
    add_bends(0, stations_.size() - 1, via);
  }

  [[nodiscard]] Point chosen(std::size_t station) const {
    const int i = stations_[station].zero + offsets_[station];
    return stations_[0].at + Point{xs_[i], ys_[i], zs_[i]};
  }

  /// The simplification of Douglas and Peucker (1973), which takes out the zigzag from sample to sample.
  void add_bends(std::size_t first, std::size_t last, std::vector<clearance::FloorPoint>& via) const {
    std::size_t furthest = first;
    double most = 0.75 * 0.75 * spacing_ * spacing_;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double off = squared_distance(plan(chosen(i)), plan(chosen(first)), plan(chosen(last)));
      if (off <= most) continue;
      most = off;
      furthest = i;
    }
    if (furthest == first) return;
    add_bends(first, furthest, via);
    const clearance::ClearanceMesh& clearance = query_->clearance();
    const auto at = find_location(clearance, chosen(furthest), clearance.profile().step + surface_tolerance);
    if (at && nearest_wall(clearance, at->triangle, at->at, at->at, query_->radius()).edge < 0)
      via.push_back(*at);
    add_bends(furthest, last, via);
  }

  const PathQuery* query_ = nullptr;
  double spacing_ = 0;  // Of the samples.
  std::vector<Station> stations_;
  std::vector<float> xs_;  // From the first station.
  std::vector<float> ys_;
  std::vector<float> zs_;
  std::vector<float> costs_;
  std::vector<int> offsets_;
};

}  // namespace

Detour find_detour(const PathQuery& query, const Route& route, double worth) {
  thread_local Trellis trellis;
  Detour detour;
  std::size_t first = 0;
  for (std::size_t leg = 0; leg <= route.links.size(); ++leg) {
    const std::size_t end = leg < route.links.size() ? route.links[leg].index + 1 : route.points.size();
    trellis.search(query, std::span(route.points).subspan(first, end - first), worth, detour);
    first = end;
  }
  return detour;
}

}  // namespace voxway
