#include "path/query.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "clearance/surface_walk.hpp"
#include "path/area_mesh.hpp"
#include "path/funnel_tree.hpp"
#include "path/snap.hpp"

namespace voxway {

namespace {

void add_contours(const clearance::ClearanceMesh& clearance, scene::Area& area) {
  clearance.facets_near(area.box, [&](const clearance::FacetRef& ref) {
    const Plane& floor = ref.facet->plane;
    const Vec2 rise = floor.gradient - area.top.gradient;
    if (rise == Vec2{}) return;
    // A way along a contour has to be on its cheaper side, however roughly a route follows the floor.
    const double inward = (area.cost < 1 ? 2 : -2) * surface_tolerance;
    for (const double depth : {inward, area.depth - inward}) {
      const Line line = {unit(rise), (area.top.base - depth - floor.base) / norm(rise)};
      const Interval chord = chord_of(ref.tile->corners_of(*ref.facet), line);
      if (chord.empty()) continue;
      const Interval shares = shares_inside(area.outline, line.at(chord.low), line.at(chord.high));
      const auto at = [&](double share) { return line.at(std::lerp(chord.low, chord.high, share)); };
      if (!shares.empty()) area.contours.push_back({at(shares.low), at(shares.high)});
    }
  });
}

/// The priced areas, and one for each facet that lies on a priced object.
std::vector<scene::Area> priced_areas(const clearance::ClearanceMesh& clearance, const Prices& prices) {
  constexpr std::uint32_t of_objects = scene::Area::alone - 1;
  std::vector<scene::Area> areas = prices.areas;
  for (scene::Area& area : areas) add_contours(clearance, area);
  if (prices.objects.empty()) return areas;
  const auto cost_of = [&](const clearance::Facet& facet) {
    return facet.object < prices.objects.size() ? prices.objects[facet.object] : 1;
  };
  // A route passes over the nosings of stairs, up to a step above the treads.
  const Interval heights = {0, clearance.profile().step};
  for (const auto& tile : clearance.tiles()) {
    for (const clearance::Facet& facet : tile->facets) {
      const auto corners = tile->corners_of(facet);
      if (cost_of(facet) == 1 || area_of(corners) < least_stretch) continue;
      scene::Area area = scene::Area::on_floor(corners, facet.plane, heights, cost_of(facet), of_objects);
      area.borders.clear();
      for (std::size_t side = 0; side < corners.size(); ++side) {
        const std::int32_t next = tile->neighbours[facet.first_side + side];
        const clearance::Facet* beyond = next >= 0 ? &tile->facets[next] : nullptr;
        if (next == clearance::Tile::seam) {
          const Vec2 along = corners[(side + 1) % corners.size()] - corners[side];
          const Vec2 at = corners[side] + along * 0.5 - left_of(unit(along)) * plan_tolerance;
          if (const auto ref = clearance.find_facet(at, facet.plane.at(at), heights.high + surface_tolerance))
            beyond = ref->facet;
        }
        if (beyond != nullptr && cost_of(*beyond) != area.cost)
          area.borders.push_back({corners[side], corners[(side + 1) % corners.size()]});
      }
      areas.push_back(std::move(area));
    }
  }
  return areas;
}

}  // namespace

PathQuery::PathQuery(std::shared_ptr<const clearance::ClearanceMesh> clearance,
                     std::shared_ptr<const scene::Scene> scene, std::vector<Link> links, Prices prices,
                     double radius, std::span<const Leap> leaps)
    : clearance_(std::move(clearance)),
      scene_(std::move(scene)),
      links_(std::move(links)),
      link_factors_(std::move(prices.links)),
      areas_(priced_areas(*clearance_, prices)),
      radius_(radius),
      least_width_(float(2 * radius - width_slack)),
      first_stop_{0} {
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    for (std::uint32_t order = 0; order < links_[link].stops.size(); ++order) {
      if (const auto location = snap(*clearance_, *scene_, links_[link].stops[order], radius, stop_reach)) {
        stops_.push_back({*location, link, order});
      }
    }
    first_stop_.push_back(std::uint32_t(stops_.size()));
  }
  link_factors_.resize(links_.size(), 1);
  add_leaps(leaps, prices);
  if (stops_.empty()) return;
  has_stop_.resize(clearance_->triangle_count());
  for (std::uint32_t from = 0; from < stops_.size(); ++from) {
    has_stop_[stops_[from].location.triangle] = true;
    stops_by_triangle_.push_back(from);
    for_each_ride(from, all_rides, [&](std::uint32_t to) {
      const double covered = distance(stops_[from].location.at, stops_[to].location.at);
      if (ride_cost(from, to) < pace_ * covered) pace_ = ride_cost(from, to) / covered;
    });
  }
  std::sort(stops_by_triangle_.begin(), stops_by_triangle_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(stops_[a].location.triangle, a) < std::pair(stops_[b].location.triangle, b);
  });
}

PathQuery::~PathQuery() = default;

void PathQuery::add_leaps(std::span<const Leap> leaps, const Prices& prices) {
  first_leap_ = std::uint32_t(stops_.size());
  for (const Leap& leap : leaps) {
    const double factor = prices.leaps[std::size_t(leap.kind) - std::size_t(LinkKind::drop)];
    if (factor == infinity) continue;
    stops_.push_back({leap.from, std::uint32_t(links_.size()), 0});
    stops_.push_back({leap.to, std::uint32_t(links_.size()), 1});
    first_stop_.push_back(std::uint32_t(stops_.size()));
    links_.push_back({"", leap.kind, {}, distance(leap.from.point(), leap.to.point()) + leap_toll, true});
    link_factors_.push_back(factor);
  }
}

std::span<const std::uint32_t> PathQuery::stops_in(std::int32_t triangle) const {
  if (!has_stop(triangle)) return {};
  const std::uint32_t* const end = stops_by_triangle_.data() + stops_by_triangle_.size();
  const auto* first = std::partition_point(stops_by_triangle_.data(), end,
                                           [&](auto i) { return stops_[i].location.triangle < triangle; });
  return {first,
          std::partition_point(first, end, [&](auto i) { return stops_[i].location.triangle == triangle; })};
}

double PathQuery::ride_cost(std::uint32_t from, std::uint32_t to) const {
  const Link& link = link_of(from);
  return link_factors_[stops_[from].link] *
         (link.cost ? *link.cost : distance(link.stops[stops_[from].order], link.stops[stops_[to].order]));
}

HeightRange PathQuery::measured_heights(std::int32_t edge) const {
  const auto half_edges = clearance_->half_edges();
  edge = std::min(edge, half_edges[edge].twin);
  auto& slot =
      (*portal_heights_.get([&] { return std::make_unique<PortalHeights>(half_edges.size()); }))[edge];
  if (const std::uint64_t bits = slot.load(std::memory_order_relaxed); bits != 0)
    return __builtin_bit_cast(HeightRange, ~bits);
  HeightRange range = clearance_->heights_of(edge / 3);
  const Portal portal = Portal::of(half_edges.data(), edge, radius_);
  Interval heights;
  const auto add = [&](const clearance::FacetRef& on, double enter, double leave) {
    for (const double share : {enter, leave})
      heights.add(on.facet->plane.at(portal.left + (portal.right - portal.left) * share));
  };
  // The triangle's range is wider, which only makes for a weaker bound.
  if (const auto start = facet_in(*clearance_, edge / 3, portal.left);
      start && try_walk_facets(*clearance_, *start, portal.left, portal.right, add))
    range = {float(heights.low), float(heights.high)};
  slot.store(~__builtin_bit_cast(std::uint64_t, range), std::memory_order_relaxed);
  return range;
}

void PathQuery::build_landmarks() const {
  (void)landmarks_.get([&] { return Landmarks(*this, nullptr); });
}

void PathQuery::count_work(std::size_t portals_passed) const {
  const std::size_t price = Landmarks::landmark_count * std::size_t(clearance_->triangle_count());
  const std::size_t before = work_.fetch_add(portals_passed, std::memory_order_relaxed);
  if (before < price && before + portals_passed >= price) build_landmarks();
}

const Landmarks* PathQuery::priced_landmarks() const {
  if (scene_->has_obstacles()) return nullptr;
  return &priced_landmarks_.get([&] { return Landmarks(*this, &area_mesh()); });
}

const AreaMesh& PathQuery::area_mesh() const {
  return area_mesh_.get([&] { return AreaMesh(*this); });
}

void PathQuery::prepare() const {
  build_landmarks();
  if (areas_.empty()) return;
  (void)area_mesh();
  (void)priced_landmarks();
}

}  // namespace voxway
