#include "model_arguments.hpp"

#include <algorithm>
#include <cstdio>

#include "values.hpp"
#include "wording.hpp"

namespace voxway::cli {
namespace {

constexpr const char* units = "mm|cm|m|in|ft";

}  // namespace

std::vector<Option> ModelArguments::options(const char* model_help, std::vector<Option> own) {
  own.insert(own.begin(), {"MODEL", &paths_, model_help, "", true});
  own.push_back(
      {"--unit", &unit_, "What the model is really in. Default: what its format says, or m", units});
  own.push_back({"--pixel", &pixel_, "Metres to the cell of a plan or grid, above 0. Default: 1", "M"});
  own.push_back(
      {"--exclude", &read_.exclude, "Leave out objects whose names match. May be repeated", "PATTERN"});
  own.push_back({"--walls", &read_.walls,
                 "The wall layers of a DXF file. May be repeated. Default: the usual names", "PATTERN"});
  own.push_back({"--doors", &read_.doors, "Its door layers, in the same way", "PATTERN"});
  own.push_back({"--thin", &read_.thin,
                 "Ignore thinner strokes in a plan picture. In metres, from 0 to 10. Default: 0", "M"});
  own.push_back({"--unknown-free", &read_.unknown_free, "Take the unknown cells of a ROS map as floor"});
  own.push_back(
      {"--find-rooms", &read_.find_rooms, "Find rooms, doors and exits in a mesh or a plan picture"});
  return own;
}

ModelFile ModelArguments::read(Invocation& invocation, std::optional<Up> up, bool needs_rooms) const {
  constexpr std::size_t most_warnings = 10;
  ReadOptions options = read_;
  options.up = up;
  options.find_rooms = options.find_rooms || needs_rooms;
  options.unit = choice<Unit>(units, unit_);
  if (pixel_) options.pixel = *pixel_;
  ModelFile file = invocation.read([&] { return read_model_files(paths_, options); });
  for (std::size_t i = 0; i < std::min(file.warnings.size(), most_warnings); ++i)
    std::fprintf(stderr, "voxway: warning: %s\n", printable(file.warnings[i]).c_str());
  if (file.warnings.size() > most_warnings)
    std::fprintf(stderr, "voxway: and %zu more warnings\n", file.warnings.size() - most_warnings);
  return file;
}

}  // namespace voxway::cli
