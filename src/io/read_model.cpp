// Chooses a model's reader by its extension.
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/model_builder.hpp"
#include "io/obj.hpp"
#include "voxway/io.hpp"

namespace voxway {

ModelFile read_model_file(const std::string& path, const ReadOptions& options) {
  if (extension_of(path) != ".obj") fail("{}: this kind of file is not known. Use .obj.", path);
  std::string text = read_text(path);
  Model model = within(path, [&] { return parse_obj(std::move(text), options); });
  if (model.triangles.empty()) fail("{}: there are no triangles in it. Export the model again.", path);
  drop_unused_vertices(model);
  model.up = options.up.value_or(model.up);
  return {std::move(model)};
}

Model read_model(const std::string& path, const ReadOptions& options) {
  return read_model_file(path, options).model;
}

}  // namespace voxway
