#include "bake/adjacency.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/sort_by_key.hpp"
#include "base/sort_in_place.hpp"
#include "base/sort_stably.hpp"

namespace voxway::bake {
namespace {

struct PieceEdge {
  Interval stretch;
  Interval heights;
  std::uint32_t piece;
  std::uint32_t corner;
  std::uint32_t side;
};

std::vector<PieceEdge> list_edges(const Partition& partition, std::span<const Face> faces) {
  std::vector<PieceEdge> edges;
  edges.reserve(partition.corners.size());
  for (std::uint32_t piece = 0; piece < partition.pieces.size(); ++piece) {
    const auto corners = partition.corners_of(partition.pieces[piece]);
    const Plane& plane = faces[partition.pieces[piece].face].plane;
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      PieceEdge edge{{}, {}, piece, partition.pieces[piece].first_corner + i, corners[i].side};
      for (const Vec2 end : {corners[i].at, corners[i + 1 == corners.size() ? 0 : i + 1].at}) {
        edge.stretch.add(partition.cuts[edge.side / 2].line.along(end));
        edge.heights.add(plane.at(end));
      }
      edges.push_back(edge);
    }
  }
  return edges;
}

/// The part of a stretch over which two floors are within a step of each other.
Interval within_step(Interval stretch, double rise_at_low, double rise_at_high, double step) {
  const double most = step + height_tolerance;
  if (std::abs(rise_at_low) <= most && std::abs(rise_at_high) <= most) return stretch;
  if (std::min(rise_at_low, rise_at_high) > most || std::max(rise_at_low, rise_at_high) < -most) return {};
  Interval fits;
  for (const double limit : {-most, most}) {
    fits.add(stretch.low +
             (stretch.high - stretch.low) * (limit - rise_at_low) / (rise_at_high - rise_at_low));
  }
  return {std::max(fits.low, stretch.low), std::min(fits.high, stretch.high)};
}

/// One side of an open stretch, measured in the direction of its piece's outline.
struct Opening {
  Interval stretch;
  std::uint32_t corner;
  std::uint32_t pair;  // Twice the stretch's number, plus the side.
};

std::vector<Opening> find_openings(const Partition& partition, std::span<const Face> faces,
                                   const clearance::Profile& profile, const StepCheck& check_step) {
  constexpr double real_step = 0.01;
  std::vector<Opening> openings;
  std::vector<Interval> open;
  for (const Contact& contact : find_contacts(partition, faces, profile.step + height_tolerance)) {
    const Line& line = partition.cuts[contact.cut].line;
    const Plane& left = faces[partition.pieces[contact.pieces[0]].face].plane;
    const Plane& right = faces[partition.pieces[contact.pieces[1]].face].plane;
    const auto rise = [&](double along) { return right.at(line.at(along)) - left.at(line.at(along)); };
    const double first = rise(contact.stretch.low);
    const double last = rise(contact.stretch.high);
    open.assign(1, within_step(contact.stretch, first, last, profile.step));
    if (open[0].empty()) continue;
    remove_walled(open, partition, faces, contact.cut, left, profile);
    if (std::max(std::abs(first), std::abs(last)) > height_tolerance) {
      remove_walled(open, partition, faces, contact.cut, right, profile);
    }
    if (!open.empty() && first + last > 2 * real_step) check_step(open, line, line.normal, left, right);
    if (!open.empty() && first + last < -2 * real_step) check_step(open, line, line.normal * -1, right, left);
    for (const Interval stretch : open) {
      if (stretch.high - stretch.low < least_stretch) continue;
      const auto pair = std::uint32_t(openings.size());
      openings.push_back({stretch, contact.corners[0], pair});
      openings.push_back({{-stretch.high, -stretch.low}, contact.corners[1], pair + 1});
    }
  }
  return openings;
}

}  // namespace

std::vector<Contact> find_contacts(const Partition& partition, std::span<const Face> faces, double rise) {
  std::vector<PieceEdge> edges = list_edges(partition, faces);
  const auto starts =
      sort_by_key(edges, partition.cuts.size(), [](const PieceEdge& edge) { return edge.side / 2; });
  std::vector<Contact> contacts;
  contacts.reserve(edges.size() / 2);
  for (std::uint32_t cut = 0; cut < partition.cuts.size(); ++cut) {
    const auto last = edges.begin() + starts[cut + 1];
    sort_in_place(edges.begin() + starts[cut], last, [](const PieceEdge& a, const PieceEdge& b) {
      return a.stretch.low < b.stretch.low || (a.stretch.low == b.stretch.low && a.corner < b.corner);
    });
    for (auto a = edges.begin() + starts[cut]; a != last; ++a) {
      for (auto b = a + 1; b != last && b->stretch.low < a->stretch.high - least_stretch; ++b) {
        if (a->side == b->side || a->heights.low > b->heights.high + rise ||
            b->heights.low > a->heights.high + rise) {
          continue;
        }
        const PieceEdge& left = a->side % 2 == 0 ? *a : *b;
        const PieceEdge& right = a->side % 2 == 0 ? *b : *a;
        assert(left.side + 1 == right.side);
        contacts.push_back({cut,
                            {left.piece, right.piece},
                            {left.corner, right.corner},
                            {b->stretch.low, std::min(a->stretch.high, b->stretch.high)}});
      }
    }
  }
  return contacts;
}

void remove_stretch(std::vector<Interval>& open, Interval blocked) {
  if (blocked.high - blocked.low < plan_tolerance / 4) return;
  for (std::size_t i = open.size(); i-- > 0;) {
    const Interval old = open[i];
    if (blocked.high <= old.low || blocked.low >= old.high) continue;
    open[i] = open.back();
    open.pop_back();
    if (blocked.low - old.low > plan_tolerance) open.push_back({old.low, blocked.low});
    if (old.high - blocked.high > plan_tolerance) open.push_back({blocked.high, old.high});
  }
}

void remove_walled(std::vector<Interval>& open, const Partition& partition, std::span<const Face> faces,
                   std::uint32_t cut, const Plane& floor, const clearance::Profile& profile) {
  if (open.empty() || partition.cuts[cut].wall_count == 0) return;
  const Line& line = partition.cuts[cut].line;
  const Plane below = {floor.gradient, floor.base + profile.step + 2 * height_tolerance};
  const Plane above = {floor.gradient, floor.base + profile.height - height_tolerance};
  Interval all;
  Interval band;
  for (const Interval stretch : open) {
    for (const double end : {stretch.low, stretch.high}) {
      all.add(end);
      band.add(below.at(line.at(end)));
      band.add(above.at(line.at(end)));
    }
  }
  for (const CutWall& wall : partition.walls_of(partition.cuts[cut])) {
    if (wall.stretch.high <= all.low || wall.stretch.low >= all.high) continue;
    const Face& face = faces[wall.face];
    if (face.high < band.low || face.low > band.high || face.kind == Face::Kind::marker) continue;
    const Interval blocked = stretch_between(*wall.triangle, line, below, above);
    remove_stretch(open,
                   {std::max(blocked.low, wall.stretch.low), std::min(blocked.high, wall.stretch.high)});
    if (open.empty()) return;
  }
}

std::vector<std::uint32_t> Outlines::split(std::vector<Split> splits) {
  for (std::size_t i = splits.size(); i-- > 0;)
    splits.push_back({std::uint32_t(borders[splits[i].border].twin), 1 - splits[i].share});
  sort_stably(splits.begin(), splits.end(), [](Split a, Split b) {
    return a.border < b.border || (a.border == b.border && a.share < b.share);
  });
  std::vector<Side> parts;
  std::vector<std::uint32_t> firsts;
  auto next = splits.begin();
  for (std::uint32_t i = 0; i < borders.size(); ++i) {
    firsts.push_back(std::uint32_t(parts.size()));
    parts.push_back(borders[i]);
    for (; next != splits.end() && next->border == i; ++next) {
      parts.push_back(borders[i]);
      parts.back().from = borders[i].from + (end_of(i) - borders[i].from) * next->share;
    }
  }
  firsts.push_back(std::uint32_t(parts.size()));
  for (std::uint32_t i = 0; i < borders.size(); ++i) {
    for (std::uint32_t part = firsts[i]; borders[i].twin >= 0 && part < firsts[i + 1]; ++part)
      parts[part].twin = std::int32_t(firsts[borders[i].twin + 1] - 1 - (part - firsts[i]));
  }
  for (std::uint32_t& start : starts) start = firsts[start];
  borders = std::move(parts);
  return firsts;
}

Outlines join_pieces(const Partition& partition, std::span<const Face> faces,
                     const clearance::Profile& profile, const StepCheck& check_step) {
  std::vector<Opening> openings = find_openings(partition, faces, profile, check_step);
  const auto starts =
      sort_by_key(openings, partition.corners.size(), [](const Opening& o) { return o.corner; });
  std::vector<std::int32_t> border_of(openings.size(), -1);
  Outlines outlines;
  outlines.borders.reserve(partition.corners.size() + openings.size());
  for (std::uint32_t piece = 0; piece < partition.pieces.size(); ++piece) {
    outlines.starts.push_back(std::uint32_t(outlines.borders.size()));
    const auto corners = partition.corners_of(partition.pieces[piece]);
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t corner = partition.pieces[piece].first_corner + i;
      const auto own = std::span(openings).subspan(starts[corner], starts[corner + 1] - starts[corner]);
      sort_in_place(own.begin(), own.end(), [](const Opening& a, const Opening& b) {
        return a.stretch.low < b.stretch.low || (a.stretch.low == b.stretch.low && a.pair < b.pair);
      });
      const std::uint32_t side = corners[i].side;
      const Vec2 direction = partition.cuts[side / 2].line.direction() * (side % 2 == 0 ? 1 : -1);
      const double begin = dot(direction, corners[i].at);
      double reached = begin;
      const auto add = [&] {
        outlines.borders.push_back({corners[i].at + direction * (reached - begin), side, -1, piece});
      };
      for (const Opening& opening : own) {
        if (opening.stretch.low < reached - least_stretch)
          continue;  // Two floors are within one very high step.
        if (opening.stretch.low > reached + least_stretch) {
          add();
          reached = opening.stretch.low;
        }
        border_of[opening.pair] = std::int32_t(outlines.borders.size());
        add();
        reached = opening.stretch.high;
      }
      const double end = dot(direction, corners[i + 1 == corners.size() ? 0 : i + 1].at);
      if (own.empty() || reached < end - least_stretch) add();
    }
  }
  outlines.starts.push_back(std::uint32_t(outlines.borders.size()));
  for (std::size_t pair = 0; pair < border_of.size(); ++pair) {
    if (border_of[pair] < 0 || border_of[pair ^ 1] < 0) continue;
    outlines.borders[border_of[pair]].twin = border_of[pair ^ 1];
    outlines.borders[border_of[pair]].beyond = std::int32_t(outlines.borders[border_of[pair ^ 1]].piece);
  }
  return outlines;
}

}  // namespace voxway::bake
