// A ROS occupancy map, read as Nav2's map server reads it (nav2_map_server/src/map_io.cpp).

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "io/fail.hpp"
#include "io/grid/grid_model.hpp"
#include "io/grid/image.hpp"
#include "io/map/map_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/text.hpp"

#ifdef VOXWAY_WITHOUT_YAML_CPP

namespace voxway {
Model parse_ros_map(std::string, const ReadNamed&, const ReadOptions&) {
  fail_without("yaml-cpp", "ROS maps");
}
}  // namespace voxway

#else

#include <yaml-cpp/yaml.h>

namespace voxway {
namespace {

struct MapSettings {
  std::string image;
  std::string mode;
  double resolution = 0;
  std::array<double, 3> origin = {};  ///< x, y and yaw in radians, of the picture's lower left corner.
  bool negate = false;
  double free_thresh = 0;
  double occupied_thresh = 0;
};

std::string text_of(const YAML::Node& value, std::string_view key) {
  if (!value.IsDefined() || value.IsNull()) {
    fail("{} is missing. A map needs image, resolution, origin, occupied_thresh and free_thresh.", key);
  }
  if (!value.IsScalar()) fail("{} on line {} must be one value.", key, value.Mark().line + 1);
  return value.Scalar();
}

double number_of(const YAML::Node& value, std::string_view key) {
  const std::string text = text_of(value, key);
  if (const auto number = parse_number(text)) return *number;
  fail("{} on line {} must be a number like 0.05, not \"{}\".", key, value.Mark().line + 1, excerpt(text));
}

MapSettings settings_of(const YAML::Node& map) {
  if (!map.IsMap()) fail("it is no ROS map. One has keys such as image and resolution.");
  MapSettings settings{text_of(map["image"], "image"), map["mode"] && !map["mode"].IsNull()
                                                           ? lower_case(text_of(map["mode"], "mode"))
                                                           : "trinary"};
  if (settings.mode != "trinary" && settings.mode != "scale" && settings.mode != "raw") {
    fail("mode must be trinary, scale or raw, not \"{}\".", excerpt(settings.mode));
  }
  settings.resolution = number_of(map["resolution"], "resolution");
  if (settings.resolution <= 0) fail("resolution must be above 0. It is the metres to one pixel.");
  const YAML::Node origin = map["origin"];
  if (!origin || !origin.IsSequence() || origin.size() != 3)
    fail("origin must be a list of three: [x, y, yaw].");
  for (std::size_t i = 0; i < 3; ++i) settings.origin[i] = number_of(origin[i], "origin");
  if (const YAML::Node negate = map["negate"];
      negate && !YAML::convert<bool>::decode(negate, settings.negate)) {
    settings.negate = number_of(negate, "negate") != 0;
  }
  settings.free_thresh = number_of(map["free_thresh"], "free_thresh");
  settings.occupied_thresh = number_of(map["occupied_thresh"], "occupied_thresh");
  if (settings.free_thresh < 0 || settings.free_thresh > settings.occupied_thresh ||
      settings.occupied_thresh > 1) {
    fail("free_thresh and occupied_thresh must lie from 0 to 1, with free_thresh the lower.");
  }
  return settings;
}

/// Whether an opaque pixel is occupied or unknown. The modes with shades of occupancy block, as Nav2's
/// costmap does by default, only what is fully occupied.
bool is_blocked(const MapSettings& settings, int grey, bool unknown_free) {
  if (settings.mode == "raw") return grey == 100 || (grey > 100 && !unknown_free);
  const double occupancy = (settings.negate ? grey : 255 - grey) / 255.0;
  if (occupancy <= settings.free_thresh) return false;
  if (occupancy >= settings.occupied_thresh) return true;
  if (settings.mode == "trinary") return !unknown_free;
  return std::round(100 * (occupancy - settings.free_thresh) /
                    (settings.occupied_thresh - settings.free_thresh)) >= 100;
}

YAML::Node parse_yaml(const std::string& text) {
  try {
    std::string lines = text;  // yaml-cpp takes no lone CR for a line end.
    if (lines.find('\n') == std::string::npos) std::replace(lines.begin(), lines.end(), '\r', '\n');
    return YAML::Load(lines);
  } catch (const YAML::Exception& error) {
    fail("not valid YAML at line {}: {}. Correct it.", error.mark.line + 1, excerpt(error.msg));
  }
}

}  // namespace

Model parse_ros_map(std::string bytes, const ReadNamed& read_named, const ReadOptions& options) {
  const MapSettings settings = settings_of(parse_yaml(as_text(std::move(bytes))));
  const std::string picture = within("image", [&] { return read_named(settings.image); });
  const Image image = within(settings.image, [&] { return decode_image(without_gamma(picture)); });
  std::array<bool, 256> blocked = {};
  for (int grey = 0; grey < 256; ++grey) blocked[grey] = is_blocked(settings, grey, options.unknown_free);
  const int least_alpha = settings.mode == "raw" ? 0 : 255;
  BitGrid walls = walls_of(image, [&](int grey, int alpha) {
    return alpha < least_alpha ? !options.unknown_free : blocked[grey];
  });
  if (walls.count() == image.size.count()) fail("no cell of the map is free. Check negate and free_thresh.");
  const Model plan = model_of_grid({std::move(walls), true}, Up::z, settings.resolution).model;

  const auto [x, y, yaw] = settings.origin;
  const Transform rows_upwards{.y = {0, -1, 0}, .shift = {0, image.size.y * settings.resolution, 0}};
  const Transform posed{
      {std::cos(yaw), std::sin(yaw), 0}, {-std::sin(yaw), std::cos(yaw), 0}, {0, 0, 1}, {x, y, 0}};
  Model model{.up = Up::z, .site = plan.site};
  add_triangles(model, plan, posed * rows_upwards);
  return model;
}

}  // namespace voxway

#endif
