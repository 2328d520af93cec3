// Saves each kind of result in the format that the file's extension names.
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "draw/audit_plans.hpp"
#include "draw/plans.hpp"
#include "geometry/vector.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/model/mesh_writer.hpp"
#include "io/route/audit_formats.hpp"
#include "io/route/field_layers.hpp"
#include "io/route/nav2_map.hpp"
#include "io/route/route_formats.hpp"

namespace voxway {

void write_route(const std::string& path, const World& world, const Route& route,
                 const WriteRouteOptions& options) {
  const std::string extension =
      output_extension(path, "a route", {".png", ".svg", ".json", ".geojson", ".glb"});
  if (extension == ".png" || extension == ".svg")
    return write_drawing(path, within(path, [&] { return route_drawing(route, world, options); }));
  write_file(path, within(path, [&] {
               if (extension == ".json") return to_json(route, world.model()) + '\n';
               if (extension == ".geojson") return route_geojson(route, world.model()) + '\n';
               return route_glb(route);
             }));
}

void write_surface(const std::string& path, const World& world, const Agent& agent,
                   const std::string& floor) {
  const std::string extension = output_extension(path, "a floor", {".obj", ".glb", ".png", ".yaml"});
  if (extension == ".yaml") {
    const std::filesystem::path image = std::filesystem::path(path).replace_extension(".pgm");
    const Nav2Map map =
        within(path, [&] { return nav2_map(world, agent, floor, image.filename().string()); });
    write_file(image.string(), map.pgm);
    return write_file(path, map.yaml);
  }
  const Surface surface = world.surface(agent, agent.radius);
  if (surface.triangles.empty()) fail("{}: there is no floor for this agent. Check --up and --radius.", path);
  if (extension == ".png")
    return write_drawing(path, within(path, [&] { return surface_drawing(surface, world, agent); }));
  SurfaceMesh mesh = {.origin = surface.triangles[0][0], .z_up = world.model().up == Up::z};
  for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
    if (const std::uint32_t next = surface.components[i]; next == mesh.parts.size()) {
      const Rgb colour = category_colour(next);
      mesh.parts.push_back({fmt::format("part_{}", next), {colour.r, colour.g, colour.b, 255}});
    }
    MeshPart& part = mesh.parts[surface.components[i]];
    const auto first = static_cast<std::uint32_t>(part.positions.size());
    part.triangles.push_back({first, first + 1, first + 2});
    for (const Point corner : surface.triangles[i]) {
      const Point at = corner - mesh.origin;
      part.positions.push_back(
          {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
    }
  }
  write_file(path, extension == ".glb" ? encode_glb(mesh) : encode_obj(mesh));
}

void write_tracks(const std::string& path, const World& world, std::span<const TrackPoint> tracks,
                  const Agent& agent) {
  if (output_extension(path, "tracks", {".csv", ".png"}) == ".png")
    return write_drawing(path, within(path, [&] { return density_drawing(tracks, world, agent); }));
  const Site& site = world.model().site;
  const int places = site.geo ? 9 : 4;
  std::string text = "id,time,x,y,z\n";
  for (const TrackPoint& point : tracks) {
    const Point at = outward(point.at, site);
    fmt::format_to(std::back_inserter(text), "{0},{1:.4f},{2:.{5}f},{3:.{5}f},{4:.4f}\n",
                   static_cast<std::uint32_t>(point.id), point.time, at.x, at.y, at.z, places);
  }
  write_file(path, text);
}

void write_audit(const std::string& path, const World& world, const Audit& audit,
                 const ReportOptions& options) {
  const std::string extension = output_extension(path, "an audit", {".html", ".csv", ".bcf"});
  write_file(path, within(path, [&] {
               if (extension == ".html") return audit_report(audit, world, options);
               if (extension == ".csv") return audit_csv(audit, world.model());
               const AuditPlans plans(audit, world);
               return audit_bcf(audit, world.model(),
                                [&](std::size_t finding) { return plans.snapshot(finding); });
             }));
}

void write_evacuation(const std::string& path, const World& world, const EvacuationResult& result,
                      const ReportOptions& options, Language language) {
  output_extension(path, "an evacuation", {".html"});
  write_file(path, within(path, [&] { return evacuation_report(result, world, options, language); }));
}

void write_field(const std::string& path, const World& world, const Field& field,
                 const WriteFieldOptions& options) {
  if (output_extension(path, "a field", {".png", ".npy"}) == ".png")
    return write_drawing(path, field_drawing(field, world, options));
  write_grid(path, field_layers(field, storeys_of(world, options.agent), world.model().up), true);
}

}  // namespace voxway
