// A binary space partition of each triangle by the borders that cross it (Fuchs, Kedem and Naylor, 1980).
//
// Invariant: no border passes through a cell by more than `least_contact`.
#include "path/area_cells.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "clearance/surface_walk.hpp"
#include "path/measure.hpp"

namespace voxway {
namespace {

Line line_of(const std::array<Vec2, 2>& border) {
  return Line::through(border[0], border[1], distance(border[0], border[1]));
}

/// Of a few borders, the one that parts the rest most evenly and cuts the fewest.
Line best_cut(std::span<const std::array<Vec2, 2>> borders) {
  constexpr std::size_t tried = 8;
  Line best;
  double least = infinity;
  for (std::size_t i = 0; i < borders.size(); i += 1 + borders.size() / tried) {
    const Line line = line_of(borders[i]);
    double left = 0;
    double right = 0;
    for (const auto& [a, b] : borders) {
      left += double(std::max(line.distance(a), line.distance(b)) > plan_tolerance);
      right += double(std::min(line.distance(a), line.distance(b)) < -plan_tolerance);
    }
    if (const double score = left * left + right * right; score < least) {
      least = score;
      best = line;
    }
  }
  return best;
}

/// Appends what is left of a border inside a convex outline, unless that lies along the outline.
void add_inside(std::span<const Vec2> outline, Vec2 a, Vec2 b, std::vector<std::array<Vec2, 2>>& borders) {
  const Interval shares = shares_inside(outline, a, b);
  if (shares.empty() || (shares.high - shares.low) * distance(a, b) < least_contact) return;
  const Line line = line_of({a, b});
  Interval sides;
  for (const Vec2 corner : outline) sides.add(line.distance(corner));
  if (sides.low < -least_contact && sides.high > least_contact)
    borders.push_back({a + (b - a) * shares.low, a + (b - a) * shares.high});
}

/// Uneven floor may pass through the top or the bottom of an area, so it is tried towards each corner too.
double least_weight_in(const clearance::ClearanceMesh& clearance, const scene::Areas& areas,
                       std::int32_t triangle, std::span<const Vec2> outline) {
  const auto weight_at = [&](Vec2 at) {
    return areas.weight_at({at.x, height_in(clearance, triangle, at), at.z});
  };
  const Vec2 centre = centre_of(outline);
  double least = weight_at(centre);
  const HeightRange heights = clearance.heights_of(triangle);
  for (const Vec2 corner : heights.high - heights.low > level_enough ? outline : outline.first(0))
    least = std::min(least, weight_at(corner + (centre - corner) * 0.25));
  return least;
}

}  // namespace

AreaCells::AreaCells(const clearance::ClearanceMesh& clearance, const scene::Areas& areas, double radius,
                     std::span<const std::int32_t> triangles) {
  cells_.reserve(clearance.triangle_count());
  for (std::int32_t triangle = 0; triangle < clearance.triangle_count(); ++triangle) {
    cells_.push_back({triangle});
    roots_.push_back(~triangle);
  }
  std::vector<Border> borders;
  for (const std::int32_t triangle : areas.empty() ? triangles.first(0) : triangles) {
    const auto corners = clearance.corners_of(triangle);
    const auto near =
        areas.near(corners, {clearance.heights_of(triangle).low, clearance.heights_of(triangle).high});
    if (near.empty()) continue;
    borders.clear();
    for (const scene::Area* area : near) {
      for (const auto& [a, b] : area->borders) {
        add_inside(corners, a, b, borders);
        // The body cannot pass between a corner and a border this near to it, so no cell may reach through.
        for (const Vec2 corner : corners) {
          const Vec2 foot = nearest_on_segment(corner, a, b);
          if (distance(corner, foot) < radius) add_inside(corners, corner, foot, borders);
        }
      }
      for (const auto& [a, b] : area->contours) add_inside(corners, a, b, borders);
    }
    if (borders.empty()) {
      cells_[triangle].weight = least_weight_in(clearance, areas, triangle, corners);
      continue;
    }
    roots_[triangle] = divide(clearance, areas, triangle, corners, borders);
  }
}

std::int32_t AreaCells::divide(const clearance::ClearanceMesh& clearance, const scene::Areas& areas,
                               std::int32_t triangle, std::span<const Vec2> outline,
                               std::span<const Border> borders) {
  if (borders.empty()) {
    cells_.push_back({triangle, least_weight_in(clearance, areas, triangle, outline), centre_of(outline)});
    return ~std::int32_t(cells_.size() - 1);
  }
  const Line line = best_cut(borders);
  const auto cut = std::int32_t(cuts_.size());
  cuts_.push_back({line, chord_of(outline, line), {}});
  for (const int side : {0, 1}) {
    std::vector<Vec2> half;
    clip(outline, line.at(side), line.at(1 - side), half);
    std::vector<Border> within;
    for (const auto& [a, b] : borders) add_inside(half, a, b, within);
    const std::int32_t node = divide(clearance, areas, triangle, half, within);
    cuts_[cut].sides[side] = node;
  }
  return cut;
}

std::int32_t AreaCells::cell_at(std::int32_t triangle, Vec2 at) const {
  std::int32_t node = roots_[triangle];
  while (node >= 0) node = cuts_[node].sides[cuts_[node].line.distance(at) > 0 ? 0 : 1];
  return ~node;
}

std::vector<AreaCells::Contact> AreaCells::contacts_in(std::int32_t triangle) const {
  std::vector<Contact> contacts;
  for (std::vector pending = {roots_[triangle]}; !pending.empty();) {
    const std::int32_t node = pending.back();
    pending.pop_back();
    if (node < 0) continue;
    const Cut& cut = cuts_[node];
    add_contacts(cut.sides, cut.line.at(cut.chord.low), cut.line.at(cut.chord.high), contacts);
    pending.insert(pending.end(), cut.sides.begin(), cut.sides.end());
  }
  return contacts;
}

std::vector<AreaCells::Contact> AreaCells::contacts_between(std::int32_t left, std::int32_t right, Vec2 from,
                                                            Vec2 to) const {
  std::vector<Contact> contacts;
  add_contacts({roots_[left], roots_[right]}, from, to, contacts);
  return contacts;
}

/// Hands a segment down the trees on its two sides.
void AreaCells::add_contacts(std::array<std::int32_t, 2> nodes, Vec2 from, Vec2 to,
                             std::vector<Contact>& contacts) const {
  if (nodes[0] < 0 && nodes[1] < 0) return contacts.push_back({{~nodes[0], ~nodes[1]}, from, to});
  std::int32_t& node = nodes[nodes[0] >= 0 ? 0 : 1];
  const Cut& cut = cuts_[node];
  const double before = cut.line.distance(from);
  const double after = cut.line.distance(to);
  if (std::min(before, after) < -on_cut && std::max(before, after) > on_cut) {
    const Vec2 middle = from + (to - from) * (before / (before - after));
    node = cut.sides[before > 0 ? 0 : 1];
    add_contacts(nodes, std::exchange(from, middle), middle, contacts);
    node = cut.sides[after > 0 ? 0 : 1];
  } else {
    node = cut.sides[before + after > 0 ? 0 : 1];
  }
  add_contacts(nodes, from, to, contacts);
}

}  // namespace voxway
