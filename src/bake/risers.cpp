#include "bake/risers.hpp"

#include <cmath>

namespace voxway {
namespace {

class Climber {
 public:
  Climber(const Outlines& outlines, const Partition& partition, std::span<const Face> faces, double step)
      : outlines_(outlines), partition_(partition), faces_(faces), most_(step + 2 * height_tolerance) {}

  [[nodiscard]] const Face& face_of(std::uint32_t piece) const {
    return faces_[partition_.pieces[piece].face];
  }
  [[nodiscard]] bool too_high(Interval heights) const { return heights.high - heights.low > most_; }

  /// Walks until a tread begins, and adds the heights on the way. False if the floor ends first.
  bool reach_tread(std::uint32_t piece, Vec2 from, Vec2 direction, Interval& heights) const {
    constexpr int most_pieces = 200;
    double walked = 0;
    double tread_began = 0;
    for (int count = 0; count < most_pieces; ++count) {
      const Face& face = face_of(piece);
      const bool gentle = face.kind == Face::Kind::gentle;
      heights.add(face.plane.at(from + direction * (gentle ? tread_began : walked)));
      const auto [border, at] = exit_of(piece, from, direction);
      if (border < 0) return false;
      walked = std::max(walked, at);
      const double height = face.plane.at(from + direction * walked);
      if (gentle && walked - tread_began >= crack_width) return true;
      if (!gentle) heights.add(height);
      const std::int32_t twin = outlines_.borders[border].twin;
      if (twin < 0 || too_high(heights)) return false;
      piece = outlines_.borders[twin].piece;
      const double rise = face_of(piece).plane.at(from + direction * walked) - height;
      if (!gentle || std::abs(rise) > 4 * height_tolerance) tread_began = walked;
    }
    return false;
  }

 private:
  [[nodiscard]] std::pair<std::int32_t, double> exit_of(std::uint32_t piece, Vec2 from,
                                                        Vec2 direction) const {
    const std::uint32_t last = outlines_.starts[piece + 1] - 1;
    std::uint32_t border = last;
    double before = cross(direction, outlines_.borders[last].from - from);
    for (std::uint32_t next = outlines_.starts[piece]; next <= last; border = next++) {
      const double after = cross(direction, outlines_.borders[next].from - from);
      if (before <= 0 && after > 0) {
        const Vec2 a = outlines_.borders[border].from;
        const Vec2 b = outlines_.borders[next].from;
        return {std::int32_t(border), dot(direction, a + (b - a) * (before / (before - after)) - from)};
      }
      before = after;
    }
    return {-1, 0};
  }

  const Outlines& outlines_;
  const Partition& partition_;
  std::span<const Face> faces_;
  double most_;
};

bool is_bevel(const Climber& climber, Vec2 centre, std::uint32_t piece) {
  const Vec2 gradient = climber.face_of(piece).plane.gradient;
  const Vec2 uphill = gradient * (1 / norm(gradient));
  Interval heights;
  return climber.reach_tread(piece, centre, uphill * -1, heights) &&
         climber.reach_tread(piece, centre, uphill, heights) && !climber.too_high(heights);
}

}  // namespace

std::vector<bool> bar_high_risers(Outlines& outlines, const Partition& partition, std::span<const Face> faces,
                                  double step) {
  const Climber climber(outlines, partition, faces, step);
  std::vector<bool> floor(partition.pieces.size(), true);
  for (std::uint32_t piece = 0; piece < floor.size(); ++piece) {
    if (climber.face_of(piece).kind == Face::Kind::steep) {
      floor[piece] = is_bevel(climber, centre_of(partition.corners_of(partition.pieces[piece])), piece);
    }
  }
  std::vector<std::uint32_t> barred;
  for (std::uint32_t i = 0; i < outlines.borders.size(); ++i) {
    const Side& border = outlines.borders[i];
    if (border.twin < std::int32_t(i)) continue;
    const std::uint32_t other = outlines.borders[border.twin].piece;
    if (!floor[border.piece] || !floor[other]) {
      barred.push_back(i);
      continue;
    }
    const Vec2 middle = (border.from + outlines.end_of(i)) * 0.5;
    const double rise =
        climber.face_of(other).plane.at(middle) - climber.face_of(border.piece).plane.at(middle);
    if (std::abs(rise) <= 4 * height_tolerance) continue;
    const Vec2 inward = partition.cuts[border.side / 2].line.normal * (border.side % 2 == 0 ? 1 : -1);
    Interval heights;
    climber.reach_tread(border.piece, middle, inward, heights);
    climber.reach_tread(other, middle, inward * -1, heights);
    if (climber.too_high(heights)) barred.push_back(i);
  }
  for (const std::uint32_t i : barred) {
    const std::uint32_t twin = outlines.borders[i].twin;
    const bool both_floor = floor[outlines.borders[i].piece] && floor[outlines.borders[twin].piece];
    outlines.bar(i);
    outlines.borders[i].barred = outlines.borders[twin].barred = both_floor;
  }
  return floor;
}

}  // namespace voxway
