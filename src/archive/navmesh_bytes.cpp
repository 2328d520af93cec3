// Numbers are whole multiples of a unit, and measured from something near, so that most take three bytes or
// fewer.
#include "archive/navmesh_bytes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "navmesh/validate.hpp"

namespace voxway::archive {
namespace {

using navmesh::Detail;
using navmesh::HeightTree;

// Units to the metre, or for a gradient and a direction to 1.
constexpr double corner_units = 0x1p20;
constexpr double offset_units = 0x1p16;
constexpr double height_units = 1e5;
constexpr double gradient_units = 0x1p20;
constexpr double direction_units = 0x1p22;
constexpr double width_units = 1e4;
constexpr double headroom_units = 1e3;

/// What a node of a height tree is. Higher numbers count back among the planes.
enum NodeCode : std::uint8_t { cut_node, flight_node, new_plane };

class NavMeshWriter {
 public:
  NavMeshWriter(ByteWriter& writer, const navmesh::NavMesh& navmesh)
      : writer_(writer), navmesh_(navmesh), numbers_(navmesh.sides().size(), -1) {}

  void add_polygon(std::int32_t index) {
    const navmesh::Polygon& polygon = navmesh_.polygons()[index];
    const Detail& detail = *polygon.detail;
    const auto sides = navmesh_.sides().subspan(polygon.first_side, polygon.side_count);
    const auto is_known = [&](const navmesh::Side& side) {
      return side.twin >= 0 && numbers_[side.twin] >= 0;
    };
    writer_.varint(2 * sides.size() + std::size_t(detail.hilly));
    for (std::int32_t i = 0; i < polygon.side_count; ++i)
      writer_.varint(is_known(sides[i]) ? count_ + i - numbers_[sides[i].twin] : 0);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const Vec2 at = navmesh_.corners_of(index)[i];
      const Vec2 next =
          Vec2{std::round(at.x * corner_units), std::round(at.z * corner_units)} * (1 / corner_units);
      if (!is_known(sides[i]) && !is_known(sides[(i > 0 ? i : sides.size()) - 1])) {
        number(next.x - corner_.x, corner_units);
        number(next.z - corner_.z, corner_units);
      }
      corner_ = next;
    }
    for (std::int32_t i = 0; i < polygon.side_count; ++i) numbers_[polygon.first_side + i] = count_++;
    add_node(detail.heights, detail.heights.root);
    const Vec2 gradient = detail.heights.root == ~0 ? detail.heights.planes[0].gradient : Vec2{1, 1};
    if (std::llround(gradient.x * gradient_units) != 0 || std::llround(gradient.z * gradient_units) != 0) {
      add_height(detail.low - 1 / height_units);
      add_height(detail.high + 1 / height_units);
      number(detail.climb, width_units);
    }
    if (std::exchange(has_flight_, false)) add_flight(detail.heights.flight);
    writer_.varint(
        polygon.headroom < float(farthest) ? 1 + std::uint64_t(polygon.headroom * headroom_units + 0.01) : 0);
    writer_.varint(detail.bottlenecks.size());
    for (const auto& [line, width] : detail.bottlenecks) {
      const double sign = std::pair(line.normal.x, line.normal.z) < std::pair(0.0, 0.0) ? -1 : 1;
      if (!add_reference(bottlenecks_,
                         {sign * line.normal.x, sign * line.normal.z, sign * line.offset, width}, 0))
        continue;
      add_line(line);
      number(width, width_units);
    }
  }

 private:
  using Known = std::map<std::array<double, 4>, std::size_t>;

  void number(double value, double units) { writer_.signed_varint(std::llround(value * units)); }

  void add_height(double height) {
    const std::int64_t next = std::llround(height * height_units);
    writer_.signed_varint(next - std::exchange(height_, next));
  }

  /// True if it is new.
  bool add_reference(Known& known, const std::array<double, 4>& key, std::size_t code) {
    const auto [found, is_new] = known.try_emplace(key, known.size());
    writer_.varint(code + (is_new ? 0 : known.size() - found->second));
    return is_new;
  }

  void add_line(const Line& line) {
    // The way round the square |x| + |z| = 1, on which each side counts 1.
    const double x = line.normal.x / (std::abs(line.normal.x) + std::abs(line.normal.z));
    const auto way = std::uint32_t(std::llround((line.normal.z >= 0 ? 1 - x : 3 + x) * direction_units));
    writer_.value(std::array{std::uint8_t(way), std::uint8_t(way >> 8), std::uint8_t(way >> 16)});
    number(line.distance(corner_), offset_units);
  }

  void add_plane(const Plane& plane) {
    number(plane.gradient.x, gradient_units);
    number(plane.gradient.z, gradient_units);
    add_height(plane.at(corner_));
  }

  void add_flight(const navmesh::Flight& flight) {
    add_plane(flight.ramp);
    add_height(flight.treads[0].base);
    number(flight.rise, corner_units);
    writer_.varint(flight.treads.size());
  }

  void add_node(const HeightTree& heights, std::int32_t node) {
    if (node >= 0) {
      writer_.varint(cut_node);
      add_line(heights.cuts[node].line);
      for (const std::int32_t side : heights.cuts[node].sides) add_node(heights, side);
    } else if (node == HeightTree::on_flight) {
      writer_.varint(flight_node);
      has_flight_ = true;
    } else if (const Plane& plane = heights.planes[~node];
               add_reference(planes_, {plane.gradient.x, plane.gradient.z, plane.base, 0}, new_plane)) {
      add_plane(plane);
    }
  }

  ByteWriter& writer_;
  const navmesh::NavMesh& navmesh_;
  std::vector<std::int32_t> numbers_;  // Of the sides that have been written.
  std::int32_t count_ = 0;
  Vec2 corner_;  // The last, like the next.
  std::int64_t height_ = 0;
  bool has_flight_ = false;
  Known planes_;
  Known bottlenecks_;
};

class NavMeshReader {
 public:
  navmesh::Draft draft;

  explicit NavMeshReader(ByteReader& reader) : reader_(reader) {}

  void add_polygon(Detail& detail) {
    const std::uint64_t head = reader_.varint();
    if (head / 2 < 3 || head / 2 > reader_.left()) refuse_damaged();
    detail.hilly = head % 2 == 1;
    draft.polygons.push_back({std::int32_t(draft.sides.size()), std::int32_t(head / 2), &detail});
    add_sides(draft.polygons.back());
    HeightTree& heights = detail.heights;
    has_flight_ = false;
    heights.root = add_node(heights, 0);
    if (heights.root == ~0 && heights.planes[0].level()) {
      detail.low = detail.high = float(heights.planes[0].base);
    } else {
      detail.low = float(height());
      detail.high = std::nextafter(float(height()), float(infinity));
      detail.climb = float(number(width_units));
      if (!(detail.low < detail.high && detail.climb >= 0 && detail.climb <= 1)) refuse_damaged();
    }
    if (has_flight_) add_flight(heights.flight);
    const std::uint64_t headroom = reader_.varint();
    detail.cover = float(headroom == 0 ? infinity : double(headroom - 1) / headroom_units);
    detail.bottlenecks.resize(reader_.count());
    for (navmesh::Bottleneck& one : detail.bottlenecks) {
      const std::uint64_t back = reader_.varint();
      if (back == 0) bottlenecks_.push_back({line(), float(number(width_units))});
      one = earlier(bottlenecks_, back);
    }
  }

 private:
  static double within_range(double value) {
    if (!(std::abs(value) <= 64 * farthest)) refuse_damaged();
    return value;
  }

  template <class T>
  static const T& earlier(const std::vector<T>& all, std::uint64_t back) {
    if (back > all.size()) refuse_damaged();
    return all[all.size() - std::max<std::size_t>(back, 1)];
  }

  double number(double units) { return within_range(double(reader_.signed_varint()) / units); }
  double height() { return within_range((height_ += double(reader_.signed_varint())) / height_units); }

  Line line() {
    const auto bytes = reader_.read<std::array<std::uint8_t, 3>>();
    const double way = (bytes[0] | bytes[1] << 8 | bytes[2] << 16) / direction_units;
    const double x = way <= 2 ? 1 - way : way - 3;
    const Vec2 normal = unit({x, (way <= 2 ? 1 : -1) * (1 - std::abs(x))});
    return {normal, dot(normal, corner_) - number(offset_units)};
  }

  Plane plane() {
    const Vec2 gradient = {number(gradient_units), number(gradient_units)};
    return {gradient, height() - dot(gradient, corner_)};
  }

  void add_sides(const navmesh::Polygon& polygon) {
    std::vector<navmesh::Draft::Side>& sides = draft.sides;
    const std::int32_t first = polygon.first_side;
    const std::int32_t end = first + polygon.side_count;
    sides.resize(end);
    for (std::int32_t side = first; side < end; ++side) {
      next_.push_back(side + 1 < end ? side + 1 : first);
      const std::uint64_t back = reader_.varint();
      if (back == 0) continue;
      if (back > std::uint64_t(side) || side - std::int32_t(back) >= first || sides[side - back].twin >= 0)
        refuse_damaged();
      sides[side].twin = side - std::int32_t(back);
      sides[sides[side].twin].twin = side;
    }
    for (std::int32_t side = first, before = end - 1; side < end; before = side++) {
      if (sides[side].twin >= 0) {
        corner_ = sides[next_[sides[side].twin]].from;
      } else if (sides[before].twin >= 0) {
        corner_ = sides[sides[before].twin].from;
      } else {
        corner_ = {within_range(corner_.x + number(corner_units)),
                   within_range(corner_.z + number(corner_units))};
      }
      sides[side].from = corner_;
    }
  }

  void add_flight(navmesh::Flight& flight) {
    constexpr std::uint64_t most_treads = 100'000;
    flight.ramp = plane();
    const double lowest = height();
    flight.rise = number(corner_units);
    const std::uint64_t count = reader_.varint();
    treads_ += count;
    if (flight.ramp.level() || flight.rise <= 0 || count == 0 || count > most_treads ||
        treads_ > most_treads + 100 * next_.size())
      refuse_damaged();
    for (std::uint64_t i = 0; i < count; ++i) flight.treads.push_back({{}, lowest + double(i) * flight.rise});
  }

  std::int32_t add_node(HeightTree& heights, int depth) {
    const std::uint64_t code = reader_.varint();
    if (code == flight_node) {
      has_flight_ = true;
      return HeightTree::on_flight;
    }
    if (code >= new_plane) {
      if (code == new_plane) planes_.push_back(plane());
      heights.planes.push_back(earlier(planes_, code - new_plane));
      return ~std::int32_t(heights.planes.size() - 1);
    }
    if (depth == HeightTree::deepest) refuse_damaged();
    const std::size_t node = heights.cuts.size();
    heights.cuts.push_back({line(), {}});
    const std::array sides = {add_node(heights, depth + 1), add_node(heights, depth + 1)};
    heights.cuts[node].sides = sides;
    return std::int32_t(node);
  }

  ByteReader& reader_;
  std::vector<std::int32_t> next_;  // Of each side.
  Vec2 corner_;
  double height_ = 0;
  bool has_flight_ = false;
  std::uint64_t treads_ = 0;
  std::vector<Plane> planes_;
  std::vector<navmesh::Bottleneck> bottlenecks_;
};

}  // namespace

void write_navmesh(ByteWriter& writer, const navmesh::NavMesh& navmesh) {
  const auto is_live = [](const navmesh::Polygon& polygon) { return polygon.side_count > 0; };
  writer.value(navmesh.gait());
  writer.varint(std::count_if(navmesh.polygons().begin(), navmesh.polygons().end(), is_live));
  NavMeshWriter polygons(writer, navmesh);
  for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i) {
    if (is_live(navmesh.polygons()[i])) polygons.add_polygon(i);
  }
}

std::shared_ptr<const navmesh::NavMesh> read_navmesh(ByteReader& reader) {
  const auto gait = reader.read<navmesh::Gait>();
  for (const double measure :
       {gait.radius - 2 * wall_slack, gait.height - gait.step, gait.step, gait.stride, gait.gap}) {
    if (!(measure >= 0 && measure <= farthest)) refuse_damaged();
  }
  const auto details = std::make_shared<std::vector<Detail>>(reader.count());
  NavMeshReader polygons(reader);
  polygons.draft.polygons.reserve(details->size());
  for (Detail& detail : *details) polygons.add_polygon(detail);
  auto navmesh = std::make_shared<const navmesh::NavMesh>(polygons.draft, details, gait);
  if (find_fault(*navmesh).what != nullptr) refuse_damaged();
  return navmesh;
}

}  // namespace voxway::archive
