// The part of an agent that decides where its floor is. Each profile has a clearance mesh of its own.
#pragma once

#include <cmath>
#include <numbers>

#include "geometry/tolerances.hpp"
#include "voxway/route.hpp"

namespace voxway::clearance {

struct Profile {
  double height = 0;
  double step = 0;
  double slope = 0;  ///< In degrees.
  double gap = 0;    ///< A gap in the floor that is narrower than this is floor.

  /// A step is kept below the height, so that two floors over each other are never both one step away.
  static Profile of(const Agent& agent, double gap) {
    return {agent.height, std::fmin(agent.step, 0.9 * agent.height), agent.slope, gap};
  }
  /// A ledge or a bump that is less deep than this is no tread.
  [[nodiscard]] double tread() const { return std::fmin(0.1, 2 * gap); }
  /// A step is climbed or descended over this distance, or over the tread if that is shorter. It grows only
  /// in an enlarged model, where the height and the gap are both above their defaults.
  [[nodiscard]] double stride() const { return 0.4 * std::fmax(1, std::fmin(height / 1.8, gap / 0.05)); }
  /// The steepest rise over run. A ramp built to the stated slope passes in spite of rounding.
  [[nodiscard]] double gradient() const { return std::tan(slope * (std::numbers::pi / 180)) * 1.0001 + 1e-4; }

  friend bool operator==(const Profile&, const Profile&) = default;
};

/// How far the height of a simplified boundary may be from the floor's. It only has to tell one storey from
/// the next.
inline double boundary_height_tolerance(const Profile& profile) { return profile.height / 5; }

}  // namespace voxway::clearance
