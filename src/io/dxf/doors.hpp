// The doors of a drawing. A door is known by its swing: an arc round the hinge, from the shut leaf to the
// open one.
#pragma once

#include <span>
#include <vector>

#include "io/dxf/drawing.hpp"
#include "io/dxf/layers.hpp"
#include "site/building/segments.hpp"

namespace voxway::dxf {

struct RoledStroke : Stroke {
  Role role = Role::unknown;
};

/// Gives a centre to a line of many points that is an arc.
void recognise_arc(Stroke& stroke);

/// The usual radius of the swings on the layers of doors and windows, in any unit. 0 if there are none.
double usual_swing(std::span<const RoledStroke> strokes);

/// Returns each door from one jamb to the other. Strokes are in metres. Those that belong to a door get the
/// role `doors`, so that what is left on the layers of walls, windows and openings is in the way.
std::vector<site::Segment> find_doors(std::span<RoledStroke> strokes);

}  // namespace voxway::dxf
