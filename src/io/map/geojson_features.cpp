#include "io/map/features.hpp"

#include <cmath>
#include <optional>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

class FeatureReader {
 public:
  explicit FeatureReader(std::optional<GeoOrigin> origin) : projection_{origin} {}

  Features read(const JsonView& document) {
    const std::string& type = document["type"].text();
    if (type == "FeatureCollection") {
      for (const JsonView& feature : document["features"].items()) add(feature, feature["geometry"]);
    } else {
      add(document, type == "Feature" ? document["geometry"] : document);
    }
    return {projection_.origin, std::move(features_)};
  }

 private:
  void add(const JsonView& feature, const JsonView& geometry) {
    features_.push_back(
        {feature.path().empty() ? "the feature" : feature.path(), feature, OsmTags(feature["properties"])});
    add_geometry(geometry);
  }

  void add_geometry(const JsonView& geometry) {
    if (!geometry) return;
    const std::size_t type = geometry["type"].choice({"point", "multipoint", "linestring", "multilinestring",
                                                      "polygon", "multipolygon", "geometrycollection"});
    const std::size_t dimension = type / 2;
    if (dimension == 3) {
      for (const JsonView& part : geometry["geometries"].items()) add_geometry(part);
      return;
    }
    Feature& feature = features_.back();
    const JsonView coordinates = geometry["coordinates"];
    for (const JsonView& part : type % 2 == 1 ? coordinates.items() : std::vector{coordinates}) {
      if (part.size() == 0) continue;
      if (dimension == 0) feature.points.push_back(position(part));
      if (dimension == 1) feature.lines.push_back(line(part));
      if (dimension == 2) feature.polygons.push_back(polygon(part));
    }
  }

  Vec2 position(const JsonView& value) {
    const std::vector<double> at = value.numbers(2, 4);
    return within(value.path(), [&] { return projection_(at[0], at[1]); });
  }

  Outline line(const JsonView& positions) {
    Outline line;
    for (const JsonView& item : positions.items()) line.push_back(position(item));
    return line;
  }

  Polygon polygon(const JsonView& rings) {
    Polygon polygon;
    std::size_t corners = 0;
    for (const JsonView& positions : rings.items()) {
      if (positions.size() < 3) positions.refuse("needs three corners or more.");
      within(rings.path(), [&] { limits::polygon_corners.check(corners += positions.size()); });
      Outline& ring = polygon.emplace_back(line(positions));
      if (ring.front() != ring.back()) ring.push_back(ring.front());
    }
    return polygon;
  }

  Projection projection_;
  std::vector<Feature> features_;
};

}  // namespace

Vec2 Projection::operator()(double longitude, double latitude) {
  if (std::abs(longitude) > 180 || std::abs(latitude) > 90)
    fail("it is no longitude and latitude. Export the file in WGS 84 (EPSG:4326).");
  if (!origin) origin = {longitude, latitude};
  const Vec2 point = plan(from_geo(*origin, {longitude, latitude}));
  limits::venue_metres.check(std::round(norm(point)));
  return point;
}

Features read_features(const JsonView& document, std::optional<GeoOrigin> origin) {
  return FeatureReader(origin).read(document);
}

}  // namespace voxway
