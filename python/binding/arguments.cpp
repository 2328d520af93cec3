#include "arguments.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace voxway::python {
namespace {

template <class T>
void read_scalar(py::handle value, const char* name, const char* wanted, T& out, bool convert = true) {
  py::detail::make_caster<T> caster;
  if (!caster.load(value, convert)) refuse(value, name, wanted);
  out = py::detail::cast_op<T>(std::move(caster));
}

/// `words` are in the order of the enumeration.
template <class Enum>
void read_choice(py::handle value, const char* name, std::initializer_list<std::string> words, Enum& out) {
  const auto found = std::ranges::find(words, argument<std::string>(value, name));
  if (found == words.end()) {
    throw Error(py::str("{} must be one of {}, not {!r}")
                    .format(name, std::vector(words), value)
                    .template cast<std::string>());
  }
  out = static_cast<Enum>(found - words.begin());
}

/// A sequence of `least` to `most` items.
py::sequence sequence_of(py::handle value, const char* name, py::ssize_t least, py::ssize_t most,
                         const char* wanted) {
  const py::ssize_t size = PySequence_Size(value.ptr());
  PyErr_Clear();
  if (size < least || size > most || py::isinstance<py::str>(value)) refuse(value, name, wanted);
  return py::reinterpret_borrow<py::sequence>(value);
}

/// An array of shape (n, 3), or with `dimensions` 3 of shape (n, 3, 3). An empty list has no rows.
Array<double> triples_of(py::handle value, const char* name, int dimensions) {
  Array<double> array = Array<double>::ensure(value);
  if (!array || (array.size() > 0 &&
                 (array.ndim() != dimensions || array.shape(1) != 3 || array.shape(dimensions - 1) != 3)))
    refuse(value, name, dimensions == 2 ? "an array of shape (n, 3)" : "an array of shape (n, 3, 3)");
  return array;
}

template <class T>
std::pair<Array<T>, Size> grid_of(py::handle value, const char* name) {
  const py::array given = py::array::ensure(value);
  if (!given || given.ndim() < 2 || given.ndim() > 3 || std::strchr("biuf", given.dtype().kind()) == nullptr)
    refuse(value, name, "an array of shape (sz, sy, sx) or (sy, sx)");
  const auto side = [&](int last) {
    return last > given.ndim()
               ? 1
               : int(std::min<py::ssize_t>(given.shape(given.ndim() - last), Size::max_side + 1));
  };
  const Size size = {side(1), side(2), side(3)};
  check_grid_size(size);
  return {Array<T>(given), size};
}

Keywords fields_of(py::handle value, const char* name) {
  if (!py::isinstance<py::dict>(value)) refuse(value, name, "a list of dictionaries");
  return Keywords(py::reinterpret_borrow<py::dict>(value));
}

}  // namespace

void refuse(py::handle value, const char* name, const std::string& wanted) {
  const py::object given =
      py::isinstance<py::array>(value)
          ? py::str("an array of {} of shape {}").format(value.attr("dtype"), value.attr("shape"))
          : py::module_::import("reprlib").attr("repr")(value);
  throw py::type_error(py::str("{} must be {}, not {}").format(name, wanted, given).cast<std::string>());
}

void read(py::handle value, const char* name, double& out) { read_scalar(value, name, "a number", out); }
void read(py::handle value, const char* name, int& out) { read_scalar(value, name, "a whole number", out); }
void read(py::handle value, const char* name, std::uint32_t& out) {
  read_scalar(value, name, "a whole number from 0", out);
}
void read(py::handle value, const char* name, std::uint64_t& out) {
  read_scalar(value, name, "a whole number from 0", out);
}
void read(py::handle value, const char* name, bool& out) { read_scalar(value, name, "True or False", out); }
void read(py::handle value, const char* name, std::string& out) { read_scalar(value, name, "a string", out); }

void read(py::handle value, const char* name, Point& out) {
  const py::sequence items = sequence_of(value, name, 3, 3, "three numbers");
  out = {argument<double>(items[0], name), argument<double>(items[1], name),
         argument<double>(items[2], name)};
}

void read(py::handle value, const char* name, Location& out) {
  if (!py::isinstance<Location>(value)) refuse(value, name, "a Location, as locate gives");
  out = value.cast<Location>();
}

void read(py::handle value, const char* name, Cell& out) {
  const py::sequence items = sequence_of(value, name, 2, 3, "(x, y) or (x, y, z)");
  out = {argument<int>(items[0], name), argument<int>(items[1], name),
         items.size() == 3 ? argument<int>(items[2], name) : 0};
}

void read(py::handle value, const char* name, LongBody& out) {
  const py::sequence items = sequence_of(value, name, 2, 2, "(length, width)");
  out = {argument<double>(items[0], name), argument<double>(items[1], name)};
}

void read(py::handle value, const char* name, std::vector<Point>& out) {
  copy_rows(triples_of(value, name, 2), out);
}

void read(py::handle value, const char* name, std::vector<std::array<Point, 3>>& out) {
  copy_rows(triples_of(value, name, 3), out);
}

void read(py::handle value, const char* name, std::vector<std::array<std::uint32_t, 3>>& out) {
  const Array<double> array = triples_of(value, name, 2);
  out.resize(array.size() / 3);
  for (std::size_t i = 0; i < 3 * out.size(); ++i) {
    const double index = array.data()[i];
    if (!(index >= 0 && index <= UINT32_MAX) || index != std::uint32_t(index))
      throw Error(py::str("{}[{}] has {}, which is no index of a vertex")
                      .format(name, i / 3, index)
                      .cast<std::string>());
    out[i / 3][i % 3] = std::uint32_t(index);
  }
}

End end_of(py::handle value, const char* name) {
  if (py::isinstance<Location>(value)) return value.cast<Location>();
  return py::isinstance<py::str>(value) ? End(argument<std::string>(value, name))
                                        : End(argument<Point>(value, name));
}

void read(py::handle value, const char* name, std::vector<End>& out) {
  if (py::isinstance<py::str>(value) || py::isinstance<Location>(value))
    return out.push_back(end_of(value, name));
  if (py::isinstance<py::array>(value) && py::reinterpret_borrow<py::array>(value).dtype().kind() == 'f') {
    const auto points = argument<std::vector<Point>>(value, name);
    return out.assign(points.begin(), points.end());
  }
  if (!py::isinstance<py::iterable>(value)) refuse(value, name, "a list of points or names");
  for (const py::handle item : value) out.push_back(end_of(item, name));
}

void read(py::handle value, const char* name, std::vector<AreaCost>& out) {
  if (!py::isinstance<py::dict>(value)) refuse(value, name, "a dictionary, like {'Water': 3}");
  for (const auto& [pattern, factor] : py::reinterpret_borrow<py::dict>(value))
    out.push_back({argument<std::string>(pattern, name), argument<double>(factor, name)});
}

py::array array_of(const BitGrid& grid) {
  const Size size = grid.size();
  Array<bool> array({size.z, size.y, size.x});
  bool* next = array.mutable_data();
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) *next++ = grid[{x, y, z}];
    }
  }
  return array;
}

BitGrid bits_of(py::handle value, const char* name) {
  const auto [array, size] = grid_of<bool>(value, name);
  BitGrid out(size);
  const auto* next = reinterpret_cast<const std::uint8_t*>(array.data());
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      const std::span<std::uint64_t> row = out.row(y, z);
      for (int x = 0; x < size.x; ++x) row[x >> 6] |= std::uint64_t{*next++ != 0} << (x & 63);
    }
  }
  return out;
}

void read(py::handle value, const char* name, BitGrid& out) { out = bits_of(value, name); }

void read(py::handle value, const char* name, Grid3D<double>& out) {
  const auto [array, size] = grid_of<double>(value, name);
  out = Grid3D<double>(size);
  std::copy_n(array.data(), array.size(), out.values().begin());
}

void read(py::handle value, const char* name, Object& out) {
  fields_of(value, name)
      .need("name", out.name)
      .need("first_triangle", out.first_triangle)
      .take("aliases", out.aliases)
      .take("id", out.id)
      .finish();
}

void read(py::handle value, const char* name, Floor& out) {
  fields_of(value, name).need("name", out.name).need("elevation", out.elevation).finish();
}

void read(py::handle value, const char* name, Place& out) {
  Keywords fields = fields_of(value, name);
  fields.need("name", out.name).need("at", out.at).take("number", out.number).take("room", out.room);
  fields.take("id", out.id).take("floor", out.floor).take("cost", out.cost).finish();
}

void read(py::handle value, const char* name, Door& out) {
  Keywords fields = fields_of(value, name);
  fields.need("name", out.name).need("at", out.at).need("width", out.width).need("height", out.height);
  fields.take("id", out.id).take("along", out.along).take("floor", out.floor).take("exit", out.exit).finish();
}

void read(py::handle value, const char* name, Link& out) {
  Keywords fields = fields_of(value, name);
  fields.need("name", out.name).need("stops", out.stops).take("kind", out.kind).take("cost", out.cost);
  fields.take("one_way", out.one_way).take("closed", out.closed).take("capacity", out.capacity).finish();
}

void read(py::handle value, const char* name, Zone& out) {
  Keywords fields = fields_of(value, name);
  fields.need("name", out.name).need("min", out.min).need("max", out.max);
  fields.take("cost", out.cost).take("closed", out.closed).finish();
}

void read(py::handle value, const char* name, Graph::Edge& out) {
  std::uint32_t from = 0, to = 0;
  if (py::isinstance<py::dict>(value)) {
    fields_of(value, name)
        .need("from", from)
        .need("to", to)
        .take("cost", out.cost)
        .take("one_way", out.one_way)
        .finish();
  } else {
    const py::sequence ends = sequence_of(value, name, 2, 2, "pairs of indices, or dictionaries");
    read(ends[0], name, from);
    read(ends[1], name, to);
  }
  out.from = from;
  out.to = to;
}

void read(py::handle value, const char* name, Up& out) { read_choice(value, name, {"y", "z"}, out); }
void read(py::handle value, const char* name, Unit& out) {
  read_choice(value, name, {"mm", "cm", "m", "in", "ft"}, out);
}
void read(py::handle value, const char* name, Language& out) { read_choice(value, name, {"en", "zh"}, out); }
void read(py::handle value, const char* name, LinkKind& out) {
  read_choice(value, name, {"lift", "stairs", "escalator", "ramp", "door", "drop", "climb", "jump"}, out);
}
void read(py::handle value, const char* name, Obstacle::Shape& out) {
  read_choice(value, name, {"box", "cylinder", "mesh"}, out);
}
void read(py::handle value, const char* name, Axis& out) { read_choice(value, name, {"x", "y", "z"}, out); }
void read(py::handle value, const char* name, Border& out) {
  read_choice(value, name, {"empty", "solid", "wrap"}, out);
}
void read(py::handle value, const char* name, Corners& out) {
  read_choice(value, name, {"strict", "loose", "any"}, out);
}
void read(py::handle value, const char* name, Heuristic& out) {
  read_choice(value, name, {"automatic", "manhattan", "octile", "euclidean", "none"}, out);
}

Keywords& Keywords::take(Agent& agent) {
  std::optional<bool> is_step_free;
  take("step_free", is_step_free);
  if (is_step_free) {
    const Agent like = *is_step_free ? step_free : Agent{};
    agent.step = like.step;
    agent.slope = like.slope;
    agent.stairs = like.stairs;
  }
  take("radius", agent.radius)
      .take("height", agent.height)
      .take("step", agent.step)
      .take("slope", agent.slope);
  return take("stairs", agent.stairs)
      .take("drop", agent.drop)
      .take("climb", agent.climb)
      .take("jump", agent.jump);
}

Keywords& Keywords::take_rules(RouteOptions& options) {
  return take(options.agent)
      .take("snap", options.snap)
      .take("cost", options.cost)
      .take("slope_cost", options.slope_cost)
      .take("avoid", options.avoid);
}

Keywords& Keywords::take(RouteOptions& options) {
  take_rules(options)
      .take("margin", options.margin)
      .take("closest", options.closest)
      .take("smooth", options.smooth);
  take("fly", options.fly).take("directions", options.directions).take("why", options.why);
  return take("any_order", options.any_order).take("language", options.language).take("body", options.body);
}

Keywords& Keywords::take(BakeOptions& options) {
  std::optional<std::vector<double>> bounds;
  take("bounds", bounds);
  if (bounds && bounds->size() != 4) throw Error("bounds must be four numbers: x0, z0, x1 and z1");
  if (bounds) std::ranges::copy(*bounds, options.bounds.emplace().begin());
  return take(options.agent).take("cell", options.cell).take("gap", options.gap);
}

Keywords& Keywords::take(ReadOptions& options) {
  take("up", options.up).take("unit", options.unit).take("pixel", options.pixel);
  take("exclude", options.exclude).take("walls", options.walls).take("doors", options.doors);
  return take("thin", options.thin)
      .take("unknown_free", options.unknown_free)
      .take("find_rooms", options.find_rooms);
}

Keywords& Keywords::take(PersonOptions& options) {
  return take_rules(options.route)
      .take("speed", options.speed)
      .take("start", options.start)
      .take("stay", options.stay)
      .take("reach", options.reach)
      .take("closest", options.closest)
      .take("priority", options.priority)
      .take("acceleration", options.acceleration)
      .take("turn_rate", options.turn_rate);
}

void Keywords::finish() const {
  if (taken_.size() == given_.size()) return;
  for (const auto& [key, value] : given_) {
    if (std::ranges::count(taken_, py::str(key).cast<std::string>()) == 0)
      throw py::type_error("unexpected keyword " + py::repr(key).cast<std::string>());
  }
}

}  // namespace voxway::python
