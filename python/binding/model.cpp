// The class Model, its parts, and the function read_model.
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

void bind_site(const py::module_& module) {
  Record<Floor>(module, "Floor", "A named storey.")
      .field("name", &Floor::name)
      .field("elevation", &Floor::elevation);
  Record<Place>(module, "Place", "A named point or room.")
      .field("name", &Place::name)
      .field("number", &Place::number)
      .field("id", &Place::id)
      .field("floor", &Place::floor)
      .field("at", &Place::at)
      .field("room", &Place::room)
      .field("cost", &Place::cost);
  Record<Zone>(module, "Zone", "A box that is closed, or changes the cost of each metre in it.")
      .field("name", &Zone::name)
      .field("min", &Zone::min)
      .field("max", &Zone::max)
      .field("cost", &Zone::cost)
      .field("closed", &Zone::closed);
  Record<Link>(module, "Link", "A way between points that the geometry does not show.")
      .field("name", &Link::name)
      .field("kind", &Link::kind)
      .field("stops", &Link::stops)
      .field("cost", &Link::cost)
      .field("one_way", &Link::one_way)
      .field("closed", &Link::closed)
      .field("capacity", &Link::capacity);
  Record<Door>(module, "Door", "A doorway. `at` is the middle of its threshold.")
      .field("id", &Door::id)
      .field("name", &Door::name)
      .field("at", &Door::at)
      .field("along", &Door::along)
      .field("width", &Door::width)
      .field("height", &Door::height)
      .field("floor", &Door::floor)
      .field("exit", &Door::exit);
  Record<GeoOrigin>(module, "GeoOrigin", "Ties a model to the Earth: +X is east, +Y is up and -Z is north.")
      .field("longitude", &GeoOrigin::longitude)
      .field("latitude", &GeoOrigin::latitude)
      .field("level_height", &GeoOrigin::level_height);
  Record<Site>(module, "Site", "What geometry cannot say. `exits` are the ways out that are not doors.")
      .field("floors", &Site::floors)
      .field("places", &Site::places)
      .field("doors", &Site::doors)
      .field("links", &Site::links)
      .field("zones", &Site::zones)
      .field("exits", &Site::exits)
      .field("geo", &Site::geo);
}

}  // namespace

std::vector<std::string> paths_of(const py::args& files) {
  std::vector<std::string> paths;
  for (const py::handle file : files)
    paths.push_back(py::module_::import("os").attr("fsencode")(file).cast<std::string>());
  if (paths.empty()) throw py::type_error("the path of a file is missing");
  return paths;
}

ModelFile read_and_warn(const std::vector<std::string>& paths, const ReadOptions& options) {
  ModelFile file = interruptible([=] { return read_model_files(paths, options); });
  for (const std::string& warning : file.warnings) py::module_::import("warnings").attr("warn")(warning);
  return file;
}

void bind_model(py::module_& module) {
  bind_site(module);
  Record<Object>(module, "Object", "A named run of a model's triangles. It ends where the next begins.")
      .field("name", &Object::name)
      .field("first_triangle", &Object::first_triangle)
      .field("aliases", &Object::aliases)
      .field("id", &Object::id);
  Record<Voxels>(module, "Voxels", "Solid cubes, with a side of `pixel` metres.")
      .field("solid", &Voxels::solid)
      .field("pixel", &Voxels::pixel);
  Record<Model>(module, "Model", "What a world is baked from. Vertices without triangles are a point cloud.")
      .field("vertices", &Model::vertices)
      .field("triangles", &Model::triangles)
      .field("objects", &Model::objects)
      .field("voxels", &Model::voxels)
      .field("up", &Model::up)
      .field("site", &Model::site)
      .def(
          "save",
          [](const Model& model, const std::filesystem::path& path) {
            released([&] { write_model(path.string(), model); });
          },
          py::arg("path"), "Saves its triangles as .glb or .obj.");
  module.def(
      "read_model",
      [](const py::args& files, const py::kwargs& given) {
        return read_and_warn(paths_of(files), options_of<ReadOptions>(given)).model;
      },
      "Reads what World.load reads, but for a .vxw file, and does not bake it.");
}

}  // namespace voxway::python
