// The nodes, ways and multipolygons of an OpenStreetMap XML file, as features.

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/map/features.hpp"
#include "io/text.hpp"

#ifdef VOXWAY_WITHOUT_PUGIXML

namespace voxway {
Features read_osm_features(std::string_view) { fail_without("pugixml", "OSM files"); }
}  // namespace voxway

#else

#include <pugixml.hpp>

namespace voxway {
namespace {

/// Joins the lines that share an end into rings. Returns false if some stay open.
bool join_rings(const std::vector<Outline>& lines, std::vector<Outline>& rings) {
  std::multimap<std::pair<double, double>, std::size_t> ends;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const Vec2 end : {lines[i].front(), lines[i].back()}) ends.insert({{end.x, end.z}, i});
  }
  std::vector<bool> is_used(lines.size());
  for (std::size_t first = 0; first < lines.size(); ++first) {
    if (is_used[first]) continue;
    is_used[first] = true;
    Outline ring = lines[first];
    while (ring.front() != ring.back()) {
      const auto end = ends.find({ring.back().x, ring.back().z});
      if (end == ends.end()) return false;
      const std::size_t next = ends.extract(end).mapped();
      if (is_used[next]) continue;
      is_used[next] = true;
      const Outline& line = lines[next];
      if (line.front() == ring.back()) {
        ring.insert(ring.end(), line.begin() + 1, line.end());
      } else {
        ring.insert(ring.end(), line.rbegin() + 1, line.rend());
      }
    }
    if (ring.size() > 3) rings.push_back(std::move(ring));
  }
  return true;
}

class OsmXmlReader {
 public:
  Features read(pugi::xml_node root) {
    for (const char* kind : {"node", "way", "relation"}) {
      for (const pugi::xml_node element : root.children(kind)) {
        // An editor keeps what was deleted until it is uploaded.
        if (element.attribute("action").value() == std::string_view("delete") ||
            !element.attribute("visible").as_bool(true))
          continue;
        const std::string path = fmt::format("{} {}", kind, excerpt(element.attribute("id").value()));
        within(path, [&] { add(element, path); });
      }
    }
    Features features = {projection_.origin, std::move(features_)};
    if (incomplete_ > 0)
      features.warnings.push_back(
          fmt::format("ways and areas are left out, in whole or in part, since the file lacks "
                      "some of their nodes: {}. Download them with all their members.",
                      incomplete_));
    return features;
  }

 private:
  void add(pugi::xml_node element, const std::string& path) {
    std::map<std::string, std::string> tags;
    for (const pugi::xml_node tag : element.children("tag"))
      tags[tag.attribute("k").value()] = as_utf8(tag.attribute("v").value());
    Feature feature = {path, no_json_, OsmTags(tags)};
    const std::string_view kind = element.name();
    const long long id = element.attribute("id").as_llong();
    bool is_complete = true;
    if (kind == "node") {
      feature.points = {nodes_[id] = position_of(element)};
    } else if (kind == "way") {
      is_complete = add_lines(element, feature.lines);
      if (is_complete && !feature.lines.empty()) ways_[id] = feature.lines[0];
    } else if (feature.tags.is("type", {"multipolygon"})) {
      is_complete = add_polygon(element, feature);
    }
    const OsmTags& own = feature.tags;
    if (!is_complete && (own.is_room() || own.is_open_floor() || own.is_wall())) ++incomplete_;
    // Here a way without tags is a member of a relation, and no wall.
    if (!own.is_plain() || (kind == "node" && !tags.empty())) features_.push_back(std::move(feature));
  }

  Vec2 position_of(pugi::xml_node node) {
    const auto longitude = parse_number(node.attribute("lon").value()),
               latitude = parse_number(node.attribute("lat").value());
    if (!longitude || !latitude) fail("lat and lon must be numbers like 48.85.");
    return projection_(*longitude, *latitude);
  }

  /// Overpass may give each node's position in place. A missing node parts the line.
  bool add_lines(pugi::xml_node way, std::vector<Outline>& lines) {
    lines.emplace_back();
    for (const pugi::xml_node node : way.children("nd")) {
      const auto known = nodes_.find(node.attribute("ref").as_llong());
      if (!node.attribute("lat").empty() || known != nodes_.end()) {
        lines.back().push_back(node.attribute("lat").empty() ? known->second : position_of(node));
      } else {
        lines.emplace_back();
      }
    }
    const bool is_complete = lines.size() == 1;
    std::erase_if(lines, [](const Outline& line) { return line.size() < 2; });
    if (is_complete && !lines.empty() && lines[0].front() == lines[0].back())
      limits::polygon_corners.check(lines[0].size());
    return is_complete;
  }

  bool add_polygon(pugi::xml_node relation, Feature& feature) {
    std::vector<Outline> outer, inner;
    std::size_t corners = 0;
    for (const pugi::xml_node member : relation.children("member")) {
      if (member.attribute("type").value() != std::string_view("way")) continue;
      std::vector<Outline> lines;
      const auto known = ways_.find(member.attribute("ref").as_llong());
      if (known != ways_.end()) lines = {known->second};
      if (lines.empty() && (!add_lines(member, lines) || lines.empty())) return false;
      limits::polygon_corners.check(corners += lines[0].size());
      (member.attribute("role").value() == std::string_view("inner") ? inner : outer)
          .push_back(std::move(lines[0]));
    }
    std::vector<Outline> outlines, holes;
    if (!join_rings(outer, outlines) || !join_rings(inner, holes)) return false;
    for (const Outline& outline : outlines) {
      Polygon& polygon = feature.polygons.emplace_back(1, outline);
      std::ranges::copy_if(holes, std::back_inserter(polygon), [&](const Outline& hole) {
        return std::ranges::any_of(hole, [&](Vec2 at) { return contains(Polygon{outline}, at); });
      });
    }
    return true;
  }

  JsonView no_json_ = JsonView::parse("null");
  Projection projection_;
  std::map<long long, Vec2> nodes_;
  std::map<long long, Outline> ways_;
  std::vector<Feature> features_;
  std::size_t incomplete_ = 0;
};

}  // namespace

Features read_osm_features(std::string_view bytes) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result)
    fail("not valid XML at byte {}: {}. Export it again.", result.offset, result.description());
  if (!document.child("osm")) fail("it has no <osm> element. Export the map as OSM XML.");
  return OsmXmlReader().read(document.child("osm"));
}

}  // namespace voxway

#endif
