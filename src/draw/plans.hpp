// Routes, fields, floors, crowds and audits, drawn on the plan of each storey.
#pragma once

#include <span>
#include <string>

#include "draw/drawing.hpp"
#include "voxway/io.hpp"

namespace voxway {

Drawing route_drawing(const Route& route, const World& world, const WriteRouteOptions& options);
Drawing field_drawing(const Field& field, const World& world, const WriteFieldOptions& options);
Drawing surface_drawing(const Surface& surface, const World& world, const Agent& agent);
Drawing density_drawing(std::span<const TrackPoint> tracks, const World& world, const Agent& agent);

/// Each is one HTML page that needs no other file.
std::string audit_report(const Audit& audit, const World& world, const ReportOptions& options);
std::string evacuation_report(const EvacuationResult& result, const World& world,
                              const ReportOptions& options, Language language);

}  // namespace voxway
