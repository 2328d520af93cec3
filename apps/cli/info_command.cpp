// voxway info: what is in a model.
#include <fmt/core.h>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "geometry/vector.hpp"
#include "io/names.hpp"
#include "io/route/route_formats.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

void add_site(JsonWriter& json, const Site& site) {
  json.key("places").begin_array();
  for (const Place& place : site.places) {
    json.begin_object().field("name", place.name).field("number", place.number);
    json.field("at", outward(place.at, site)).end_object();
  }
  json.end_array().key("links").begin_array();
  for (const Link& link : site.links) {
    json.begin_object().field("name", link.name).field("kind", name_of(link.kind)).key("stops").begin_array();
    for (const Point stop : link.stops) json.value(outward(stop, site));
    json.end_array().end_object();
  }
  json.end_array().key("zones").begin_array();
  for (const Zone& zone : site.zones)
    json.begin_object()
        .field("name", zone.name)
        .field("cost", zone.cost)
        .field("closed", zone.closed)
        .end_object();
  json.end_array();
}

JsonWriter as_json(const WorldInfo& info, const Model& model) {
  const Point one = outward(info.min, model.site);
  const Point other = outward(info.max, model.site);
  JsonWriter json;
  json.begin_object().field("min", lowest(one, other)).field("max", highest(one, other));
  json.field("size", info.max - info.min).field("up", model.up == Up::y ? "y" : "z");
  json.field("triangles", info.triangles).field("floor_area", info.floor_area);
  add_floors(json, info.floors);
  add_site(json, model.site);
  json.end_object();
  return json;
}

std::string as_text(const WorldInfo& info, const Model& model) {
  const Site& site = model.site;
  const Point size = info.max - info.min;
  std::string text =
      fmt::format("{:.2f} x {:.2f} x {:.2f} m, {} up, from {} to {}\n", size.x, size.y, size.z,
                  model.up == Up::y ? 'Y' : 'Z', point_text(info.min, site), point_text(info.max, site));
  text += fmt::format("{} triangles, {:.1f} m² of floor\n", info.triangles, info.floor_area);
  const auto list = [&](const char* title, const auto& items, const auto& describe) {
    if (!items.empty()) text += fmt::format("\n{} ({})\n", title, items.size());
    for (const auto& item : items) text += "  " + printable(describe(item)) + '\n';
  };
  list("Floors", info.floors,
       [](const Floor& floor) { return fmt::format("{} at {:.2f} m", floor.name, floor.elevation); });
  list("Places", site.places,
       [&](const Place& place) { return place_text(place) + " at " + point_text(place.at, site); });
  list("Links", site.links, [](const Link& link) {
    return fmt::format("{}: {}, {} stops", link.name, name_of(link.kind), link.stops.size());
  });
  list("Zones", site.zones, [](const Zone& zone) {
    return zone.closed ? zone.name + ": closed" : fmt::format("{}: cost {:g}", zone.name, zone.cost);
  });
  return text;
}

class InfoCommand final : public Command {
 public:
  Usage usage() override {
    return {"info",
            "Show a model's size, floors, places and floor area",
            {"voxway info office.vxw"},
            model_.options(agent_.profile_options({}))};
  }

  Exit run(Invocation& invocation) override {
    const Agent agent = agent_.agent();
    const World world = model_.open(invocation, agent).world;
    invocation.bake([&] { world.prepare({.agent = agent}); });
    const WorldInfo info = invocation.work([&] { return world.info(agent); });
    if (invocation.json) {
      print(as_json(info, world.model()));
    } else {
      print(as_text(info, world.model()));
    }
    return Exit::done;
  }

 private:
  WorldArguments model_;
  AgentArguments agent_;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace voxway::cli
