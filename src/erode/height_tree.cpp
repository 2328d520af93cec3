// Each cut runs along a side of a piece: of a few that are tried, the one that leaves the fewest planes on
// either side. A part is a leaf once one plane fits all of it.
#include "erode/height_tree.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "erode/flights.hpp"

namespace voxway::erosion {
namespace {

/// A piece that reaches no further than this over a cut is left whole.
constexpr double overlap = plan_tolerance / 4;
/// No crack between pieces is wider.
constexpr double sliver = 2 * hairline;

class TreeBuilder {
 public:
  TreeBuilder(std::vector<FlatPiece> pieces, std::vector<Vec2>& corners)
      : pieces_(std::move(pieces)), corners_(corners) {}

  navmesh::HeightTree run(double stride) && {
    find_flight(pieces_, corners_, stride, tree_.flight);
    for (FlatPiece& piece : pieces_) piece.hash = hash_of(*piece.plane);
    tree_.root = divide(0, 0);
    return std::move(tree_);
  }

 private:
  [[nodiscard]] std::span<const Vec2> corners_of(const FlatPiece& piece) const {
    return piece.corners_in(corners_);
  }
  [[nodiscard]] Interval extent(const FlatPiece& piece, const Line& line) const {
    Interval distances;
    const auto corners = corners_of(piece);
    // Most have three or four corners, and a loop over just those would be mispredicted.
    for (std::size_t i = 0; i < 4; ++i)
      distances.add(line.distance(corners[std::min(i, corners.size() - 1)]));
    for (std::size_t i = 4; i < corners.size(); ++i) distances.add(line.distance(corners[i]));
    return distances;
  }
  [[nodiscard]] bool fits(const Plane& plane, const FlatPiece& piece) const {
    const auto corners = corners_of(piece);
    if (piece.plane == &tree_.flight.ramp || &plane == &tree_.flight.ramp) return piece.plane == &plane;
    return *piece.plane == plane || std::all_of(corners.begin(), corners.end(), [&](Vec2 at) {
      return std::abs(plane.at(at) - piece.plane->at(at)) <= piece.tolerance;
    });
  }
  /// The same for pieces of one plane, and seldom for others.
  static std::uint8_t hash_of(const Plane& plane) {
    const double key = plane.base + 3.7 * plane.gradient.x + 7.3 * plane.gradient.z;
    return std::uint8_t(std::uint64_t(std::int64_t(key / level_tolerance)) * 0x9e3779b97f4a7c15 >> 58);
  }

  /// Lower for a better cut, as a sample of the pieces has it. Infinite if it leaves a side empty.
  [[nodiscard]] double score(std::span<const FlatPiece> pieces, const Line& line) const {
    constexpr std::size_t most_samples = 16;
    std::array<std::uint64_t, 2> seen = {};
    std::array<int, 2> planes = {};
    std::array<int, 2> counts = {};
    int whole = 0;
    for (std::size_t i = 0; i < pieces.size(); i += 1 + pieces.size() / most_samples) {
      const Interval distances = extent(pieces[i], line);
      const std::array<std::uint64_t, 2> reaches = {distances.high > overlap, distances.low < -overlap};
      whole += int(reaches[0] ^ reaches[1]);
      for (int side = 0; side < 2; ++side) {
        planes[side] += int(reaches[side] & ~seen[side] >> pieces[i].hash);
        seen[side] |= reaches[side] << pieces[i].hash;
        counts[side] += int(reaches[side]);
      }
    }
    if (counts[0] == 0 || counts[1] == 0 || whole == 0) return infinity;
    const auto cost = [&](int side) {
      return 8 * planes[side] * planes[side] + counts[side] * counts[side] / 8.0;
    };
    return cost(0) + cost(1);
  }

  /// Through a corner, square to the piece's length. The end of a sliver is too short to give a direction.
  [[nodiscard]] Line square_to(const FlatPiece& piece, Vec2 corner) const {
    Vec2 along = {overlap, 0};
    for (const Vec2 at : corners_of(piece))
      along = dot(at - corner, at - corner) > dot(along, along) ? at - corner : along;
    return Line::through(corner, corner + left_of(along), norm(along));
  }

  /// Among the sides of the pieces that `main` does not fit. Failing those, among all.
  [[nodiscard]] std::optional<Line> choose_cut(std::span<const FlatPiece> pieces, const Plane& main) const {
    const std::size_t most_tried = pieces.size() > 48 ? 4 : 2;
    constexpr std::size_t scatter = 7919;  // A prime, so that those that are tried lie apart.
    std::optional<Line> best;
    double least = infinity;
    const std::size_t stride = pieces.size() % scatter == 0 ? 1 : scatter;
    for (std::size_t i = 0, tried = 0;
         i < 2 * pieces.size() && (!best || (tried < most_tried && i < pieces.size())); ++i) {
      const FlatPiece& piece = pieces[(pieces.size() / 2 + i * stride) % pieces.size()];
      if (fits(main, piece) != (i >= pieces.size())) continue;
      ++tried;
      Vec2 from = corners_of(piece).back();
      for (const Vec2 to : corners_of(piece)) {
        const double length = distance(from, to);
        const Line line = length > plan_tolerance ? Line::through(from, to, length) : square_to(piece, to);
        if (const double cost = score(pieces, line); cost < least) {
          least = cost;
          best = line;
        }
        from = to;
      }
    }
    return best;
  }

  /// Appends what the pieces in this range have on the left of a line, and returns how far that reaches.
  double keep_left(std::size_t first, std::size_t end, const Line& line) {
    double reach = 0;
    for (std::size_t i = first; i < end; ++i) {
      FlatPiece piece = pieces_[i];
      const Interval distances = extent(piece, line);
      if (distances.high <= overlap) continue;
      reach = std::max(reach, distances.high);
      if (distances.low < -overlap) {
        clip(corners_of(piece), line.at(0), line.at(1), part_);
        piece.first_corner = std::uint32_t(corners_.size());
        piece.corner_count = std::uint32_t(part_.size());
        corners_.insert(corners_.end(), part_.begin(), part_.end());
      }
      pieces_.push_back(piece);
    }
    return reach;
  }

  /// A sliver beside a line may run on along a crack between other pieces, to which its plane would give a
  /// wrong height. So it is first parted from those in this range that lie beyond an end of it, if any do.
  [[nodiscard]] std::optional<Line> cut_beyond(const FlatPiece& thin, const Line& line, std::size_t first,
                                               std::size_t end) const {
    for (const double sign : {1, -1}) {
      Line across = {line.direction() * sign, 0};
      across.offset = extent(thin, across).high + sliver;
      for (std::size_t i = first; i < end; ++i) {
        if (extent(pieces_[i], across).high > sliver) return across;
      }
    }
    return {};
  }

  /// Of the pieces from `first` on.
  std::int32_t divide(std::size_t first, int depth) {
    const auto pieces = std::span<const FlatPiece>(pieces_).subspan(first);
    const Plane* main = nullptr;
    double largest = -infinity;
    for (const FlatPiece& piece : pieces) {
      if (const double area = area_of(corners_of(piece)) / piece.tolerance; area > largest) {
        largest = area;
        main = piece.plane;
      }
    }
    const bool flat =
        std::all_of(pieces.begin(), pieces.end(), [&](const auto& one) { return fits(*main, one); });
    auto line = flat || depth == navmesh::HeightTree::deepest ? std::nullopt : choose_cut(pieces, *main);
    if (!line && main == &tree_.flight.ramp) return navmesh::HeightTree::on_flight;
    if (!line) {
      tree_.planes.push_back(*main);
      return ~std::int32_t(tree_.planes.size() - 1);
    }
    // The pieces on its right are followed by those on its left.
    const std::size_t end = pieces_.size();
    std::array<double, 2> reaches = {};
    std::size_t middle = 0;
    for (bool may_retry = depth < navmesh::HeightTree::deepest / 2;; may_retry = false) {
      reaches[1] = keep_left(first, end, {line->normal * -1, -line->offset});
      middle = pieces_.size();
      reaches[0] = keep_left(first, end, *line);
      if (!may_retry || std::min(reaches[0], reaches[1]) > sliver) break;
      const auto across = cut_beyond(pieces_[reaches[0] < reaches[1] ? middle : end], *line, first, end);
      if (!across) break;
      line = across;
      pieces_.resize(end);
    }
    // The thinner side may taper into a part that has none of its pieces, so the other takes that.
    line->offset += reaches[0] < reaches[1] ? overlap : -overlap;
    const std::size_t node = tree_.cuts.size();
    tree_.cuts.push_back({*line, {}});
    for (int side = 0; side < 2; ++side) {
      const std::size_t corner_count = corners_.size();
      const std::int32_t child = divide(side == 0 ? middle : end, depth + 1);
      tree_.cuts[node].sides[side] = child;
      pieces_.resize(side == 0 ? middle : end);
      corners_.resize(corner_count);
    }
    return std::int32_t(node);
  }

  std::vector<FlatPiece> pieces_;
  std::vector<Vec2>& corners_;
  std::vector<Vec2> part_;
  navmesh::HeightTree tree_;
};

}  // namespace

navmesh::HeightTree height_tree(std::vector<FlatPiece> pieces, std::vector<Vec2>& corners, double stride) {
  return TreeBuilder(std::move(pieces), corners).run(stride);
}

}  // namespace voxway::erosion
