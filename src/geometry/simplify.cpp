// Mesh simplification by edge collapse, and by flipping a vertex down to three edges and merging their
// triangles.
//
// Invariant: each round that does not finish removes a triangle, and a boundary moves by no more than the
// tolerance.
#include "geometry/simplify.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/delaunay.hpp"
#include "geometry/predicates.hpp"

namespace voxway {
namespace {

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
  static constexpr double unscored = -1e300;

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
    scores_.assign(spokes_.size(), unscored);
    return true;
  }

  /// Above 0 if flipping a spoke folds nothing over, and higher for a better ear.
  [[nodiscard]] double ear_score(std::int32_t spoke, double slack) const {
    const Vec2 centre = mesh_.corners[spoke];
    const Vec2 a = mesh_.apex_of(mesh_.twins[spoke]);
    const Vec2 b = mesh_.end_of(spoke);
    const Vec2 c = mesh_.apex_of(spoke);
    const double ear = orientation(a, b, c);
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
    for (std::size_t i = first; i < spokes_.size(); ++i) {
      if (scores_[i] == unscored) scores_[i] = ear_score(spokes_[i], slack);
      best = scores_[i] > scores_[best] ? i : best;
    }
    if (scores_[best] <= 0 && !forced) return false;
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
    mesh_.flip(edge);
    for (int i = 0; i < 4; ++i) {
      vertex_of_[slots[i]] = vertices[i];
      if (kept[i] >= 0) edge_of_[vertices[i]] = kept[i];
    }
    vertex_of_[edge] = vertices[2];
    vertex_of_[twin] = vertices[0];
    const std::size_t before = (best > 0 ? best : spokes_.size()) - 1;
    spokes_[before] = slots[1];
    scores_[before] = scores_[best + 1 < spokes_.size() ? best + 1 : 0] = unscored;
    spokes_.erase(spokes_.begin() + std::ptrdiff_t(best));
    scores_.erase(scores_.begin() + std::ptrdiff_t(best));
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

  /// A vertex with two spokes has two triangles back to back. What lies beyond each is joined instead.
  void remove_fold() {
    const std::array outer = {mesh_.twins[next_edge(spokes_[0])], mesh_.twins[next_edge(spokes_[1])]};
    for (const int i : {0, 1}) {
      // This edge starts where the far edge of the other triangle does, and takes its place.
      if (outer[i] < 0 || outer[i] == next_edge(spokes_[1 - i])) continue;
      mesh_.twins[outer[i]] = outer[1 - i];
      std::int32_t& own = edge_of_[vertex_of_[outer[i]]];
      if (own / 3 == spokes_[0] / 3 || own / 3 == spokes_[1] / 3) own = outer[i];
      std::int32_t& far = edge_of_[vertex_of_[next_edge(outer[i])]];
      if (far / 3 == spokes_[0] / 3 || far / 3 == spokes_[1] / 3)
        far = outer[1 - i] >= 0 ? outer[1 - i] : next_edge(outer[i]);
    }
    for (const std::int32_t spoke : spokes_) mesh_.remove_triangle(spoke);
  }

  void remove_inner(std::int32_t vertex) {
    if (mesh_.is_removed(edge_of_[vertex]) || !gather_spokes(vertex)) return;
    if (spokes_.size() == 1) return;  // The far edge of its one triangle has no length.
    if (spokes_.size() == 2) return remove_fold();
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
    if (mesh_.is_removed(edge_of_[vertex]) || !gather_spokes(vertex)) return;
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
  std::vector<double> scores_;  // Of their ears.
};

/// True if there were any.
bool collapse_short_edges(Triangulation& mesh, double longest) {
  bool any = false;
  for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
    const Vec2 along = mesh.end_of(edge) - mesh.corners[edge];
    if (mesh.is_removed(edge) || dot(along, along) > longest * longest) continue;
    mesh.collapse(edge);
    any = true;
  }
  return any;
}

}  // namespace

void simplify(Triangulation& mesh, BoundaryTolerance tolerance) {
  // Only an edge from a vertex to itself keeps that vertex from being removed, and such an edge has no
  // length.
  collapse_short_edges(mesh, tolerance.edge);
  do {
    VertexRemover(mesh, tolerance).remove_all();
    mesh.compact();
    make_delaunay(mesh, mesh.all());
  } while (collapse_short_edges(mesh, tolerance.edge));
}

}  // namespace voxway
