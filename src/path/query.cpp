#include "path/query.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "path/snap.hpp"

namespace voxway {

Network::Network(std::shared_ptr<const Ground> ground, const Source& source, std::vector<Link> links,
                 double radius)
    : ground_(std::move(ground)),
      links_(std::move(links)),
      radius_(radius),
      least_width_(float(2 * radius - width_slack)),
      first_stop_{0} {
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    for (std::uint32_t order = 0; order < links_[link].stops.size(); ++order) {
      if (const auto spot = snap(*ground_, source, links_[link].stops[order], radius, stop_reach)) {
        stops_.push_back({*spot, link, order});
      }
    }
    first_stop_.push_back(std::uint32_t(stops_.size()));
  }
  if (stops_.empty()) return;
  has_stop_.resize(ground_->triangle_count());
  for (std::uint32_t from = 0; from < stops_.size(); ++from) {
    has_stop_[stops_[from].spot.triangle] = true;
    stops_by_triangle_.push_back(from);
    for_each_ride(from, all_rides, [&](std::uint32_t to) {
      const double covered = distance(stops_[from].spot.at, stops_[to].spot.at);
      if (ride_cost(from, to) < pace_ * covered) pace_ = ride_cost(from, to) / covered;
    });
  }
  std::sort(stops_by_triangle_.begin(), stops_by_triangle_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(stops_[a].spot.triangle, a) < std::pair(stops_[b].spot.triangle, b);
  });
}

std::span<const std::uint32_t> Network::stops_in(std::int32_t triangle) const {
  if (!has_stop(triangle)) return {};
  const std::uint32_t* const end = stops_by_triangle_.data() + stops_by_triangle_.size();
  const auto* first = std::partition_point(stops_by_triangle_.data(), end,
                                           [&](auto i) { return stops_[i].spot.triangle < triangle; });
  return {first,
          std::partition_point(first, end, [&](auto i) { return stops_[i].spot.triangle == triangle; })};
}

double Network::ride_cost(std::uint32_t from, std::uint32_t to) const {
  const Link& link = link_of(from);
  return link.cost ? *link.cost : distance(link.stops[stops_[from].order], link.stops[stops_[to].order]);
}

void Network::build_guide() const {
  (void)guide_.get([&] { return Guide(*this); });
}

void Network::count_work(std::size_t portals_passed) const {
  const std::size_t price = Guide::landmark_count * std::size_t(ground_->triangle_count());
  const std::size_t before = work_.fetch_add(portals_passed, std::memory_order_relaxed);
  if (before < price && before + portals_passed >= price) build_guide();
}

}  // namespace voxway
