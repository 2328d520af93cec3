// Generated buildings for the demo, the tests and the benchmarks. All are Y-up and in metres, and the same
// seed gives the same building on every platform.
#pragma once

#include <cstdint>

#include "voxway/model.hpp"

namespace voxway::scenes {

struct BuildingOptions {
  std::uint64_t seed = 1;
  int storeys = 2;    ///< At least 1.
  double width = 30;  ///< Metres along X, at least 14.
  double depth = 16;  ///< Metres along Z, at least 12.
};

/// Metres from one floor to the next.
inline constexpr double storey_height = 3.2;

/// Furnished offices, meeting rooms and server rooms along corridors, joined by stairs and "Lift A".
/// The first place is "Reception", on the ground floor. The last is "Server room", at the far end of the top
/// floor.
Model office(const BuildingOptions& options = {});

/// The same building, with racks in every room but the reception.
Model server_rooms(const BuildingOptions& options = {});

/// Ten-storey offices on a square of ground. Places are named like "Building 3 Reception".
Model campus(std::uint64_t seed = 1, int buildings = 20, double side = 1000);

/// An office of fifty storeys.
Model tower(std::uint64_t seed = 1);

/// A turn about the Y axis by the right-hand rule, then a shift.
struct Placement {
  double degrees = 0;
  Point shift = {};

  Point operator()(Point point) const;
  /// Moves the triangles, floors, places, doors and links. A zone becomes the box around its moved corners.
  Model operator()(Model model) const;
};

}  // namespace voxway::scenes
