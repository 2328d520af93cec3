// One frame of 10,000 followers, each on a route of its own, beside a plain walk from the start of each
// route.
#include <cmath>
#include <random>
#include <vector>

#include "geometry/vector.hpp"
#include "harness.hpp"
#include "voxway/follower.hpp"

namespace {

using namespace voxway;

constexpr int follower_count = 10'000;
constexpr int frames = 60;
constexpr double stride = 1.3 / 60;

// About 60 m in 60 segments, as a smoothed route through an office is.
Route wandering_route(std::mt19937& random) {
  std::uniform_real_distribution<double> unit(0, 1);
  Route route{.status = Status::found, .points = {{}}};
  double bearing = 0;
  for (int i = 0; i < 60; ++i) {
    bearing += unit(random) - 0.5;
    route.points.push_back(route.points.back() +
                           Point{std::cos(bearing), 0, std::sin(bearing)} * (2 * unit(random)));
  }
  return route;
}

Point walk(const Route& route, double along) {
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const Point move = route.points[i] - route.points[i - 1];
    const double length = norm(move);
    if (along < length) return route.points[i - 1] + move * (along / length);
    along -= length;
  }
  return route.points.back();
}

}  // namespace

int main() {
  std::mt19937 random(1);
  std::vector<Route> routes;
  std::vector<Follower> followers;
  for (int i = 0; i < follower_count; ++i) {
    routes.push_back(wandering_route(random));
    followers.emplace_back(routes.back()).advance(i % 50);
  }
  std::vector<double> ours;
  std::vector<double> plain;
  for (int frame = 0; frame < frames; ++frame) {
    ours.push_back(1e3 * bench::seconds([&] {
                     for (Follower& follower : followers) bench::keep(follower.advance(stride));
                   }));
    plain.push_back(1e3 * bench::seconds([&] {
                      for (int i = 0; i < follower_count; ++i)
                        bench::keep(walk(routes[i], followers[i].distance()));
                    }));
  }
  bench::print({.suite = "Followers",
                .name = "one frame of 10,000",
                .unit = "ms",
                .ours = bench::mean(ours),
                .peer = bench::mean(plain),
                .peer_name = "plain walk along the points",
                .p50 = bench::percentile(ours, 50),
                .p99 = bench::percentile(ours, 99),
                .peer_p50 = bench::percentile(plain, 50),
                .peer_p99 = bench::percentile(plain, 99),
                .peak_mb = bench::resident_mb(),
                .note = "The plain walk gives no heading."});
}
