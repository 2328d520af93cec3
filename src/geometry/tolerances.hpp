// Every tolerance of the clearance mesh, with its reason. All are lengths in metres.
#pragma once

#include <cmath>

namespace voxway {

/// No coordinate may be further than this from the origin.
inline constexpr double farthest = 1e8;

// What counts as equal in a model. Exporters round to about 0.1 mm, and many store floats.

/// Heights that differ by less than this are equal.
inline constexpr double height_tolerance = 0.0005;
/// Edges that are closer than this in plan coincide.
inline constexpr double plan_tolerance = 0.00025;
/// Two tiles each place a wall to within a few `plan_tolerance`, so they may disagree by this much on where
/// it meets their border.
inline constexpr double seam_tolerance = 6 * plan_tolerance;

// Rounding in the bake. Each is far above the error of doubles within a tile, and far below `plan_tolerance`.

/// A corner this near to a splitting line is on it, so that no cut leaves a sliver without area.
inline constexpr double on_cut = 1e-7;
/// Two polygons that share less than this of a line only touch at a corner.
inline constexpr double least_stretch = 1e-8;
/// The same across a tile's border, where the two sides were computed apart.
inline constexpr double least_stitch = 1e-6;
/// A shorter edge is where several cuts meet in one point. It is collapsed.
inline constexpr double least_edge = 2e-5;
/// A vertex this near to a side of a window is on it, so that cutting that out splits no edge beside its end.
inline constexpr double on_side = 1e-4;

/// The partition counts a strip of about 1 mm beside a face as part of it, so a gap of up to this may be
/// passed over.
inline constexpr double hairline = 10 * plan_tolerance;
/// Where slivers of several faces meet, rounding can leave a hole. One that is no longer than this is filled.
inline constexpr double longest_slit = 0.05;

/// A prism round dense geometry reaches this much further, so that even a point or a sheet has an inside that
/// the partition does not take for rounding.
inline constexpr double prism_padding = 4 * plan_tolerance;

// What a route may lose of its radius. Together they stay under the promised centimetre.

/// How far one simplification may move a wall. A wall is simplified twice: in its tile, and after stitching.
inline double outline_tolerance(double cell) { return std::fmin(0.002, cell / 10); }
/// A passage's width is known to within this, which saves a vertex for each corner beside a long wall.
inline constexpr double width_tolerance = 0.0005;
/// Widths are stored as floats, so a passage or a clearance may come out this much smaller than it is.
inline constexpr double width_slack = 1e-5;
/// The navmesh keeps this much less than the radius from each wall. So a passage of exactly the agent's width
/// has an inside, even if it is known only to `width_tolerance`.
inline constexpr double wall_slack = 0.0003;
/// In a passage with little to spare, a corner's circle becomes chords that are this far inside it.
inline constexpr double chord_tolerance = 0.0007;
/// A route stays valid until it is this much nearer to a wall than its radius.
inline constexpr double arc_tolerance = 0.006;

// The navmesh.

/// Elsewhere a corner's circle becomes a polygon round it, which reaches at most this much further.
inline constexpr double corner_excess = 0.01;
/// One plane stands for all the floor of a polygon that is this near to it.
inline constexpr double level_tolerance = 0.002;
/// So it does for a facet no wider than this, such as a strip of a rounded nosing, that is within
/// `bevel_height`.
inline constexpr double bevel_width = 0.006;
inline constexpr double bevel_height = 0.03;
/// Two regions are eroded apart, so their corners on a seam are the same only to within this.
inline constexpr double weld_tolerance = 5 * least_edge;
/// A carve leaves alone a corner that is this near to its line, so that no side is too short to be joined.
inline constexpr double carve_tolerance = 2 * weld_tolerance;
/// A point that rounding has put this near to a line is on it.
inline constexpr double in_line = 1e-9;
/// A point that is put on a polygon's outline is moved this far inside.
inline constexpr double inside_depth = 1e-6;

// Queries.

/// A point this far outside a facet is on it. Coordinates of tens of kilometres round by less.
inline constexpr double on_facet = 1e-10;
/// Users give points to the millimetre, so even with no snapping an end may be this far off the floor.
inline constexpr double end_tolerance = 0.001;
/// A point further under a floor than this, or than a step, is not on that storey.
inline constexpr double sunk_tolerance = 0.3;
/// A click on a face may land this far behind it, as a picture's depth and the floor's outline are rounded.
inline constexpr double face_tolerance = 0.005;
/// A point this far outside a shape still finds it in an index, as simplifying may have moved the shape's
/// side.
inline constexpr double index_padding = 0.004;
/// A route's heights are this near to the floor's, which saves a point at each joint of a nearly flat floor.
inline constexpr double surface_tolerance = 0.004;
/// Two surfaces that share less than this of a line are no way for any body.
inline constexpr double least_contact = 0.002;

}  // namespace voxway
