#include "bake/risers.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::bake {
namespace {

/// Floors that differ by less than this meet with no riser.
constexpr double least_riser = 4 * height_tolerance;

/// A stretch of a section that is upright or steep all along, and goes one way. The ray meets `near` first.
struct Rise {
  struct Mark {
    double along;
    double height;
  };
  Mark near;
  Mark far;

  [[nodiscard]] double gain() const { return far.height - near.height; }
};

/// What a ray meets, up to a tread.
struct HalfSection {
  std::vector<Rise> rises;  ///< The first starts where the ray does, and may be empty.
  bool floor_ends = false;
  double first_drop =
      0;  ///< The height at which the first rise meets an upright face or the floor's end, or else infinity.
  bool cut_short = false;  ///< The floor, or the ray, ends on the first rise.
};

class RiserJudge {
 public:
  RiserJudge(const Outlines& outlines, const Partition& partition, std::span<const Face> faces,
             const clearance::Profile& profile)
      : outlines_(outlines),
        partition_(partition),
        faces_(faces),
        most_(profile.step + 2 * height_tolerance),
        gradient_(profile.gradient()),
        tread_(profile.tread() - plan_tolerance),
        reach_(section_reach(profile)) {}

  [[nodiscard]] const Face& face_of(std::uint32_t piece) const {
    return faces_[partition_.pieces[piece].face];
  }

  /// The unit vector from a side into its piece.
  [[nodiscard]] Vec2 inward(const Side& side) const {
    return partition_.cuts[side.side / 2].line.normal * (side.side % 2 == 0 ? 1 : -1);
  }

  /// Whether one can pass a point of a border.
  bool can_cross(const Side& border, Vec2 at) {
    const auto other = std::uint32_t(border.beyond);
    const double rise = face_of(other).plane.at(at) - face_of(border.piece).plane.at(at);
    if (std::abs(rise) <= least_riser) return true;
    const Vec2 downhill = inward(border) * (rise > 0 ? 1 : -1);
    cast(rise > 0 ? border.piece : other, at, downhill, -1, down_);
    cast(rise > 0 ? other : border.piece, at, downhill * -1, 1, up_);
    return can_climb();
  }

  /// Judges by the fall line through a point of the piece.
  PieceKind judge_steep(std::uint32_t piece, Vec2 at) {
    const Vec2 uphill = unit(face_of(piece).plane.gradient);
    cast(piece, at, uphill, 1, up_);
    if (up_.rises[0].gain() > most_) return PieceKind::other;
    cast(piece, at, uphill * -1, -1, down_);
    if (can_climb()) {
      if (!up_.cut_short && !down_.cut_short) return PieceKind::floor;
      // Rough floor has steep bits right up to its edge. They show as such by the bump that comes next.
      const HalfSection& inner = up_.cut_short ? down_ : up_;
      if (!inner.floor_ends && inner.rises.size() > 1 && inner.rises[1].gain() * inner.rises[0].gain() < 0)
        return PieceKind::floor;
    }
    const bool chamfer =
        !up_.cut_short && down_.first_drop < infinity && up_.rises[0].far.height - down_.first_drop <= most_;
    return chamfer ? PieceKind::chamfer : PieceKind::other;
  }

 private:
  /// `sense` is 1 if the first rise goes up, and -1 if it goes down.
  void cast(std::uint32_t piece, Vec2 from, Vec2 direction, double sense, HalfSection& half) const {
    Rise::Mark mark = {0, face_of(piece).plane.at(from)};
    half.rises.assign(1, {mark, mark});
    bool sheer = true;  // The last rise goes on to `mark`.
    const auto add_sheer = [&](Rise::Mark to) {
      const double gain = to.height - mark.height;
      if (!sheer || gain * sense < 0) half.rises.push_back({mark, mark});
      half.rises.back().far = to;
      sense = gain == 0 ? sense : gain;
      sheer = true;
    };
    half.floor_ends = false;
    half.first_drop = infinity;
    while (true) {
      const Face& face = face_of(piece);
      const auto [border, exit] = exit_of(piece, from, direction);
      const double along = std::clamp(exit, mark.along, reach_);
      const Rise::Mark end = {along, face.plane.at(from + direction * along)};
      if (face.kind != Face::Kind::gentle) {
        add_sheer(end);
      } else if (along > mark.along + plan_tolerance || !sheer) {
        sheer = false;
        if (along - half.rises.back().far.along >= tread_) break;
      }
      mark = end;
      if (along == reach_ || std::abs(half.rises.back().gain()) > most_) break;
      half.floor_ends = border == nullptr || border->beyond < 0;
      if (!half.floor_ends) piece = std::uint32_t(border->beyond);
      const Rise::Mark next = {along, face_of(piece).plane.at(from + direction * along)};
      const bool drops = half.floor_ends || next.height < mark.height - least_riser;
      if (drops && sheer && half.rises.size() == 1 && half.first_drop == infinity)
        half.first_drop = mark.height;
      if (half.floor_ends) break;
      if (std::abs(next.height - mark.height) > least_riser) add_sheer(next);
      mark = next;
    }
    half.cut_short = sheer && half.rises.size() == 1;
  }

  /// The side by which a ray leaves a piece, and how far along. Only sides that face forward count, and those
  /// never lead round in a circle, as the pieces are leaves of one partition.
  [[nodiscard]] std::pair<const Side*, double> exit_of(std::uint32_t piece, Vec2 from, Vec2 direction) const {
    std::pair<const Side*, double> best = {nullptr, 0};
    double least_miss = infinity;
    const std::uint32_t last = outlines_.starts[piece + 1] - 1;
    for (std::uint32_t border = last, next = outlines_.starts[piece]; next <= last && least_miss > 0;
         border = next++) {
      const Side& side = outlines_.borders[border];
      if (dot(inward(side), direction) >= 0) continue;
      const Vec2 end = outlines_.borders[next].from;
      const double before = cross(direction, side.from - from);
      const double after = cross(direction, end - from);
      const double miss = std::max(before, -after);
      if (miss >= least_miss || after <= before) continue;
      least_miss = miss;
      best = {&side,
              dot(direction,
                  side.from + (end - side.from) * std::clamp(before / (before - after), 0.0, 1.0) - from)};
    }
    return best;
  }

  /// Tests each run of rises that includes the one where the two rays start.
  [[nodiscard]] bool can_climb() const {
    const Rise::Mark own_top = up_.rises[0].far;
    if (own_top.height - down_.rises[0].far.height > most_) return false;
    double bump = 0;
    for (const Rise& rise : up_.rises) bump = std::max(bump, -rise.gain());
    for (const Rise& rise : down_.rises) bump = std::max(bump, rise.gain());
    bump = std::min(bump, most_);
    for (const Rise& lower : down_.rises) {
      if (lower.gain() > 0) continue;
      const Rise::Mark nosing =
          &lower == down_.rises.data() ? own_top : Rise::Mark{-lower.near.along, lower.near.height};
      for (const Rise& upper : up_.rises) {
        if (upper.gain() < 0 || upper.far.height - lower.far.height <= most_) continue;
        if (upper.far.height - nosing.height >
            gradient_ * (upper.far.along - nosing.along) + bump + height_tolerance)
          return false;
      }
    }
    return true;
  }

  const Outlines& outlines_;
  const Partition& partition_;
  std::span<const Face> faces_;
  double most_;
  double gradient_;
  double tread_;
  double reach_;
  HalfSection down_;
  HalfSection up_;
};

/// Tests `count` evenly spaced places from one end of `range` to the other, and calls `changed(place)`
/// wherever the answer changes, found to within `tolerance`. Returns the first answer.
template <class Test, class Changed>
bool find_changes(Interval range, int count, double tolerance, Test test, Changed changed) {
  const bool first = test(range.low);
  bool answer = first;
  for (int i = 1; i < count; ++i) {
    const double spacing = (range.high - range.low) / (count - 1);
    Interval change = {range.low + (i - 1) * spacing, range.low + i * spacing};
    if (test(change.high) == answer) continue;
    while (change.high - change.low > tolerance) {
      const double middle = (change.low + change.high) / 2;
      (test(middle) == answer ? change.low : change.high) = middle;
    }
    changed((change.low + change.high) / 2);
    answer = !answer;
  }
  return first;
}

/// A part of a border, counted from its start.
struct BorderPart {
  std::uint32_t border;
  std::uint32_t part;
};

/// Samples a riser along its length, and splits it where the answer changes: so the result does not depend on
/// where the partition happened to cut it.
void judge_riser(RiserJudge& judge, const Outlines& outlines, std::uint32_t index,
                 std::vector<Outlines::Split>& splits, std::vector<BorderPart>& barred) {
  constexpr double spacing = 0.1;
  constexpr double most_samples = 256;
  const Side& border = outlines.borders[index];
  const Vec2 along = outlines.end_of(index) - border.from;
  const double length = norm(along);
  const auto can_cross = [&](double share) { return judge.can_cross(border, border.from + along * share); };
  const int count = int(std::clamp(std::ceil(length / spacing), 1.0, most_samples));
  std::uint32_t parts = 1;
  const bool open = find_changes({0.5 / count, 1 - 0.5 / count}, count, outline_tolerance(1) / length,
                                 can_cross, [&](double share) {
                                   splits.push_back({index, share});
                                   ++parts;
                                 });
  for (std::uint32_t part = open ? 1 : 0; part < parts; part += 2) barred.push_back({index, part});
}

}  // namespace

std::vector<Face> mark_steep_pieces(const Outlines& outlines, const Partition& partition,
                                    std::span<const Face> faces, const clearance::Profile& profile) {
  constexpr double spacing = 0.2;
  constexpr double most_samples = 16;
  const double inset = std::max(profile.tread(), 0.02) / 4;
  RiserJudge judge(outlines, partition, faces, profile);
  std::vector<Face> markers;
  for (std::uint32_t piece = 0; piece < partition.pieces.size(); ++piece) {
    const Face& face = judge.face_of(piece);
    if (face.kind != Face::Kind::steep) continue;
    const Region corners = partition.corners_of(partition.pieces[piece]);
    const Vec2 across = left_of(unit(face.plane.gradient));
    const Interval range = distances({across, 0}, corners);
    const double width = range.high - range.low;
    if (width < 4 * inset) continue;
    std::vector<Vec2> outline;
    for (const PieceCorner& corner : corners) outline.push_back(corner.at);
    const auto chord_at = [&](double offset) {
      const Line line = {across, offset};
      const Interval chord = chord_of(outline, line);
      return std::array{line.at(chord.low), line.at(chord.high)};
    };
    const auto is_floor = [&](double offset) {
      const auto [a, b] = chord_at(offset);
      return judge.judge_steep(piece, (a + b) * 0.5) == PieceKind::floor;
    };
    const int count = int(std::min(std::ceil(width / spacing) + 1, most_samples));
    find_changes({range.low + inset, range.high - inset}, count, plan_tolerance, is_floor,
                 [&](double offset) {
                   const auto [a, b] = chord_at(offset);
                   if (const auto marker = make_marker(a, b, {face.low, face.high + profile.height}))
                     markers.push_back(*marker);
                 });
  }
  return markers;
}

double section_reach(const clearance::Profile& profile) {
  return std::min(profile.step / profile.gradient() + std::max(profile.tread(), 0.01),
                  scene::Tiling::reach - 0.01);
}

std::vector<PieceKind> bar_high_risers(Outlines& outlines, const Partition& partition,
                                       std::span<const Face> faces, const clearance::Profile& profile) {
  RiserJudge judge(outlines, partition, faces, profile);
  std::vector<PieceKind> kinds(partition.pieces.size(), PieceKind::floor);
  for (std::uint32_t piece = 0; piece < kinds.size(); ++piece) {
    if (judge.face_of(piece).kind == Face::Kind::steep)
      kinds[piece] = judge.judge_steep(piece, centre_of(partition.corners_of(partition.pieces[piece])));
  }
  std::vector<Outlines::Split> splits;
  std::vector<BorderPart> barred;
  for (std::uint32_t i = 0; i < outlines.borders.size(); ++i) {
    const Side& border = outlines.borders[i];
    if (border.twin < std::int32_t(i)) continue;
    const auto other = std::uint32_t(border.beyond);
    const auto rise = [&](Vec2 at) {
      return std::abs(judge.face_of(other).plane.at(at) - judge.face_of(border.piece).plane.at(at));
    };
    if (kinds[border.piece] != PieceKind::floor || kinds[other] != PieceKind::floor) {
      barred.push_back({i, 0});
    } else if (rise(border.from) > least_riser || rise(outlines.end_of(i)) > least_riser) {
      judge_riser(judge, outlines, i, splits, barred);
    }
  }
  const std::vector<std::uint32_t> firsts =
      splits.empty() ? std::vector<std::uint32_t>() : outlines.split(std::move(splits));
  for (const BorderPart& one : barred)
    outlines.bar(firsts.empty() ? one.border : firsts[one.border] + one.part);
  return kinds;
}

}  // namespace voxway::bake
