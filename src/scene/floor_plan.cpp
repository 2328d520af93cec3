// A floor plan as triangles: rectangles of floor, and an upright sheet along each straight stretch of wall.
#include "scene/floor_plan.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "scene/thin_strokes.hpp"
#include "voxway/model.hpp"

namespace voxway::scene {
namespace {

/// From corner (x0, y0) to corner (x1, y1) of the grid. A floor has an area; a wall is a line.
struct Panel {
  int x0, y0, x1, y1;
};

/// Fills `edges` with each x at which a bit differs from the one before. Outside the row, bits are 0.
template <class WordAt>
void find_edges(std::size_t words, WordAt word_at, std::vector<int>& edges) {
  edges.clear();
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i <= words; ++i) {
    const std::uint64_t word = i < words ? word_at(i) : 0;
    for (std::uint64_t change = word ^ (word << 1 | carry); change != 0; change &= change - 1) {
      edges.push_back(static_cast<int>(i * 64) + std::countr_zero(change));
    }
    carry = word >> 63;
  }
}

/// Panels that grow down the rows for as long as each row repeats their columns.
class Growing {
 public:
  /// Pairs of `edges` bound the panels of row `y`; or, if not `paired`, each edge is one.
  template <class Emit>
  void advance(std::span<const int> edges, bool paired, int y, Emit& emit) {
    auto old = open_.begin();
    const auto finish = [&] {
      emit(Panel{old->x0, old->y0, old->x1, y});
      ++old;
    };
    next_.clear();
    for (std::size_t i = 0; i < edges.size(); i += paired ? 2 : 1) {
      const Panel panel{edges[i], y, edges[paired ? i + 1 : i], y};
      while (old != open_.end() && old->x0 < panel.x0) finish();
      const bool goes_on = old != open_.end() && old->x0 == panel.x0 && old->x1 == panel.x1;
      next_.push_back(goes_on ? *old++ : panel);
    }
    while (old != open_.end()) finish();
    std::swap(open_, next_);
  }

 private:
  std::vector<Panel> open_;
  std::vector<Panel> next_;
};

/// Calls `emit(Panel)` for each floor and wall, row by row while `go_on()`.
template <class Emit, class GoOn>
void trace(const BitGrid& walls, Emit emit, GoOn go_on) {
  const std::size_t words = walls.words_per_row();
  const auto free = [&](int y, std::size_t i) -> std::uint64_t {
    if (y < 0 || y >= walls.size().y) return 0;
    return ~walls.row(y)[i] & (i + 1 == words ? walls.last_word_mask() : ~std::uint64_t{0});
  };
  Growing floors, sides;
  std::vector<int> edges;
  for (int y = 0; y <= walls.size().y && go_on(); ++y) {
    find_edges(words, [&](std::size_t i) { return free(y, i); }, edges);
    floors.advance(edges, true, y, emit);
    sides.advance(edges, false, y, emit);
    find_edges(words, [&](std::size_t i) { return free(y - 1, i) ^ free(y, i); }, edges);
    for (std::size_t i = 0; i < edges.size(); i += 2) emit(Panel{edges[i], y, edges[i + 1], y});
  }
}

void add_panel(Model& model, Panel panel, const PlanOptions& options) {
  const auto at = [&](int x, int y, double height) {
    return Point{x * options.pixel, options.elevation + height, y * options.pixel};
  };
  const auto [x0, y0, x1, y1] = panel;
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  auto& vertices = model.vertices;
  if (x0 != x1 && y0 != y1) {
    vertices.insert(vertices.end(), {at(x0, y0, 0), at(x0, y1, 0), at(x1, y1, 0), at(x1, y0, 0)});
  } else {
    const double top = options.wall_height;
    vertices.insert(vertices.end(), {at(x0, y0, 0), at(x1, y1, 0), at(x1, y1, top), at(x0, y0, top)});
  }
  model.triangles.push_back({first, first + 1, first + 2});
  model.triangles.push_back({first, first + 2, first + 3});
}

void check(const Model& model, const BitGrid& walls, const PlanOptions& options) {
  const auto is_length = [](double value) { return value > 0 && std::isfinite(value); };
  if (!is_length(options.pixel)) throw Error("pixel must be above 0. It is the metres to one cell.");
  if (!is_length(options.wall_height)) throw Error("wall_height must be a number of metres above 0.");
  if (!std::isfinite(options.elevation)) throw Error("elevation must be a finite number of metres.");
  if (options.thin != 0 && !is_length(options.thin))
    throw Error("thin must be a number of metres, at least 0.");
  if (walls.size().z != 1) throw Error("a plan has one slice of cells. Put a 3D grid in Model::voxels.");
  if (model.up != Up::y) throw Error("a plan can only be added to a model in which Y is up.");
}

}  // namespace

std::uint64_t count_plan_triangles(const BitGrid& walls, std::uint64_t most) {
  std::uint64_t count = 0;
  trace(walls, [&](Panel) { count += 2; }, [&] { return count <= most; });
  return count;
}

}  // namespace voxway::scene

void voxway::add_plan(Model& model, const BitGrid& walls, const PlanOptions& options) {
  using namespace scene;
  check(model, walls, options);
  if (options.thin > 0) {
    add_plan(model, without_thin_strokes(walls, options.thin / options.pixel),
             {options.pixel, options.elevation, options.wall_height});
    return;
  }
  constexpr std::uint64_t most = std::numeric_limits<std::uint32_t>::max();
  if (model.vertices.size() + 2 * count_plan_triangles(walls, most) > most) {
    throw Error("the plan has too much detail. Remove its noise, or use larger cells.",
                Error::Code::too_large);
  }
  if (model.objects.empty() && !model.triangles.empty()) model.objects.emplace_back();
  model.objects.push_back({"", static_cast<std::uint32_t>(model.triangles.size()), {}, plan_id});
  trace(walls, [&](Panel panel) { add_panel(model, panel, options); }, [] { return true; });
  model.objects.push_back({"", static_cast<std::uint32_t>(model.triangles.size())});
}
