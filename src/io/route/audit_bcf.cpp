// BCF follows buildingSMART's BIM Collaboration Format 2.1: a folder for each topic, with its markup and a
// viewpoint.
#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "geometry/box.hpp"
#include "io/fail.hpp"
#include "io/model/model_builder.hpp"
#include "io/route/audit_formats.hpp"
#include "io/zip/zip.hpp"
#include "site/site_lookup.hpp"
#include "text/report_phrases.hpp"

#ifdef VOXWAY_WITHOUT_PUGIXML

namespace voxway {
std::string audit_bcf(const Audit&, const Model&, const std::function<std::string(std::size_t)>&) {
  fail_without("pugixml", "BCF files");
}
}  // namespace voxway

#else

#include <pugixml.hpp>

namespace voxway {
namespace {

/// What a finding is about, in words that stay the same in each language and, where they can, in each version
/// of the model.
std::string subject_of(const Finding& finding, const Audit& audit, const Model& model) {
  if (finding.kind == Finding::Kind::no_stair || finding.kind == Finding::Kind::no_lift) return finding.floor;
  if (finding.rule > Finding::Rule::wheelchair || finding.kind >= Finding::Kind::disconnected)
    return model.site.places.at(audit.rooms.at(finding.rooms.at(0)).place).id;
  if (const Door* door = site::door_at(model.site.doors, finding.at, model.up)) return door->id;
  return fmt::format("{} {} {} {}", std::lround(10 * finding.at.x), std::lround(10 * finding.at.y),
                     std::lround(10 * finding.at.z), finding.object);
}

/// The same finding gets the same identifier in each audit, so that a tool can tell it from a new one.
std::string guid_of(const Finding& finding, const std::string& subject, std::uint64_t serial) {
  Random random(serial);
  for (const unsigned char letter :
       fmt::format("{} {} {}", name_of(finding.rule), name_of(finding.kind), subject))
    random = Random(random.next() ^ letter);
  const std::uint64_t high = random.next(), low = random.next();
  return fmt::format("{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}", high >> 32, high >> 16 & 0xFFFF, high & 0xFFF,
                     low >> 52, low & 0xFFFFFFFFFFFF);
}

/// The id of the door, the nearest object or else the room that a finding is about.
std::string element_of(const Finding& finding, const Audit& audit, const Model& model) {
  std::string id = model.site.places.at(audit.rooms.at(finding.rooms.at(0)).place).id;
  if (finding.rule > Finding::Rule::wheelchair || finding.kind == Finding::Kind::no_room) return id;
  if (const Door* door = site::door_at(model.site.doors, finding.at, model.up)) return door->id;
  double least = infinity;
  for (std::size_t i = 0; i < model.objects.size(); ++i) {
    if (model.objects[i].name != finding.object || model.objects[i].id.empty()) continue;
    Box box = Box::none();
    for (const auto& [a, b, c] : triangles_in(model, i))
      box = box.with(model.vertices[a]).with(model.vertices[b]).with(model.vertices[c]);
    if (const double away = distance(finding.at, highest(box.min, lowest(box.max, finding.at)));
        away < least) {
      least = away;
      id = model.objects[i].id;
    }
  }
  return id;
}

bool is_global_id(std::string_view id) {
  return id.size() == 22 && std::all_of(id.begin(), id.end(), [](unsigned char c) {
           return std::isalnum(c) != 0 || c == '_' || c == '$';
         });
}

std::string saved(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

/// BCF has Z up.
void add_vector(pugi::xml_node parent, const char* name, Point with_y_up) {
  const Point value = site::along_model(with_y_up, Up::z);
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [axis, number] : {std::pair("X", value.x), {"Y", value.y}, {"Z", value.z}})
    node.append_child(axis).text() = number;
}

/// The camera is at eye height, and looks at the place from the first room that it affects.
std::string viewpoint_of(const Finding& finding, const std::string& guid, const Audit& audit,
                         const Model& model) {
  constexpr double eye = 1.6, back = 1.5;
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("VisualizationInfo");
  root.append_attribute("Guid") = guid.c_str();
  pugi::xml_node components = root.append_child("Components");
  if (const std::string id = element_of(finding, audit, model); is_global_id(id))
    components.append_child("Selection").append_child("Component").append_attribute("IfcGuid") = id.c_str();
  components.append_child("Visibility").append_attribute("DefaultVisibility") = true;

  const Point at = site::upright(finding.at, model.up);
  Vec2 way = unit(
      plan(at - site::upright(model.site.places.at(audit.rooms.at(finding.rooms.at(0)).place).at, model.up)));
  if (way == Vec2{}) way = {1, 0};
  const Point ahead = Point{way.x * back, -eye / 2, way.z * back} * (1 / std::hypot(back, eye / 2));
  pugi::xml_node camera = root.append_child("PerspectiveCamera");
  add_vector(camera, "CameraViewPoint", at + Point{-way.x * back, eye, -way.z * back});
  add_vector(camera, "CameraDirection", ahead);
  add_vector(camera, "CameraUpVector", {-way.x * ahead.y, norm(plan(ahead)), -way.z * ahead.y});
  camera.append_child("FieldOfView").text() = 60;
  return saved(document);
}

std::string markup_of(const Finding& finding, std::size_t number, const std::array<std::string, 2>& guids,
                      const Audit& audit, const Model& model) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("Markup");
  pugi::xml_node topic = root.append_child("Topic");
  topic.append_attribute("Guid") = guids[0].c_str();
  topic.append_attribute("TopicType") = "Issue";
  topic.append_attribute("TopicStatus") = "Open";
  const auto add = [&](const char* name, const std::string& text) {
    topic.append_child(name).text() = xml_text(text).c_str();
  };
  add("Title", finding.text);
  add("Index", std::to_string(number));
  add("Labels", std::string(name_of(finding.rule)));
  add("CreationDate", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
  add("CreationAuthor", "voxway");
  add("Description", say(audit.options.language, phrase::report_affects, {rooms_of(finding, audit, model)}));
  pugi::xml_node view = root.append_child("Viewpoints");
  view.append_attribute("Guid") = guids[1].c_str();
  view.append_child("Viewpoint").text() = "viewpoint.bcfv";
  view.append_child("Snapshot").text() = "snapshot.png";
  return saved(document);
}

}  // namespace

std::string audit_bcf(const Audit& audit, const Model& model,
                      const std::function<std::string(std::size_t)>& snapshot) {
  pugi::xml_document version;
  version.append_child("Version").append_attribute("VersionId") = "2.1";
  version.first_child().append_child("DetailedVersion").text() = "2.1";
  std::vector<ZipEntry> files = {{"bcf.version", saved(version)}};
  std::set<std::string> taken;
  for (std::size_t i = 0; i < audit.findings.size(); ++i) {
    const Finding& finding = audit.findings[i];
    std::uint64_t serial = 0;
    const std::string subject = subject_of(finding, audit, model);
    while (!taken.insert(guid_of(finding, subject, serial)).second) serial += 2;
    const std::array guids = {guid_of(finding, subject, serial), guid_of(finding, subject, serial + 1)};
    files.push_back({guids[0] + "/snapshot.png", snapshot(i)});
    files.push_back({guids[0] + "/markup.bcf", markup_of(finding, i + 1, guids, audit, model)});
    files.push_back({guids[0] + "/viewpoint.bcfv", viewpoint_of(finding, guids[1], audit, model)});
  }
  return zip(files);
}

}  // namespace voxway

#endif
