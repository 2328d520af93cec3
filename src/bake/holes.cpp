// Subtracts convex polygons from a triangulation. The triangles around the holes are lifted out, split along
// each side of each hole, and rid of those inside and of the vertices that the splitting added. Then they are
// put back, and the Delaunay flips and clearance refinement spread from there.
//
// Invariant: a triangle that is not marked as changed keeps its number and its corners.
#include "bake/holes.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/sort_unique.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/local_clearance.hpp"
#include "geometry/simplify.hpp"

namespace voxway {
namespace {

/// The triangles that the holes cut and their neighbours, so that no edge on the border is ever split.
/// Rising.
std::vector<std::int32_t> triangles_around(const Triangulation& mesh, std::span<const Hole> holes) {
  std::vector<std::int32_t> around;
  for (const Hole& hole : holes) {
    for (const std::int32_t triangle : hole.triangles) {
      around.push_back(triangle);
      for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (mesh.twins[edge] >= 0) around.push_back(mesh.twins[edge] / 3);
      }
    }
  }
  sort_unique(around);
  return around;
}

/// Whether a side of a convex outline has all these points clearly outside it.
bool is_beyond_a_side(std::span<const Vec2> outline, std::span<const Vec2> points) {
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    const double clear = -plan_tolerance * (std::abs(to.x - from.x) + std::abs(to.z - from.z) + 1);
    if (std::all_of(points.begin(), points.end(),
                    [&](Vec2 at) { return cross(to - from, at - from) < clear; }))
      return true;
    from = to;
  }
  return false;
}

/// Some triangles of a mesh, lifted out. Each old boundary and each edge on their border is a seam of its
/// own, numbered as that edge was. So simplifying keeps every old vertex.
class Cutter {
 public:
  Cutter(const Triangulation& mesh, std::span<const std::int32_t> lifted, const FloorHeight& floor_height)
      : lifted_(lifted), floor_height_(floor_height) {
    for (const std::int32_t triangle : lifted) {
      const auto corners = mesh.corners_of(triangle);
      const std::int32_t first =
          part_.add_triangle(corners[0], corners[1], corners[2], mesh.heights[triangle]);
      shards_.push_back({triangle});
      for (std::int32_t i = 0; i < 3; ++i) {
        const std::int32_t twin = mesh.twins[3 * triangle + i];
        if (twin >= 0 && std::binary_search(lifted.begin(), lifted.end(), twin / 3)) {
          part_.twins[first + i] = 3 * place_of(twin / 3) + twin % 3;
        } else {
          const Boundary boundary = twin < 0 ? mesh.boundaries[~twin] : Boundary{};
          part_.twins[first + i] =
              part_.add_boundary({3 * triangle + i, boundary.from_height, boundary.to_height});
        }
      }
    }
  }

  void cut(const Hole& hole) {
    inside_.clear();
    for (const std::int32_t triangle : hole.triangles) {
      for (std::int32_t shard = place_of(triangle); shard >= 0; shard = shards_[shard].next) {
        const auto corners = part_.corners_of(shard);
        shards_[shard].inside = !part_.is_removed(3 * shard) && !is_beyond_a_side(hole.outline, corners) &&
                                !is_beyond_a_side(corners, hole.outline);
        if (shards_[shard].inside) inside_.push_back(shard);
      }
    }
    Vec2 from = hole.outline.back();
    for (const Vec2 to : hole.outline) {
      keep_left_of(Line::through(from, to, distance(from, to)));
      from = to;
    }
    for (const std::int32_t shard : inside_) {
      for (std::int32_t edge = 3 * shard; edge < 3 * shard + 3; ++edge) {
        if (const std::int32_t twin = part_.twins[edge]; twin >= 0 && !shards_[twin / 3].inside)
          make_wall(twin);
      }
    }
    for (const std::int32_t shard : inside_) part_.remove_triangle(3 * shard);
  }

  Triangulation finish(const Profile& profile) {
    simplify(part_, {plan_tolerance, boundary_height_tolerance(profile)});
    return std::move(part_);
  }

 private:
  /// A triangle of the part.
  struct Shard {
    std::int32_t origin;     // The triangle of the mesh that it lies in.
    std::int32_t next = -1;  // Another shard of that triangle.
    bool inside = false;     // It may still be in the hole.
  };

  [[nodiscard]] std::int32_t place_of(std::int32_t triangle) const {
    return std::int32_t(std::lower_bound(lifted_.begin(), lifted_.end(), triangle) - lifted_.begin());
  }

  /// Splits the shards that may be in the hole along a line, and lets go of those on its right.
  void keep_left_of(const Line& line) {
    for (std::size_t i = 0; i < inside_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      for (std::int32_t edge = 3 * inside_[i]; edge < 3 * inside_[i] + 3; ++edge) {
        const double from = line.distance(part_.corners[edge]);
        const double to = line.distance(part_.end_of(edge));
        if (std::min(from, to) < -on_side && std::max(from, to) > on_side) split(edge, from / (from - to));
      }
    }
    std::erase_if(inside_, [&](std::int32_t shard) {
      const auto corners = part_.corners_of(shard);
      shards_[shard].inside =
          std::all_of(corners.begin(), corners.end(), [&](Vec2 at) { return line.distance(at) >= -on_side; });
      return !shards_[shard].inside;
    });
  }

  void split(std::int32_t edge, double share) {
    const std::int32_t twin = part_.twins[edge];
    if (twin < 0) return void(split_boundary(edge, share));
    for (const std::int32_t side : {edge, twin}) part_.twins[side] = part_.add_boundary({});
    const std::int32_t before = split_boundary(edge, share);
    part_.join(edge, split_boundary(twin, 1 - share));
    part_.join(twin, before);
  }

  std::int32_t split_boundary(std::int32_t edge, double share) {
    const std::int32_t added = part_.split_boundary(edge, share);
    shards_.push_back(shards_[edge / 3]);
    shards_[edge / 3].next = added / 3;
    if (shards_.back().inside) inside_.push_back(added / 3);
    return added;
  }

  void make_wall(std::int32_t edge) {
    const auto height = [&](Vec2 at) { return float(floor_height_(shards_[edge / 3].origin, at)); };
    part_.twins[edge] =
        part_.add_boundary({Boundary::wall, height(part_.corners[edge]), height(part_.end_of(edge))});
  }

  std::span<const std::int32_t> lifted_;
  const FloorHeight& floor_height_;
  Triangulation part_;
  std::vector<Shard> shards_;
  std::vector<std::int32_t> inside_;
};

/// The mesh with a part in place of the triangles that were lifted out. Nearly all others keep their numbers.
Triangulation put_back(const Triangulation& whole, std::span<const std::int32_t> lifted,
                       const Triangulation& part) {
  Triangulation mesh = whole;
  mesh.append(part);
  for (std::int32_t edge = whole.edge_count(); edge < mesh.edge_count(); ++edge) {
    if (mesh.twins[edge] >= 0) continue;
    const std::int32_t old = std::exchange(mesh.boundaries[~mesh.twins[edge]].seam, Boundary::wall);
    if (old != Boundary::wall && whole.twins[old] >= 0) mesh.join(edge, whole.twins[old]);
  }
  for (auto triangle = lifted.rbegin(); triangle != lifted.rend(); ++triangle)
    mesh.replace_by_last(*triangle);
  return mesh;
}

}  // namespace

Component cut_holes(std::shared_ptr<const Component> whole, std::span<const Hole> holes,
                    const FloorHeight& floor_height, const Profile& profile) {
  assert(!whole->whole);
  const Triangulation& old = whole->mesh;
  const std::vector<std::int32_t> lifted = triangles_around(old, holes);
  Cutter cutter(old, lifted, floor_height);
  for (const Hole& hole : holes) cutter.cut(hole);

  Component component = {put_back(old, lifted, cutter.finish(profile)), {}, std::move(whole)};
  Triangulation& mesh = component.mesh;
  const auto changed = [&] {
    component.unchanged.assign(std::min(old.heights.size(), mesh.heights.size()), true);
    for (const std::int32_t triangle : lifted) {
      if (std::size_t(triangle) < component.unchanged.size()) component.unchanged[triangle] = false;
    }
    std::vector<std::int32_t> triangles;
    for (std::int32_t first = 0; first < mesh.edge_count(); first += 3) {
      const Vec2* corners = &mesh.corners[first];
      if (first < old.edge_count() && !std::equal(corners, corners + 3, &old.corners[first]))
        component.unchanged[first / 3] = false;
      if (!component.keeps(first / 3)) triangles.push_back(first / 3);
    }
    return triangles;
  };
  make_delaunay(mesh, changed());
  remove_folds(mesh, changed());
  refine_for_clearance(mesh, changed());
  remove_folds(mesh, changed());
  component.index_triangles(changed());
  return component;
}

}  // namespace voxway
