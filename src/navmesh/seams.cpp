#include "navmesh/seams.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::navmesh {

void SeamJoiner::add_contact(std::int32_t side, double from, double short_of) {
  contacts_.push_back({from, short_of, -1});
  std::int32_t* link = &first_contact_[side];
  while (*link >= 0 && contacts_[*link].from <= from) link = &contacts_[*link].next;
  contacts_.back().next = *link;
  *link = std::int32_t(contacts_.size()) - 1;
}

void SeamJoiner::find_contacts(const Draft& draft, double step) {
  const auto meet = [&](const OpenSide& a, const OpenSide& b) {
    // Both sides of a sharp corner may lie within the tolerance of one seam.
    if (a.polygon == b.polygon || dot(a.to - a.from, b.to - b.from) >= 0) return;
    const double length = distance(a.from, a.to);
    const Vec2 way = (a.to - a.from) * (1 / length);
    const Interval other = {dot(b.to - a.from, way), dot(b.from - a.from, way)};
    const Interval shared = {std::max(other.low, 0.0), std::min(other.high, length)};
    if (shared.high - shared.low <= weld_tolerance && (a.from != b.to || a.to != b.from)) return;
    const auto height_of = [&, at = a.from + way * ((shared.low + shared.high) / 2)](const OpenSide& one) {
      return draft.polygons[one.polygon].detail->heights.plane_at(at).at(at);
    };
    if ((a.seam & by_height) != 0 && std::abs(height_of(a) - height_of(b)) > step + surface_tolerance) return;
    add_contact(a.side, shared.low, length - shared.high);
    add_contact(b.side, other.high - shared.high, shared.low - other.low);
  };
  const auto is_longer = [](const OpenSide& a, const OpenSide& b) {
    return dot(a.to - a.from, a.to - a.from) > dot(b.to - b.from, b.to - b.from);
  };
  contacts_.clear();
  first_contact_.assign(draft.sides.size(), -1);
  slots_.assign(2 * open_.size() + 1, -1);
  earlier_.clear();
  for (const OpenSide& one : open_) {
    std::int32_t& last = slots_[std::uint32_t(one.seam * 0x9E3779B97F4A7C15 >> 32) % slots_.size()];
    for (std::int32_t i = last; i >= 0; i = earlier_[i]) {
      // The longer of the two gives the better direction.
      if (open_[i].seam == one.seam) is_longer(one, open_[i]) ? meet(one, open_[i]) : meet(open_[i], one);
    }
    earlier_.push_back(last);
    last = std::int32_t(earlier_.size()) - 1;
  }
}

Draft& SeamJoiner::join(const Draft& draft, double step) {
  const auto end_of = [&](const Polygon& polygon, std::int32_t side) {
    return draft.sides[side + 1 < polygon.first_side + polygon.side_count ? side + 1 : polygon.first_side]
        .from;
  };
  open_.clear();
  for (std::int32_t i = 0; i < std::int32_t(draft.polygons.size()); ++i) {
    const Polygon& polygon = draft.polygons[i];
    for (std::int32_t side = polygon.first_side; side < polygon.first_side + polygon.side_count; ++side) {
      const Draft::Side& own = draft.sides[side];
      if (own.seam != 0 && own.twin == -1)
        open_.push_back({own.seam, side, i, own.from, end_of(polygon, side)});
    }
  }
  find_contacts(draft, step);

  joined_.polygons = draft.polygons;
  joined_.sides.clear();
  joined_.sides.reserve(draft.sides.size() + 2 * contacts_.size());
  renumbered_.resize(draft.sides.size());
  const auto count = [&] { return std::int32_t(joined_.sides.size()); };
  for (Polygon& polygon : joined_.polygons) {
    const std::int32_t first = count();
    for (std::int32_t side = polygon.first_side; side < polygon.first_side + polygon.side_count; ++side) {
      const Draft::Side& own = draft.sides[side];
      renumbered_[side] = count();
      joined_.sides.push_back(own);
      double reached = 0;
      for (std::int32_t i = first_contact_[side]; i >= 0; i = contacts_[i].next) {
        const Vec2 along = end_of(polygon, side) - own.from;
        const auto divide_at = [&](double at) {
          joined_.sides.push_back({own.from + unit(along) * at, -1, -1, own.seam});
        };
        Contact& contact = contacts_[i];
        const bool is_taken = joined_.sides.back().twin == INT32_MIN;
        if (contact.from > reached + weld_tolerance || is_taken) divide_at(contact.from);
        contact.joined = count() - 1;
        joined_.sides.back().twin = INT32_MIN;
        reached = norm(along) - contact.short_of;
        if (contact.short_of > weld_tolerance) divide_at(reached);
      }
    }
    polygon.first_side = first;
    polygon.side_count = count() - first;
  }
  for (Draft::Side& side : joined_.sides) side.twin = side.twin >= 0 ? renumbered_[side.twin] : side.twin;
  for (std::size_t i = 0; i < contacts_.size(); ++i)
    joined_.sides[contacts_[i].joined].twin = contacts_[i ^ 1].joined;
  return joined_;
}

}  // namespace voxway::navmesh
