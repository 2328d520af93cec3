// The features of a GeoJSON document (RFC 7946), in metres.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/json_view.hpp"
#include "io/map/osm_tags.hpp"
#include "io/map/venue_level.hpp"

namespace voxway {

struct Feature {
  std::string path;  ///< In the document.
  JsonView source;
  OsmTags tags;
  std::vector<Vec2> points = {};
  std::vector<Outline> lines = {};
  std::vector<Polygon> polygons = {};
};

struct Features {
  GeoOrigin origin;  ///< The document's first position.
  std::vector<Feature> list;
};

/// Documents that belong together are given the `origin` of the first.
Features read_features(const JsonView& document, std::optional<GeoOrigin> origin = {});

}  // namespace voxway
