// Finds a way through the air, or what prevents one.
#pragma once

#include <optional>
#include <span>

#include "flight/roadmap.hpp"
#include "voxway/route.hpp"

namespace voxway::flight {

struct Way {
  enum class Outcome { found, none, too_large };

  Outcome outcome = Outcome::none;
  Path path;  ///< Clear, but not yet shortened. If no goal is reached, it leads as near to one as the search
              ///< came.
};

/// The sphere has to fit at `from` and at the goals.
Way find_way(const Sphere& sphere, Point from, std::span<const Point> goals,
             const Roadmap* roadmap = nullptr);

/// Replaces a way to one of the goals if the sphere's prices make another one cheaper.
void find_cheaper(const Sphere& sphere, Path& way, std::span<const Point> goals);

/// A way to the point nearest to a goal that cannot be reached.
Path find_closest(const Sphere& sphere, Point from, std::span<const Point> goals);

struct Barrier {
  Why::Kind kind = Why::Kind::disconnected;
  Contact contact;
  double width = 0;  ///< Of the widest gap; if disconnected, the least width that was ruled out.
  Path way = {};     ///< Not empty if that gap turns out to be wide enough.
};

/// Why `failed`, the result of find_way, reached no goal.
Barrier find_barrier(const Sphere& sphere, const Path& failed, std::span<const Point> goals);

/// The index of the first of the points that is nearest.
std::size_t nearest_of(std::span<const Point> points, Point to);

}  // namespace voxway::flight
