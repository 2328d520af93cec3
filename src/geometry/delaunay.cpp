// Constrained Delaunay triangulation by edge flips (Lawson, "Software for C1 Surface Interpolation", 1977),
// and vertex removal by flipping a vertex down to three edges.
//
// Invariant: the surface keeps its topology, and a boundary moves by no more than the tolerance that is
// given.
#include "geometry/delaunay.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace voxway {
namespace {

/// Turns the diagonal of the two triangles beside `edge`. With `edge` from a to b, c on its left and d on its
/// right, it then runs from d to c, followed by c-a and a-d; its twin is followed by d-b and b-c.
void flip(Triangulation& mesh, std::int32_t edge) {
  assert(mesh.twins[edge] >= 0);
  const std::int32_t twin = mesh.twins[edge];
  const std::array slots = {next_edge(edge), previous_edge(edge), next_edge(twin), previous_edge(twin)};
  std::array<std::int32_t, 4> outer = {};
  std::array<Vec2, 4> starts = {};
  for (int i = 0; i < 4; ++i) {
    outer[i] = mesh.twins[slots[(i + 1) % 4]];
    starts[i] = mesh.corners[slots[(i + 1) % 4]];
    for (int k = 0; k < 4; ++k) {
      if (mesh.twins[slots[(i + 1) % 4]] == slots[k]) outer[i] = slots[(k + 3) % 4];
    }
  }
  mesh.corners[edge] = starts[2];
  mesh.corners[twin] = starts[0];
  for (int i = 0; i < 4; ++i) {
    mesh.corners[slots[i]] = starts[i];
    mesh.join(slots[i], outer[i]);
  }
  mesh.heights[edge / 3] = mesh.heights[twin / 3] = mesh.heights[edge / 3].with(mesh.heights[twin / 3]);
}

/// Removes vertices one by one, by clipping ears off the polygon around each.
class VertexRemover {
 public:
  VertexRemover(Triangulation& mesh, BoundaryTolerance tolerance)
      : mesh_(mesh), tolerance_(tolerance), vertex_of_(mesh.twins.size(), -1) {
    for (const bool on_boundary : {true, false}) {
      boundary_vertices_ = edge_of_.size();
      for (std::int32_t first = 0; first < mesh.edge_count(); ++first) {
        if (mesh.is_removed(first) || vertex_of_[first] >= 0 || (mesh.twins[first] < 0) != on_boundary)
          continue;
        for (std::int32_t edge = first; edge >= 0 && vertex_of_[edge] < 0; edge = turn(edge)) {
          vertex_of_[edge] = std::int32_t(edge_of_.size());
          mesh.corners[edge] = mesh.corners[first];
        }
        edge_of_.push_back(first);
      }
    }
  }

  void remove_all() {
    // Removing a vertex adds its edges to its neighbours, so going along a row would take quadratic time.
    const auto scattered = [](std::size_t begin, std::size_t end, auto visit) {
      for (std::size_t stride = 1; stride <= end - begin; stride *= 2) {
        for (std::size_t i = begin + stride - 1; i < end; i += 2 * stride) visit(std::int32_t(i));
      }
    };
    scattered(boundary_vertices_, edge_of_.size(), [&](std::int32_t vertex) { remove_inner(vertex); });
    scattered(0, boundary_vertices_, [&](std::int32_t vertex) { remove_from_boundary(vertex); });
  }

 private:
  /// The next edge out of the same vertex, to the left. Negative at a boundary.
  [[nodiscard]] std::int32_t turn(std::int32_t edge) const { return mesh_.twins[previous_edge(edge)]; }

  /// False if the vertex is its own neighbour.
  bool gather_spokes(std::int32_t vertex) {
    spokes_.clear();
    const std::int32_t first = edge_of_[vertex];
    std::int32_t edge = first;
    do {
      if (vertex_of_[next_edge(edge)] == vertex) return false;
      spokes_.push_back(edge);
      edge = turn(edge);
    } while (edge >= 0 && edge != first);
    return true;
  }

  /// Above 0 if flipping a spoke folds nothing over, and higher for a better ear.
  [[nodiscard]] double ear_score(std::int32_t spoke, double slack) const {
    const Vec2 centre = mesh_.corners[spoke];
    const Vec2 a = mesh_.apex_of(mesh_.twins[spoke]);
    const Vec2 b = mesh_.end_of(spoke);
    const Vec2 c = mesh_.apex_of(spoke);
    const double ear = cross(b - a, c - a);
    const double rest = cross(a - centre, c - centre);
    const double base = dot(c - a, c - a);
    if (ear > 0 && (rest >= 0 || rest * rest <= slack * slack * base)) {
      return ear / (base + dot(b - a, b - a) + dot(c - b, c - b));
    }
    return std::min(ear, rest);
  }

  /// Flips the best spoke from `first` on. Unless forced, it leaves a spoke that would fold.
  bool flip_best_spoke(std::size_t first, double slack, bool forced) {
    std::size_t best = first;
    double best_score = -1e300;
    for (std::size_t i = first; i < spokes_.size(); ++i) {
      if (const double score = ear_score(spokes_[i], slack); score > best_score) {
        best_score = score;
        best = i;
      }
    }
    if (best_score <= 0 && !forced) return false;
    const std::int32_t edge = spokes_[best];
    const std::int32_t twin = mesh_.twins[edge];
    const std::array slots = {next_edge(edge), previous_edge(edge), next_edge(twin), previous_edge(twin)};
    const std::array vertices = {vertex_of_[slots[1]], vertex_of_[slots[2]], vertex_of_[slots[3]],
                                 vertex_of_[slots[0]]};
    // Each vertex keeps to the same edge, wherever that moves: for a boundary vertex, this is its boundary.
    std::array<std::int32_t, 4> kept = {};
    for (int i = 0; i < 4; ++i) {
      const std::int32_t old = edge_of_[vertices[i]];
      const bool follows = old == slots[(i + 1) % 4] || (i == 1 && old == edge) || (i == 3 && old == twin);
      kept[i] = follows ? slots[i] : -1;
    }
    flip(mesh_, edge);
    for (int i = 0; i < 4; ++i) {
      vertex_of_[slots[i]] = vertices[i];
      if (kept[i] >= 0) edge_of_[vertices[i]] = kept[i];
    }
    vertex_of_[edge] = vertices[2];
    vertex_of_[twin] = vertices[0];
    spokes_[(best + spokes_.size() - 1) % spokes_.size()] = slots[1];
    spokes_.erase(spokes_.begin() + std::ptrdiff_t(best));
    return true;
  }

  /// Moves an edge, with its start and its twin or boundary, into another slot.
  void move_edge(std::int32_t from, std::int32_t to) {
    const std::int32_t vertex = vertex_of_[from];
    mesh_.corners[to] = mesh_.corners[from];
    mesh_.join(to, mesh_.twins[from]);
    vertex_of_[to] = vertex;
    if (edge_of_[vertex] == from) edge_of_[vertex] = to;
  }

  void remove_inner(std::int32_t vertex) {
    if (!gather_spokes(vertex) || spokes_.size() < 3) return;
    while (spokes_.size() > 3) flip_best_spoke(0, 1e-9, true);
    // The first triangle grows to take the outer edges of the other two.
    const std::int32_t kept = spokes_[0];
    for (const std::int32_t spoke : spokes_) {
      const std::int32_t inward = previous_edge(spoke);
      if (edge_of_[vertex_of_[inward]] == inward)
        edge_of_[vertex_of_[inward]] = next_edge(mesh_.twins[inward]);
    }
    move_edge(next_edge(spokes_[1]), previous_edge(kept));
    move_edge(next_edge(spokes_[2]), kept);
    for (const std::int32_t spoke : {spokes_[1], spokes_[2]}) {
      mesh_.heights[kept / 3] = mesh_.heights[kept / 3].with(mesh_.heights[spoke / 3]);
      mesh_.remove_triangle(spoke);
    }
  }

  void remove_from_boundary(std::int32_t vertex) {
    if (!gather_spokes(vertex)) return;
    const std::int32_t out = spokes_[0];
    const std::int32_t in = previous_edge(spokes_.back());
    const Boundary after = mesh_.boundaries[~mesh_.twins[out]];
    const Boundary before = mesh_.boundaries[~mesh_.twins[in]];
    if (before.seam != after.seam || vertex_of_[in] == vertex_of_[next_edge(out)]) return;

    const Vec2 from = mesh_.corners[in];
    const Vec2 at = mesh_.corners[out];
    const Vec2 to = mesh_.end_of(out);
    const double shift = distance(at, nearest_on_segment(at, from, to));
    if (shift > tolerance_.plan) return;
    const double share = distance(from, at) / std::max(distance(from, at) + distance(at, to), 1e-12);
    const double height = before.from_height + (after.to_height - before.from_height) * share;
    const double sag = std::max(std::abs(height - before.to_height), std::abs(height - after.from_height));
    const double error =
        std::max(before.error, after.error) + std::max(shift / tolerance_.plan, sag / tolerance_.height);
    if (error > 1) return;

    while (spokes_.size() > 1) {
      if (!flip_best_spoke(1, spokes_.size() == 2 ? tolerance_.plan : 1e-9, false)) return;
    }
    const std::int32_t last = spokes_[0];
    const std::int32_t inner = mesh_.twins[next_edge(last)];
    if (inner < 0) return;
    mesh_.twins[inner] = mesh_.add_boundary({before.seam, before.from_height, after.to_height, float(error)});
    edge_of_[vertex_of_[inner]] = inner;
    if (edge_of_[vertex_of_[next_edge(last)]] == next_edge(last))
      edge_of_[vertex_of_[next_edge(last)]] = next_edge(inner);
    mesh_.remove_triangle(last);
  }

  Triangulation& mesh_;
  BoundaryTolerance tolerance_;
  std::vector<std::int32_t> vertex_of_;  // Where each edge starts.
  std::vector<std::int32_t> edge_of_;    // An edge out of each vertex: its boundary, if it has one.
  std::size_t boundary_vertices_ = 0;    // These come first.
  std::vector<std::int32_t> spokes_;
};

bool should_flip(const Triangulation& mesh, std::int32_t edge) {
  const Vec2 a = mesh.corners[edge];
  const Vec2 b = mesh.end_of(edge);
  const Vec2 c = mesh.apex_of(edge);
  const Vec2 d = mesh.apex_of(mesh.twins[edge]);
  const double cos_c = dot(a - c, b - c);
  const double cos_d = dot(b - d, a - d);
  if (cos_c >= 0 && cos_d >= 0) return false;
  // The angles at c and d add up to more than a half turn.
  const double first = cos_c * std::max(cross(b - d, a - d), 0.0);
  const double second = cos_d * std::max(cross(a - c, b - c), 0.0);
  if (first + second >= -1e-9 * (std::abs(first) + std::abs(second))) return false;
  return cross(d - a, c - a) > 0 && cross(c - b, d - b) > 0;
}

}  // namespace

bool is_delaunay(const Triangulation& mesh, std::int32_t edge) {
  const std::int32_t twin = mesh.twins[edge];
  return twin < 0 || twin / 3 == edge / 3 || !should_flip(mesh, edge);
}

void make_delaunay(Triangulation& mesh, std::span<const std::int32_t> triangles) {
  std::vector<std::int32_t> pending;
  // Far more than any surface needs. It bounds the work on one that rounding has folded.
  std::size_t flips_left = 1000 * mesh.twins.size();
  const bool all = triangles.size() == mesh.heights.size();
  for (const std::int32_t triangle : triangles) {
    for (std::int32_t edge = 3 * triangle + 2; edge >= 3 * triangle; --edge) {
      if (!all || mesh.twins[edge] > edge) pending.push_back(edge);
    }
    while (!pending.empty() && flips_left > 0) {
      const std::int32_t edge = pending.back();
      pending.pop_back();
      const std::int32_t twin = mesh.twins[edge];
      if (is_delaunay(mesh, edge)) continue;
      flip(mesh, edge);
      --flips_left;
      for (const std::int32_t side :
           {next_edge(edge), previous_edge(edge), next_edge(twin), previous_edge(twin)}) {
        pending.push_back(side);
      }
    }
  }
}

void simplify(Triangulation& mesh, BoundaryTolerance tolerance) {
  VertexRemover(mesh, tolerance).remove_all();
  mesh.compact();
  make_delaunay(mesh, mesh.all());
}

}  // namespace voxway
