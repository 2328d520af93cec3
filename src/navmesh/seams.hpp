// Joins polygons that were made apart, wherever two sides of one seam overlap.
#pragma once

#include <cstdint>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

/// It keeps its storage from one draft to the next.
class SeamJoiner {
 public:
  /// A seam with this bit is a line in plan that several storeys may meet.
  static constexpr std::uint64_t by_height = std::uint64_t{1} << 63;

  /// The same polygons, with their open sides divided and joined. What a side does not share stays a wall.
  /// The result lasts until the next call.
  Draft& join(const Draft& draft, double step);

 private:
  struct OpenSide {
    std::uint64_t seam;
    std::int32_t side;
    std::int32_t polygon;
    Vec2 from;
    Vec2 to;
  };
  /// The part of a side that it shares with another.
  struct Contact {
    double from;  // Metres from the side's start, and from its end.
    double short_of;
    std::int32_t
        next;  // Along the same side. That of the other side has this one's number with the last bit flipped.
    std::int32_t joined = -1;
  };

  void find_contacts(const Draft& draft, double step);
  void add_contact(std::int32_t side, double from, double short_of);

  std::vector<OpenSide> open_;
  std::vector<std::int32_t>
      slots_;  // A hash table of the last open side of each seam, and the one before each.
  std::vector<std::int32_t> earlier_;
  std::vector<Contact> contacts_;
  std::vector<std::int32_t> first_contact_;
  std::vector<std::int32_t> renumbered_;
  Draft joined_;
};

}  // namespace voxway::navmesh
