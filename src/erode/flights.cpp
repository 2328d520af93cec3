// Three treads in the middle of the polygon give a rise, a going and a direction. Each level piece is then
// tried against those.
#include "erode/flights.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/sort_in_place.hpp"

namespace voxway::erosion {
namespace {

/// A nosing may be rounded, and a tread may reach under the next, by this much.
constexpr double nosing = 0.02;

/// A piece that is level, and no strip.
struct Tread {
  double height;
  std::span<const Vec2> corners;
};

/// The range of the distances from a line of the treads at one height.
Interval extent_of(std::span<const Tread> treads, double height, const Line& line) {
  Interval distances;
  for (const Tread& tread : treads) {
    if (std::abs(tread.height - height) > level_tolerance) continue;
    for (const Vec2 corner : tread.corners) distances.add(line.distance(corner));
  }
  return distances;
}

/// The front of the second of three treads that follow one another, and their going.
std::optional<std::pair<Line, double>> find_nosing(std::span<const Tread> treads,
                                                   std::span<const double> heights) {
  for (const Tread& tread : treads) {
    if (std::abs(tread.height - heights[1]) > level_tolerance) continue;
    Vec2 from = tread.corners.back();
    for (const Vec2 to : tread.corners) {
      const double length = distance(from, to);
      const Line line = Line::through(from, to, length);
      from = to;
      if (length < nosing || std::abs(extent_of(treads, heights[0], line).high) > nosing) continue;
      const Interval own = extent_of(treads, heights[1], line);
      const double going = extent_of(treads, heights[2], line).low;
      if (own.low >= -hairline && going > 2 * nosing && std::abs(going - own.high) <= nosing)
        return std::pair(line, going);
    }
  }
  return {};
}

}  // namespace

void find_flight(std::span<FlatPiece> pieces, std::span<const Vec2> corners, double stride,
                 navmesh::Flight& flight) {
  constexpr std::size_t fewest_treads = 4;
  if (pieces.size() < fewest_treads) return;
  std::vector<Tread> treads;
  std::vector<double> heights;
  for (const FlatPiece& piece : pieces) {
    if (piece.tolerance > level_tolerance || norm(piece.plane->gradient) > level_tolerance) continue;
    treads.push_back({piece.plane->at(corners[piece.first_corner]), piece.corners_in(corners)});
    heights.push_back(treads.back().height);
  }
  sort_in_place(heights.begin(), heights.end());
  const auto is_same = [](double a, double b) { return b - a <= level_tolerance; };
  heights.erase(std::unique(heights.begin(), heights.end(), is_same), heights.end());
  if (heights.size() < fewest_treads) return;
  const auto middle = std::span(heights).subspan(heights.size() / 2 - 1, 3);
  const double rise = (middle[2] - middle[0]) / 2;
  const auto found = rise > 2 * surface_tolerance ? find_nosing(treads, middle) : std::nullopt;
  if (!found || found->second > stride) return;
  const Line& line = found->first;
  const double going = found->second;
  flight.ramp = {line.normal * (rise / going), middle[1] - line.offset * (rise / going)};
  flight.rise = rise;
  Interval numbers;
  for (FlatPiece& piece : pieces) {
    const auto outline = piece.corners_in(corners);
    const double number = std::round((piece.plane->at(outline[0]) - middle[1]) / rise);
    const auto is_on_tread = [&](Vec2 at) {
      return std::abs(line.distance(at) - (number + 0.5) * going) <= going / 2 + nosing &&
             std::abs(piece.plane->at(at) - middle[1] - number * rise) <= piece.tolerance;
    };
    if (!std::all_of(outline.begin(), outline.end(), is_on_tread)) continue;
    piece = {&flight.ramp, piece.first_corner, piece.corner_count, level_tolerance};
    numbers.add(number);
  }
  if (numbers.empty()) return;
  for (int number = int(numbers.low); number <= int(numbers.high); ++number)
    flight.treads.push_back({{}, middle[1] + number * rise});
}

}  // namespace voxway::erosion
