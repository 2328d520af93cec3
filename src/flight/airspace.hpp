// Flight: a sphere through the free space between triangles. All points are in local Y-up metres.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "flight/roadmap.hpp"
#include "scene/areas.hpp"
#include "voxway/route.hpp"

namespace voxway {

/// The faces that many airspaces share, and the roadmaps that have been prepared among them.
struct SharedAir {
  explicit SharedAir(std::vector<flight::Face> faces) : tree(std::move(faces)) {}

  flight::TriangleTree tree;
  mutable std::mutex mutex;
  mutable std::vector<std::shared_ptr<const flight::Roadmap>> roadmaps;  ///< The newest is last.
};

/// Any number of threads may query it.
class Airspace {
 public:
  struct ClosedZone {
    Point min;
    Point max;
    std::uint32_t id = 0;
  };
  /// The name of an object or a zone, which share one range of ids. It may be empty.
  using NameOf = std::function<std::string(std::uint32_t id)>;

  /// The faces are these, and those of `base` whose ids are not `hidden`. A gap of `2 * radius + cell` is
  /// always passed. They are `scale` times the size of the model, whose metres Why::text gives.
  Airspace(std::vector<flight::Face> faces, std::vector<ClosedZone> closed, double cell, double scale = 1,
           const std::shared_ptr<const SharedAir>& base = {}, std::vector<std::uint32_t> hidden = {});

  /// Makes the roadmap of the base for a radius, which repays its time after some ten flights.
  void prepare(double radius) const;

  /// The route to the goal that costs least, without directions. Its headroom is measured
  /// from the centre. Why::text holds no coordinates. Throws if the search outgrows its memory.
  [[nodiscard]] Route fly(Point from, std::span<const Point> goals, const RouteOptions& options,
                          const NameOf& name_of, const std::vector<scene::Area>& priced = {}) const;
  /// The nearest place where the sphere fits, within `options.snap` and not through a face.
  [[nodiscard]] std::optional<Point> snap(Point near, const RouteOptions& options) const;
  [[nodiscard]] bool is_clear(Point a, Point b, double radius) const;
  /// A point that can be reached from `from`, no more than `within` from it. The same seed gives the same
  /// point.
  [[nodiscard]] std::optional<Point> random_point(Point from, std::uint64_t seed, const RouteOptions& options,
                                                  double within) const;

 private:
  [[nodiscard]] std::shared_ptr<const flight::Roadmap> roadmap_for(double radius) const;
  [[nodiscard]] const ClosedZone* zone_at(Point at) const;
  [[nodiscard]] Route blocked(Status status, Point at, const RouteOptions& options,
                              const NameOf& name_of) const;

  std::vector<ClosedZone> closed_;
  std::shared_ptr<const SharedAir> base_;  // Null if any of it is hidden.
  flight::TriangleTree tree_;
  double cell_;
  double scale_;
};

}  // namespace voxway
