// Grid search and the voxel kernels. A result has as many dimensions as the grid that went in.
#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

using py::arg;
using py::handle;
using py::kwargs;

using python::array_of;

template <class T>
py::array array_of(const Grid3D<T>& grid) {
  return Array<T>({grid.size().z, grid.size().y, grid.size().x}, grid.values().data());
}

py::object shape_of(handle grid) { return py::array::ensure(grid).attr("shape"); }

/// The grid that `kernel` makes of a grid.
template <class Kernel>
py::object apply(handle solid, const Kernel& kernel) {
  const auto result =
      interruptible([kernel, grid = argument<BitGrid>(solid, "solid")] { return kernel(grid); });
  return array_of(result).attr("reshape")(shape_of(solid));
}

DistanceOptions distance_options(const kwargs& given) {
  DistanceOptions options;
  Keywords(given).take("spacing", options.spacing).take("border", options.border).finish();
  return options;
}

auto by_radius(BitGrid (*kernel)(const BitGrid&, double, const DistanceOptions&)) {
  return [kernel](handle solid, double radius, const kwargs& given) {
    return apply(solid, [=, options = distance_options(given)](const BitGrid& grid) {
      return kernel(grid, radius, options);
    });
  };
}

py::array quad_corners(handle solid, const kwargs& given) {
  MeshOptions options;
  Keywords(given).take("greedy", options.greedy).take("border", options.border).finish();
  const auto quads =
      interruptible([options, grid = argument<BitGrid>(solid, "solid")] { return mesh(grid, options); });
  std::vector<std::array<Cell, 4>> corners(quads.size());
  std::ranges::transform(quads, corners.begin(), &Quad::corners);
  return rows_of<int>(corners, {4, 3});
}

py::tuple voxelized(handle vertices, handle triangles, const kwargs& given) {
  Model model;
  read(vertices, "vertices", model.vertices);
  read(triangles, "triangles", model.triangles);
  VoxelizeOptions options;
  Keywords(given).take("cell", options.cell).take("fill", options.fill).finish();
  const Voxelized result = interruptible(
      [options, model = std::move(model)] { return voxelize(model.vertices, model.triangles, options); });
  return py::make_tuple(array_of(result.solid), result.frame.origin);
}

void bind_kernels(py::module_& module) {
  module
      .def(
          "distance_field",
          [](handle solid, const kwargs& given) {
            return apply(solid, [options = distance_options(given)](const BitGrid& grid) {
              return distance_field(grid, options);
            });
          },
          arg("solid"), "The exact distance from each cell to the nearest solid one.")
      .def("dilate", by_radius(dilate), arg("solid"), arg("radius"),
           "Sets each cell within `radius` of a solid one.")
      .def("erode", by_radius(erode), arg("solid"), arg("radius"),
           "Clears each cell within `radius` of a free one.")
      .def(
          "components",
          [](handle solid, int neighbours) {
            return apply(solid, [=](const BitGrid& grid) { return components(grid, neighbours).labels; });
          },
          arg("solid"), arg("neighbours") = 26,
          "Numbers the groups of solid cells that touch, from 1. Free cells are 0.")
      .def(
          "minimap",
          [](handle solid, handle up) {
            const auto grid = argument<BitGrid>(solid, "solid");
            const auto axis = argument<Axis>(up, "up");
            return array_of(released([&] { return minimap(grid, axis); })).attr("squeeze")(0);
          },
          arg("solid"), arg("up") = "y", "Where the top solid cell of each column is, or -1.")
      .def("mesh", quad_corners, arg("solid"),
           "The faces that meet air, as corners of shape (n, 4, 3), anticlockwise from outside.")
      .def("voxelize", voxelized, arg("vertices"), arg("triangles"),
           "The cells that triangles pass through, and the grid's lowest corner.")
      .def(
          "random_grid",
          [](const std::array<int, 3>& shape, std::uint64_t seed, double density) {
            const Size size = {shape[2], shape[1], shape[0]};
            check_grid_size(size);
            return array_of(random_grid(size, seed, density));
          },
          arg("shape"), arg("seed"), arg("density"), "Cells that are the same on every platform.");

  shown<Guarded<Life>>(module, "Life", "A cellular automaton. Set cells are alive.")
      .def(py::init([](handle cells, const kwargs& given) {
             LifeOptions options;
             Keywords(given)
                 .take("rule", options.rule)
                 .take("neighbours", options.neighbours)
                 .take("border", options.border)
                 .finish();
             return std::make_unique<Guarded<Life>>(Life(argument<BitGrid>(cells, "cells"), options));
           }),
           arg("cells"))
      .def(
          "step", [](Guarded<Life>& self) { self.with([](Life& life) { life.step(); }); },
          "Advances one generation.")
      .def_property_readonly("cells", [](Guarded<Life>& self) {
        return array_of(self.with([](const Life& life) { return life.cells(); }));
      });
}

using Search = Guarded<GridSearch>;

template <class Cells>
std::unique_ptr<Search> search_of(handle cells, const kwargs& given) {
  GridRules rules;
  Keywords keywords(given);
  keywords.take("neighbours", rules.neighbours).take("corners", rules.corners).take("border", rules.border);
  keywords.take("spacing", rules.spacing).finish();
  return std::make_unique<Search>(GridSearch(argument<Cells>(cells, "the grid"), rules));
}

void bind_search(const py::module_& module) {
  Record<GridPath>(module, "GridPath", "A path over cells, each as (x, y, z).")
      .field("status", &GridPath::status)
      .field("cost", &GridPath::cost)
      .field("cells", &GridPath::cells)
      .field("explored", &GridPath::explored);
  shown<Search>(module, "GridSearch", "Exact shortest paths in a grid, in which anything but 0 is a wall.")
      .def(py::init(&search_of<BitGrid>), arg("solid"))
      .def_static("from_weights", search_of<Grid3D<double>>, arg("weights"),
                  "With a cost for each cell, and 0 for a wall.")
      .def(
          "find",
          [](Search& self, handle start, handle goal, const kwargs& given) {
            const auto from = argument<Cell>(start, "start"), to = argument<Cell>(goal, "goal");
            SearchOptions options;
            Keywords(given)
                .take("closest", options.closest)
                .take("explored", options.explored)
                .take("heuristic", options.heuristic)
                .finish();
            return self.with([&](const GridSearch& search) { return search.find(from, to, options); });
          },
          arg("start"), arg("goal"), "The cheapest path between two cells, each (x, y) or (x, y, z).")
      .def(
          "prepare", [](Search& self) { self.with([](GridSearch& search) { search.prepare(); }); },
          "Makes later searches faster, until the next change.")
      .def(
          "set_cell",
          [](Search& self, handle cell, bool solid) {
            self.with([at = argument<Cell>(cell, "cell"), solid](GridSearch& search) {
              search.set_cell(at, solid);
            });
          },
          arg("cell"), arg("solid"), "Makes a cell a wall, or frees it.")
      .def(
          "set_weight",
          [](Search& self, handle cell, double weight) {
            self.with([at = argument<Cell>(cell, "cell"), weight](GridSearch& search) {
              search.set_weight(at, weight);
            });
          },
          arg("cell"), arg("weight"), "A weight of 0 makes the cell a wall.");
}

}  // namespace

void bind_grids(py::module_& module) {
  bind_kernels(module);
  bind_search(module);
}

}  // namespace voxway::python
