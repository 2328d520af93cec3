// Chooses a route's format by its extension.
#include <algorithm>
#include <array>

#include "draw/plans.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/route/route_formats.hpp"

namespace voxway {

void check_route_path(const std::string& path) {
  constexpr std::array known = {".png", ".svg", ".json", ".geojson", ".glb"};
  if (std::find(known.begin(), known.end(), extension_of(path)) == known.end())
    fail("{}: a route cannot be saved as this kind of file. Use .png, .svg, .json, .geojson or .glb.", path);
}

void write_route(const std::string& path, const World& world, const Route& route,
                 const WriteRouteOptions& options) {
  check_route_path(path);
  const std::string extension = extension_of(path);
  write_file(path, within(path, [&] {
               if (extension == ".png") return encode_png(to_picture(route_drawing(route, world, options)));
               if (extension == ".svg") return to_svg(route_drawing(route, world, options));
               if (extension == ".json") return route_json(route, world.model().site) + '\n';
               if (extension == ".geojson") return route_geojson(route, world.model()) + '\n';
               return route_glb(route);
             }));
}

}  // namespace voxway
