#include "explain/barrier_tile.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "bake/adjacency.hpp"
#include "base/sort_stably.hpp"

namespace voxway::explain {
namespace {

/// Divides the floor along the sides of each closed zone.
void add_markers(std::vector<bake::Face>& faces, const scene::Scene& scene) {
  for (const scene::Area& area : scene.closed()) {
    const auto [min, max] = area.box;
    for (const auto& [a, b] : area.borders) {
      if (const auto marker = bake::make_marker(a, b, {min.y, max.y + 1})) faces.push_back(*marker);
    }
  }
}

/// The heights at which an upright triangle meets the vertical through a point of its line.
Interval section_of(const scene::Triangle& triangle, const Line& line, double along) {
  Interval heights;
  Point a = triangle.corners[2];
  for (const Point b : triangle.corners) {
    const double at_a = line.along(plan(a)) - along;
    const double at_b = line.along(plan(b)) - along;
    if ((at_a < 0) != (at_b < 0)) heights.add(a.y + (b.y - a.y) * (at_a / (at_a - at_b)));
    a = b;
  }
  return heights;
}

class CrossingFinder {
 public:
  CrossingFinder(const bake::Partition& partition, std::span<const bake::Face> faces,
                 const clearance::Profile& profile)
      : partition_(partition), faces_(faces), profile_(profile) {}

  /// The easiest way across a contact, looked for between each two ends of walls.
  std::optional<Crossing> easiest(const bake::Contact& contact) {
    const bake::Cut& cut = partition_.cuts[contact.cut];
    const auto highest_at = [&](const Plane& plane) {
      return std::max(plane.at(cut.line.at(contact.stretch.low)),
                      plane.at(cut.line.at(contact.stretch.high)));
    };
    // Walls under both floors, or over a roof, change nothing.
    Interval heights = {infinity, infinity};
    for (const std::uint32_t index : contact.pieces) {
      const bake::Piece& piece = partition_.pieces[index];
      const double reach = highest_at(faces_[piece.face].plane) + 3 * profile_.height + 2 * highest_barrier;
      heights = {std::min(heights.low, faces_[piece.face].low),
                 std::min(heights.high, piece.roof >= 0 ? highest_at(faces_[piece.roof].plane) : reach)};
    }
    walls_.clear();
    ends_ = {contact.stretch.low, contact.stretch.high};
    for (const bake::CutWall& wall : partition_.walls_of(cut)) {
      if (wall.stretch.high <= ends_[0] || wall.stretch.low >= ends_[1]) continue;
      const bake::Face& face = faces_[wall.face];
      if (face.kind == bake::Face::Kind::marker || !heights.overlaps({face.low, face.high})) continue;
      walls_.push_back(wall);
      for (const double end : {wall.stretch.low, wall.stretch.high}) {
        if (end > ends_[0] && end < ends_[1]) ends_.push_back(end);
      }
    }
    sort_stably(ends_.begin(), ends_.end());
    best_.reset();
    for (std::size_t i = 1; i < ends_.size() && !(best_ && ratio_of(*best_) == 1); ++i) {
      if (ends_[i] - ends_[i - 1] >= least_contact) try_at(contact, (ends_[i - 1] + ends_[i]) / 2);
    }
    return best_;
  }

 private:
  struct Block {
    Interval heights;
    const scene::Triangle* triangle;
  };

  void try_at(const bake::Contact& contact, double along) {
    const Line& line = partition_.cuts[contact.cut].line;
    const Vec2 at = line.at(along);
    Crossing crossing;
    blocks_.assign(1, {{infinity, infinity}, nullptr});
    std::array<const bake::Face*, 2> floors = {};
    for (const int side : {0, 1}) {
      const bake::Piece& piece = partition_.pieces[contact.pieces[side]];
      floors[side] = &faces_[piece.face];
      crossing.heights[side] = floors[side]->plane.at(at);
      if (piece.roof >= 0)
        blocks_.push_back({{faces_[piece.roof].plane.at(at) - faces_[piece.roof].thickness, infinity},
                           faces_[piece.roof].triangle});
    }
    for (const bake::CutWall& wall : walls_) {
      if (along < wall.stretch.low || along > wall.stretch.high) continue;
      const scene::Triangle* triangle = wall.triangle;
      if (const Interval heights = section_of(*triangle, line, along); !heights.empty())
        blocks_.push_back({heights, triangle});
    }
    sort_stably(blocks_.begin(), blocks_.end(), [](const Block& a, const Block& b) {
      return std::pair(a.heights.low, a.heights.high) < std::pair(b.heights.low, b.heights.high);
    });
    const int upper = crossing.heights[1] > crossing.heights[0] ? 1 : 0;
    const double lower = crossing.heights[1 - upper];
    crossing.at = {at.x, lower, at.z};
    crossing.step_cause = floors[upper]->triangle;
    double sill = crossing.heights[upper];
    for (const Block& block : blocks_) {
      crossing.step = sill - lower;
      if (crossing.step > highest_barrier + height_tolerance) return;
      crossing.headroom = block.heights.low - sill;
      crossing.headroom_cause = block.triangle;
      if (crossing.headroom >= lowest_gap - height_tolerance &&
          (!best_ || ratio_of(crossing) < ratio_of(*best_)))
        best_ = crossing;
      if (block.heights.high > sill + height_tolerance) {
        sill = block.heights.high;
        crossing.step_cause = block.triangle;
      }
    }
  }

  [[nodiscard]] double ratio_of(const Crossing& crossing) const {
    return std::max(
        {1.0, crossing.step / (profile_.step + height_tolerance), profile_.height / crossing.headroom});
  }

  const bake::Partition& partition_;
  std::span<const bake::Face> faces_;
  clearance::Profile profile_;
  std::vector<bake::CutWall> walls_;
  std::vector<double> ends_;
  std::vector<Block> blocks_;
  std::optional<Crossing> best_;
};

}  // namespace

std::optional<std::uint32_t> BarrierTile::cell_at(Point point) const {
  double least = lowest_gap / 2;
  std::optional<std::uint32_t> nearest;
  for (const std::uint32_t i : index.at(plan(point))) {
    const BarrierCell& cell = cells[i];
    const double off = std::abs(cell.centre.y + dot(cell.gradient, plan(point - cell.centre)) - point.y);
    const auto outline = std::span(corners).subspan(cell.first_corner, cell.corner_count);
    if (off >= least || shares_inside(outline, plan(point), plan(point)).empty()) continue;
    least = off;
    nearest = i;
  }
  return nearest;
}

BarrierTile bake_barrier_tile(const scene::Scene& scene, const scene::Window& window,
                              const clearance::Profile& profile) {
  constexpr double margin = barrier_margin;
  BarrierTile found = {window};
  if (!scene.is_tile(window.key)) return found;
  const double least = std::min(lowest_gap, profile.height);
  std::vector<bake::Face> faces = bake::make_faces(scene, window.key, window.box().grown({margin, 0, margin}),
                                                   {infinity, profile.step, least, highest_barrier});
  add_markers(faces, scene);
  const double look = std::max(profile.height + profile.step, highest_barrier + lowest_gap) + 0.01;
  const bake::Partition partition =
      bake::divide(faces, window.low, window.high, margin, {highest_barrier, 0, look, profile.height});

  for (const bake::Piece& piece : std::span(partition.pieces).subspan(partition.margin_pieces)) {
    const Vec2 centre = centre_of(partition.corners_of(piece));
    const bake::Face& face = faces[piece.face];
    found.cells.push_back({{centre.x, face.plane.at(centre), centre.z},
                           face.plane.gradient,
                           face.triangle,
                           std::uint32_t(found.corners.size()),
                           piece.corner_count});
    for (const bake::PieceCorner& corner : partition.corners_of(piece)) found.corners.push_back(corner.at);
  }
  constexpr double buckets_across = 4;
  const Vec2 size = window.high - window.low;
  found.index = {window.low, window.high, std::max(size.x, size.z) / buckets_across, found.cells.size(),
                 [&](std::size_t i) {
                   return std::span<const Vec2>(&found.corners[found.cells[i].first_corner],
                                                found.cells[i].corner_count);
                 }};
  CrossingFinder finder(partition, faces, profile);
  for (const bake::Contact& contact :
       bake::find_contacts(partition, faces, highest_barrier + height_tolerance)) {
    if (contact.pieces[0] < partition.margin_pieces) continue;
    auto crossing = finder.easiest(contact);
    if (!crossing) continue;
    for (const int side : {0, 1})
      crossing->cells[side] = contact.pieces[side] - std::uint32_t(partition.margin_pieces);
    if (contact.pieces[1] < partition.margin_pieces) crossing->seam = std::int32_t(contact.cut);
    found.crossings.push_back(*crossing);
  }
  return found;
}

}  // namespace voxway::explain
