// Saves a route or a field in the format that the file's extension names.
#include "draw/plans.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/route/field_layers.hpp"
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

void write_field(const std::string& path, const World& world, const Field& field,
                 const WriteFieldOptions& options) {
  if (output_extension(path, "a field", {".png", ".npy"}) == ".png")
    return write_drawing(path, field_drawing(field, world, options));
  write_grid(path, field_layers(field, storeys_of(world, options.agent), world.model().up), true);
}

}  // namespace voxway
