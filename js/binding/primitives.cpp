#include "primitives.hpp"

#include <span>
#include <vector>

namespace voxway::wire {
namespace {

/// A size, then as many values as it has cells.
template <class T>
void read_grid(Request& in, Grid3D<T>& values) {
  Size size;
  read_size_like(in, size);
  values = Grid3D<T>(size);
  const std::span<const std::byte> from = in.bytes();
  if (!from.empty()) std::memcpy(values.values().data(), from.data(), from.size());
}

}  // namespace

void read_string(Request& in, std::string& value) {
  const auto letters = in.bytes();
  value = std::string(reinterpret_cast<const char*>(letters.data()), letters.size());
}

void read_point_like(Request& in, Point& point) { point = {in.number(), in.number(), in.number()}; }

void write_point(Reply& out, const Point& point) {
  for (const double value : {point.x, point.y, point.z}) out.number(value);
}

void write_poses(Reply& out, std::span<const Person> people) {
  std::vector<std::array<double, 7>> poses;
  poses.reserve(people.size());
  for (const Person& person : people) {
    const auto [at, heading] = std::pair(person.position, person.heading);
    poses.push_back({at.x, at.y, at.z, heading.x, heading.y, heading.z, person.present ? 1.0 : 0.0});
  }
  out.array(poses);
}

void read_end(Request& in, End& end) {
  if (in.flag()) {
    read_string(in, end.value.emplace<std::string>());
  } else if (in.flag()) {
    read_location(in, end.location.emplace());
    end.value = end.location->at;
  } else {
    read_point_like(in, end.value.emplace<Point>());
  }
}

void read_cell_like(Request& in, Cell& cell) {
  cell = {in.integer("a cell's x"), in.integer("a cell's y"), in.integer("a cell's z")};
}

void read_size_like(Request& in, Size& size) {
  size = {in.integer("a grid's width"), in.integer("a grid's height"), in.integer("a grid's depth")};
}

BitGrid solid_cells(const Grid3D<std::uint8_t>& cells) {
  const Size size = cells.size();
  BitGrid solid(size);
  const std::uint8_t* value = cells.values().data();
  for (int z = 0; z < size.z; ++z)
    for (int y = 0; y < size.y; ++y)
      for (int x = 0; x < size.x; ++x) solid.set({x, y, z}, *value++ != 0);
  return solid;
}

void read_weights(Request& in, Grid3D<double>& weights) { read_grid(in, weights); }

void read_cells(Request& in, Grid3D<std::uint8_t>& materials) { read_grid(in, materials); }

void read_cells(Request& in, BitGrid& solid) {
  Grid3D<std::uint8_t> cells;
  read_grid(in, cells);
  solid = solid_cells(cells);
}

void write_cells(Reply& out, const BitGrid& solid) {
  const Size size = solid.size();
  Grid3D<std::uint8_t> cells(size);
  std::uint8_t* value = cells.values().data();
  for (int z = 0; z < size.z; ++z)
    for (int y = 0; y < size.y; ++y)
      for (int x = 0; x < size.x; ++x) *value++ = solid[{x, y, z}] ? 1 : 0;
  for (const int side : {size.x, size.y, size.z}) out.number(side);
  out.array(cells.values());
}

}  // namespace voxway::wire
