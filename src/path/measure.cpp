#include "path/measure.hpp"

#include <algorithm>
#include <cmath>

#include "navmesh/surface_walk.hpp"

namespace voxway {
namespace {

/// The heights along one straight, with as few points as keep them to within a tolerance.
class Section {
 public:
  Section(Vec2 from, Vec2 to, double stride, std::vector<Point>& points)
      : from_(from),
        along_(to - from),
        length_(norm(along_)),
        stride_(stride),
        points_(points),
        kept_{0, points.back().y},
        last_(kept_) {}

  /// The floor changes from one plane to another at a share of the way.
  void change(double share, const Plane& before, const Plane& after) {
    const double at = share * length_;
    const double low = height_on(before, at);
    const double high = height_on(after, at);
    if (high - low > surface_tolerance) {
      if (at - stride_ > landing_) finish_stride(before, at - stride_);
      if (at - stride_ > last_.at) add({at - stride_, height_on(before, at - stride_)});
      add({at, high});
      landing_ = 0;
    } else {
      finish_stride(before, at);
      add({at, low});
      if (low - high > surface_tolerance) landing_ = at + stride_;
    }
  }

  void finish(const Plane& floor, Vec2 to) {
    finish_stride(floor, length_);
    const Mark end = {length_, floor.at(to)};
    if (!is_in_line(end)) keep_last();
    points_.push_back({to.x, end.height, to.z});
  }

 private:
  struct Mark {
    double at;
    double height;
  };

  /// Points are at least this far apart in plan, so that each piece of the route has a heading.
  static constexpr double least_gap = 0.005;

  [[nodiscard]] double height_on(const Plane& plane, double at) const {
    return plane.at(from_ + along_ * (at / length_));
  }

  void finish_stride(const Plane& floor, double before) {
    if (landing_ > 0 && landing_ < before) add({landing_, height_on(floor, landing_)});
    if (landing_ < before) landing_ = 0;
  }

  [[nodiscard]] bool is_in_line(Mark mark) const {
    const double rise = mark.height - kept_.height;
    return last_.at == kept_.at ||
           (rise >= slopes_.low * (mark.at - kept_.at) && rise <= slopes_.high * (mark.at - kept_.at));
  }

  void keep_last() {
    const Vec2 at = from_ + along_ * (last_.at / length_);
    points_.push_back({at.x, last_.height, at.z});
    kept_ = last_;
    slopes_ = {-infinity, infinity};
  }

  void add(Mark mark) {
    mark.at = std::max(mark.at, last_.at + least_gap);
    if (mark.at > length_ - least_gap) mark.at = length_ - least_gap;
    if (mark.at < last_.at + least_gap / 2) return;
    if (!is_in_line(mark)) keep_last();
    const double inverse = 1 / (mark.at - kept_.at);
    slopes_ = {std::max(slopes_.low, (mark.height - surface_tolerance - kept_.height) * inverse),
               std::min(slopes_.high, (mark.height + surface_tolerance - kept_.height) * inverse)};
    last_ = mark;
  }

  Vec2 from_;
  Vec2 along_;
  double length_;
  double stride_;
  std::vector<Point>& points_;
  Mark kept_;
  Mark last_;
  Interval slopes_ = {-infinity, infinity};  // Of the lines from `kept_` that pass every mark since.
  double landing_ = 0;                       // Where a step down ends, or 0.
};

/// A piece of the line on a facet where the route may have its least headroom.
struct Underpass {
  FacetRef ref;
  Vec2 from;
  Vec2 to;
};

double headroom_under(const Underpass& pass, double least) {
  const Facet& facet = *pass.ref.facet;
  for (const Overhang& overhang :
       std::span(pass.ref.tile->overhangs).subspan(facet.first_overhang, facet.overhang_count)) {
    if (overhang.headroom >= least - height_tolerance) break;
    const Ceiling& ceiling = pass.ref.tile->ceilings[overhang.ceiling];
    const Interval shares = ceiling.over(pass.from, pass.to);
    if (shares.empty()) continue;
    for (const double share : {shares.low, shares.high}) {
      const Vec2 at = pass.from + (pass.to - pass.from) * share;
      least = std::min(least, std::max<double>(ceiling.plane.at(at) - facet.plane.at(at), overhang.headroom));
    }
  }
  return least;
}

double headroom_under(const Prism& prism, const Underpass& pass, double least) {
  const Facet& facet = *pass.ref.facet;
  const double underside = prism.bounds.min.y;
  if (underside <= facet.heights.low || underside - facet.heights.high >= least) return least;
  const Interval shares = shares_inside(prism.outline, pass.from, pass.to);
  if (shares.empty()) return least;
  for (const double share : {shares.low, shares.high}) {
    const double room = underside - facet.plane.at(pass.from + (pass.to - pass.from) * share);
    if (room > 0) least = std::min(least, room);
  }
  return least;
}

/// The width at an end of a leg, square to a wall of its triangle, if that is less than `least`.
double width_at(const NavMesh& navmesh, const Location& location, double least) {
  const HalfEdge* half_edges = navmesh.half_edges().data();
  for (std::int32_t wall = 3 * location.triangle; wall < 3 * location.triangle + 3; ++wall) {
    if (half_edges[wall].twin >= 0) continue;
    const Vec2 inward =
        left_of(half_edges[next_edge(wall)].from - half_edges[wall].from) * (1.0 / half_edges[wall].width);
    const double behind = dot(inward, location.at - half_edges[wall].from);
    const double along = cross(location.at - half_edges[wall].from, inward);
    const double ahead = std::min(least - behind, 1e5);
    if (ahead <= 0 || along < 0 || along > half_edges[wall].width) continue;
    const WalkEnd end = walk(navmesh, location.triangle, location.at, location.at + inward * ahead);
    if (end.wall >= 0) least = behind + ahead * end.share;
  }
  return least;
}

}  // namespace

double project_onto_surface(const NavMesh& navmesh, const Location& from, std::span<const Vec2> line,
                            std::vector<Point>& points) {
  constexpr double least_straight = 1e-4;
  thread_local std::vector<Underpass> passes;
  passes.clear();
  FacetRef ref = from.ref;
  double headroom = ref.facet->cover;
  points.push_back(from.point());
  Vec2 a = from.at;
  for (const Vec2& b : line) {
    if (a == b || (dot(b - a, b - a) < least_straight * least_straight && &b != &line.back())) continue;
    Section section(a, b, navmesh.profile().stride(), points);
    const Plane* floor = &ref.facet->plane;
    ref = walk_facets(navmesh, ref, a, b, [&](const FacetRef& on, double enter, double leave) {
      const Facet& facet = *on.facet;
      if (facet.plane.base != floor->base || facet.plane.gradient != floor->gradient)
        section.change(enter, *floor, facet.plane);
      floor = &facet.plane;
      headroom = std::min<double>(headroom, facet.cover);
      if (facet.headroom < headroom || !navmesh.prisms().empty())
        passes.push_back({on, a + (b - a) * enter, a + (b - a) * leave});
    });
    section.finish(*floor, b);
    a = b;
  }
  if (a == from.at) passes.push_back({ref, a, a});
  for (const Underpass& pass : passes) {
    if (pass.ref.facet->headroom < headroom - height_tolerance) headroom = headroom_under(pass, headroom);
    for (const Prism& prism : navmesh.prisms()) headroom = headroom_under(prism, pass, headroom);
  }
  return headroom;
}

double narrowest_width(const NavMesh& navmesh, const Corridor& leg) {
  const HalfEdge* half_edges = navmesh.half_edges().data();
  double least = infinity;
  for (const std::int32_t edge : leg.edges) least = std::min<double>(least, half_edges[edge].width);
  return width_at(navmesh, leg.to, width_at(navmesh, leg.from, least));
}

}  // namespace voxway
