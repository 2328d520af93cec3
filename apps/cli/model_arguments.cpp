#include "model_arguments.hpp"

#include "values.hpp"

namespace voxway::cli {
namespace {

constexpr const char* units = "mm|cm|m|in|ft";

}  // namespace

std::vector<Option> ModelArguments::options(const char* model_help, std::vector<Option> own) {
  own.insert(own.begin(), {"MODEL", &path_, model_help, "", true});
  own.push_back(
      {"--unit", &unit_, "What the model is really in. Default: what its format says, or m", units});
  own.push_back({"--pixel", &pixel_, "Metres to the cell of a plan or grid, above 0. Default: 1", "M"});
  own.push_back({"--exclude", &exclude_, "Leave out objects whose names match. May be repeated", "PATTERN"});
  return own;
}

ModelFile ModelArguments::read(Invocation& invocation, std::optional<Up> up) const {
  ReadOptions options{.up = up, .unit = choice<Unit>(units, unit_), .exclude = exclude_};
  if (pixel_) options.pixel = *pixel_;
  return invocation.read([&] { return read_model_file(path_, options); });
}

}  // namespace voxway::cli
