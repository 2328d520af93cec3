// Debian has Clipper only compiled, so in WebAssembly the page supplies its port to JavaScript.
#include "io/map/clipping.hpp"

#include <cmath>
#include <cstddef>
#include <initializer_list>

#ifdef __EMSCRIPTEN__
/// A list is its length and its items, and a point two whole numbers. The first two return how many numbers
/// their list of polygons has, and the third fetches them. js/viewer/plans/clipper.ts is the other end.
extern "C" std::size_t voxway_clip(const double* lines, std::size_t size, int operation, int winding);
extern "C" std::size_t voxway_offset(const double* lines, std::size_t size, double distance, int corners,
                                     int ends);
extern "C" void voxway_take_polygons(double* out);
#elif defined(VOXWAY_WITHOUT_CLIPPER)
#include "io/fail.hpp"
#else
#include <polyclipping/clipper.hpp>

#include "base/parallel.hpp"
#endif

namespace voxway::clipping {

#ifdef __EMSCRIPTEN__

namespace {

void append(const std::vector<Outline>& lines, std::vector<double>& numbers) {
  numbers.push_back(lines.size());
  for (const Outline& line : lines) {
    numbers.push_back(line.size());
    for (const Vec2 p : line)
      numbers.insert(numbers.end(), {std::round(p.x * steps_per_metre), std::round(p.z * steps_per_metre)});
  }
}

std::vector<Polygon> take_polygons(std::size_t size) {
  std::vector<double> numbers(size);
  voxway_take_polygons(numbers.data());
  const double* next = numbers.data();
  std::vector<Polygon> polygons(static_cast<std::size_t>(*next++));
  for (Polygon& polygon : polygons) {
    polygon.resize(static_cast<std::size_t>(*next++));
    for (Outline& ring : polygon) {
      ring.resize(static_cast<std::size_t>(*next++));
      for (Vec2& p : ring) p = Vec2{*next++, *next++} * (1 / steps_per_metre);
      ring.push_back(ring.front());
    }
  }
  return polygons;
}

}  // namespace

std::vector<Polygon> clip(const std::vector<Outline>& subject, const std::vector<Outline>& others,
                          Operation operation, Winding winding) {
  std::vector<double> numbers;
  append(subject, numbers);
  append(others, numbers);
  return take_polygons(voxway_clip(numbers.data(), numbers.size(), int(operation), int(winding)));
}

std::vector<Polygon> offset(const std::vector<Outline>& lines, double distance, Corners corners, Ends ends) {
  std::vector<double> numbers;
  append(lines, numbers);
  return take_polygons(
      voxway_offset(numbers.data(), numbers.size(), distance * steps_per_metre, int(corners), int(ends)));
}

#elif defined(VOXWAY_WITHOUT_CLIPPER)

constexpr const char* clipped_formats = "drawings, venues and visitors' maps";

std::vector<Polygon> clip(const std::vector<Outline>&, const std::vector<Outline>&, Operation, Winding) {
  fail_without("Clipper", clipped_formats);
}
std::vector<Polygon> offset(const std::vector<Outline>&, double, Corners, Ends) {
  fail_without("Clipper", clipped_formats);
}

#else

namespace {

ClipperLib::Paths paths_of(const std::vector<Outline>& lines) {
  ClipperLib::Paths paths;
  for (const Outline& line : lines) {
    ClipperLib::Path& path = paths.emplace_back();
    for (const Vec2 p : line)
      path.emplace_back(std::llround(p.x * steps_per_metre), std::llround(p.z * steps_per_metre));
  }
  return paths;
}

Outline ring_of(const ClipperLib::Path& path) {
  Outline ring;
  for (const ClipperLib::IntPoint p : path)
    ring.push_back(Vec2{1.0 * p.X, 1.0 * p.Y} * (1 / steps_per_metre));
  ring.push_back(ring.front());
  return ring;
}

std::vector<Polygon> clip_paths(const ClipperLib::Paths& subject, const ClipperLib::Paths& others,
                                Operation operation, Winding winding) {
  throw_if_cancelled();
  ClipperLib::Clipper clipper;
  clipper.AddPaths(subject, ClipperLib::ptSubject, true);
  clipper.AddPaths(others, ClipperLib::ptClip, true);
  ClipperLib::PolyTree tree;
  clipper.Execute(ClipperLib::ClipType(operation), tree, ClipperLib::PolyFillType(winding));
  std::vector<Polygon> polygons;
  for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
    if (node->IsHole()) continue;
    Polygon& polygon = polygons.emplace_back(1, ring_of(node->Contour));
    for (const ClipperLib::PolyNode* hole : node->Childs) polygon.push_back(ring_of(hole->Contour));
  }
  return polygons;
}

}  // namespace

std::vector<Polygon> clip(const std::vector<Outline>& subject, const std::vector<Outline>& others,
                          Operation operation, Winding winding) {
  return clip_paths(paths_of(subject), paths_of(others), operation, winding);
}

std::vector<Polygon> offset(const std::vector<Outline>& lines, double distance, Corners corners, Ends ends) {
  ClipperLib::ClipperOffset strip;
  ClipperLib::Paths paths;
  strip.AddPaths(paths_of(lines), ClipperLib::JoinType(corners), ClipperLib::EndType(ends));
  strip.Execute(paths, distance * steps_per_metre);
  return clip_paths(paths, {}, Operation::both, Winding::non_zero);
}

#endif

}  // namespace voxway::clipping
