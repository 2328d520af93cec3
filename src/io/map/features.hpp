// The features of a GeoJSON document (RFC 7946) or an OpenStreetMap XML file, in metres.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/json_view.hpp"
#include "io/map/osm_tags.hpp"
#include "io/map/venue_level.hpp"

namespace voxway {

struct Feature {
  std::string path;  ///< In the document.
  JsonView source;   ///< Null unless that is GeoJSON.
  OsmTags tags;
  std::vector<Vec2> points = {};
  std::vector<Outline> lines = {};
  std::vector<Polygon> polygons = {};
};

struct Features {
  std::optional<GeoOrigin> origin;  ///< The document's first position.
  std::vector<Feature> list;
  std::vector<std::string> warnings = {};
};

/// From degrees to metres in plan.
struct Projection {
  std::optional<GeoOrigin> origin;  ///< The first position, unless one is given.

  Vec2 operator()(double longitude, double latitude);
};

/// Documents that belong together are given the `origin` of the first.
Features read_features(const JsonView& document, std::optional<GeoOrigin> origin = {});
Features read_osm_features(std::string_view bytes);

}  // namespace voxway
