#include "bake/overhead.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "base/sort_in_place.hpp"

namespace voxway::bake {
namespace {

/// Ceilings that span more height than this are not found by their lowest point.
constexpr double tall = 0.25;
/// An upright face that is narrower than this is no ceiling, but the side of one.
constexpr double least_lintel = 0.05;

/// The lower edge of an upright face, such as a lintel with no thickness.
std::optional<clearance::Ceiling> lower_edge(const Face& face) {
  const auto on_bottom = [&](const scene::Triangle* triangle) {
    return std::count_if(triangle->corners.begin(), triangle->corners.end(),
                         [&](Point corner) { return corner.y <= face.low + height_tolerance; });
  };
  const scene::Triangle* lower =
      face.second == nullptr || on_bottom(face.triangle) == 2 ? face.triangle : face.second;
  const auto corners = sorted_by(lower->corners, [](Point corner) { return corner.y; });
  const Vec2 along = plan(corners[1] - corners[0]);
  const double length = norm(along);
  if (length < least_lintel || corners[1].y - corners[0].y > height_tolerance) return {};
  const Vec2 aside = left_of(along) * (plan_tolerance / length);
  return clearance::Ceiling{{plan(corners[0]) - aside, plan(corners[1]) - aside, plan(corners[1]) + aside,
                             plan(corners[0]) + aside},
                            {{}, corners[0].y}};
}

Box box_over(std::span<const Vec2> polygon, Interval heights) {
  Box box = {{infinity, heights.low, infinity}, {-infinity, heights.high, -infinity}};
  for (const Vec2 corner : polygon) box = box.with({corner.x, heights.low, corner.z});
  return box;
}

}  // namespace

Overhead::Overhead(std::span<const Face> faces, Vec2 low, Vec2 high) {
  std::vector<std::pair<double, std::uint32_t>> order;
  order.reserve(faces.size());
  for (std::uint32_t i = 0; i < faces.size(); ++i) {
    const Face& face = faces[i];
    if (face.triangle != nullptr)
      order.emplace_back(!face.upright() && face.high - face.low + face.thickness > tall
                             ? -infinity
                             : face.low - face.thickness,
                         i);
  }
  sort_in_place(order.begin(), order.end());
  ceilings_.reserve(order.size());
  boxes_.reserve(order.size());
  for (const auto& [key, i] : order) {
    const Face& face = faces[i];
    const auto shape =
        face.upright()
            ? lower_edge(face)
            : clearance::Ceiling{face.corners, {face.plane.gradient, face.plane.base - face.thickness}};
    if (!shape) continue;
    ceilings_.push_back({*shape, float(std::max(face.thickness, 0.0))});
    boxes_.push_back(box_over(
        shape->corners,
        {face.low - face.thickness, face.upright() ? face.low : face.high - std::min(face.thickness, 0.0)}));
    lows_.push_back(key);
    tall_count_ += key == -infinity ? 1 : 0;
    top_ = std::max(top_, face.high - face.thickness);
  }
  const double bucket = (high.x - low.x) / std::clamp(std::sqrt(double(ceilings_.size()) / 48), 1.0, 256.0);
  index_ = PlanIndex(low, high, bucket, ceilings_.size(),
                     [&](std::size_t i) { return std::span<const Vec2>(ceilings_[i].shape.corners); });
}

template <class Visit>
void Overhead::near(std::span<const Vec2> polygon, Interval heights, Visit visit) const {
  const Box box = box_over(polygon, heights);
  index_.near(polygon, 0, [&](std::span<const std::uint32_t> bucket) {
    const auto test = [&](std::uint32_t index) {
      const auto& [low, high] = boxes_[index];
      if (high.y >= box.min.y && low.x <= box.max.x && high.x >= box.min.x && low.z <= box.max.z &&
          high.z >= box.min.z && low.y <= box.max.y)
        visit(index);
    };
    auto at = bucket.begin();
    for (; at != bucket.end() && *at < tall_count_; ++at) test(*at);
    at = std::partition_point(at, bucket.end(),
                              [&](std::uint32_t index) { return lows_[index] < heights.low - tall; });
    for (; at != bucket.end() && lows_[*at] <= heights.high; ++at) test(*at);
  });
}

bool Overhead::covers(Vec2 point, Interval heights) const {
  bool covered = false;
  near({&point, 1}, heights, [&](std::uint32_t index) {
    const clearance::Ceiling& shape = ceiling(index);
    const double height = shape.plane.at(point);
    covered = covered || (height + ceilings_[index].thickness > heights.low && height < heights.high &&
                          !shape.over(point, point).empty());
  });
  return covered;
}

void Overhead::check_step(std::vector<Interval>& open, const Line& line, Vec2 inward, const Plane& lower,
                          const Plane& upper, double height) const {
  Interval all;
  for (const Interval stretch : open)
    all = {std::min(all.low, stretch.low), std::max(all.high, stretch.high)};
  const Vec2 shift = inward * (8 * plan_tolerance);
  const std::array ends = {line.at(all.low) + shift, line.at(all.high) + shift};
  const Interval band = {std::min(lower.at(ends[0]), lower.at(ends[1])) + height - height_tolerance,
                         std::max(upper.at(ends[0]), upper.at(ends[1])) + height - height_tolerance};
  near(ends, band, [&](std::uint32_t index) {
    const clearance::Ceiling& shape = ceiling(index);
    Interval shares = shape.over(ends[0], ends[1]);
    if (shares.empty()) return;
    const auto spare = [&](Vec2 at) { return shape.plane.at(at) - upper.at(at) - height + height_tolerance; };
    const double first = spare(ends[0]);
    const double last = spare(ends[1]);
    const Vec2 middle = ends[0] + (ends[1] - ends[0]) * ((shares.low + shares.high) / 2);
    // Whatever is too low for the lower floor itself is not over it, but beside or below it.
    if ((first >= 0 && last >= 0) || shape.plane.at(middle) - lower.at(middle) < height - 0.01) return;
    if (first > 0) shares.low = std::max(shares.low, first / (first - last));
    if (last > 0) shares.high = std::min(shares.high, first / (first - last));
    const double length = all.high - all.low;
    const Interval blocked = {all.low + length * shares.low, all.low + length * shares.high};
    if (blocked.high - blocked.low > 8 * plan_tolerance || shares.high - shares.low > 0.5)
      remove_stretch(open, blocked);
  });
}

double Overhead::survey(std::span<const Vec2> polygon, const Plane& floor, double height,
                        std::vector<clearance::Overhang>& overhangs) {
  overhangs.clear();
  ++stamp_;
  Interval heights;
  for (const Vec2 corner : polygon) heights.add(floor.at(corner));
  const double area = area_of(polygon);
  double cover = infinity;
  double level = -infinity;  // The headroom under the last parallel ceiling, and the area under that ceiling.
  double level_area = 0;
  double reach = heights.high + height + 1.5;
  for (Interval band = {heights.low + height - 2 * height_tolerance, reach};
       band.low <= top_ && cover == infinity; band = {band.high, band.high + 2 * (band.high - band.low)}) {
    found_.clear();
    near(polygon, band, [&](std::uint32_t index) {
      if (std::exchange(ceilings_[index].seen, stamp_) != stamp_) found_.push_back(index);
    });
    sort_in_place(found_.begin(), found_.end());
    for (const std::uint32_t index : found_) {
      if (boxes_[index].min.y >= heights.high + cover) continue;
      const clearance::Ceiling& shape = ceiling(index);
      clip(polygon, shape.corners[3], shape.corners[0], clipped_[0]);
      for (int i = 0; i < 3 && !clipped_[0].empty() && shape.corners[i] != shape.corners[i + 1]; ++i) {
        clip(clipped_[0], shape.corners[i], shape.corners[i + 1], clipped_[1]);
        clipped_[0].swap(clipped_[1]);
      }
      const double shared = area_of(clipped_[0]);
      if (shared <= 1e-9) continue;
      Interval room;
      for (const Vec2 corner : clipped_[0]) room.add(shape.plane.at(corner) - floor.at(corner));
      if (room.high < height - 4 * height_tolerance) continue;  // It is under the floor, or only grazes it.
      overhangs.push_back({float(std::max(room.low, height)), index});
      if (room.high - room.low > height_tolerance) {
        if (shared > area * 0.9999) cover = std::min(cover, room.high);
      } else {
        level_area = shared + (std::abs(room.low - level) <= height_tolerance ? level_area : 0);
        level = room.low;
        if (std::abs(level_area - area) < area * 0.0001 || shared > area * 0.9999)
          cover = std::min(cover, level);
      }
    }
  }
  std::erase_if(overhangs, [&](const clearance::Overhang& overhang) {
    return overhang.headroom >= cover - height_tolerance;
  });
  sort_in_place(overhangs.begin(), overhangs.end(),
                [](const clearance::Overhang& a, const clearance::Overhang& b) {
                  return a.headroom < b.headroom || (a.headroom == b.headroom && a.ceiling < b.ceiling);
                });
  return cover;
}

}  // namespace voxway::bake
