// voxway info: what is in a model.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

/// How many rooms have no way to an exit, or else to the room of the most intricate shape, which is mostly a
/// corridor, and the commonest cause.
std::string cut_off_text(const World& world, const Agent& agent) {
  const Site& site = world.model().site;
  std::vector<const Place*> rooms;
  for (const Place& place : site.places) {
    if (!place.room.empty()) rooms.push_back(&place);
  }
  if (rooms.size() < 2) return "";
  const bool has_exit = !site.exits.empty() || std::ranges::any_of(site.doors, &Door::exit);
  const Place& hub =
      **std::ranges::max_element(rooms, {}, [](const Place* room) { return room->room.size(); });
  std::map<std::string, std::pair<std::size_t, std::string>> causes;  // How many, and one of them in words.
  std::size_t count = 0;
  for (const Place* room : rooms) {
    const Route route = world.route(room->id, has_exit ? "exit" : hub.id, {.agent = agent});
    if (route.status == Status::found) continue;
    auto& cause = causes[std::string(route.why ? name_of(route.why->kind) : name_of(route.status))];
    if (cause.first++ == 0)
      cause.second = place_text(*room) + ": " + (route.why ? route.why->text : to_string(route));
    ++count;
  }
  if (count == 0) return "";
  const auto& [kind, commonest] =
      *std::ranges::max_element(causes, {}, [](const auto& cause) { return cause.second.first; });
  return fmt::format(
      "\n{} of {} rooms are cut off from {}. The commonest cause, for {}, is {}, as for\n  {}\n", count,
      rooms.size(), has_exit ? "the exits" : printable(place_text(hub)), commonest.first, kind,
      printable(commonest.second));
}

std::string as_text(const WorldInfo& info, const Model& model, const std::vector<DrawingLayer>& layers) {
  const Site& site = model.site;
  const Point size = {info.max.x - info.min.x, info.max.y - info.min.y, info.max.z - info.min.z};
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
  list("Doors", site.doors, [&](const Door& door) {
    return fmt::format("{}: {:.2f} m wide at {}{}", door.name.empty() ? door.id : door.name, door.width,
                       point_text(door.at, site), door.exit ? ", exit" : "");
  });
  list("Layers", layers, [](const DrawingLayer& layer) { return layer.name + ": " + layer.role; });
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
            "Show a model's size, floors, places, doors and floor area",
            {"voxway info office.vxw"},
            model_.options(agent_.profile_options({}))};
  }

  Exit run(Invocation& invocation) override {
    const Agent agent = agent_.agent();
    const OpenWorld open = model_.open(invocation, agent, true);
    const World& world = open.world;
    invocation.prepare(world, {.agent = agent});
    const WorldInfo info = invocation.work([&] { return world.info(agent); });
    print(invocation.json ? to_json(info, world.model(), open.layers) + '\n'
                          : as_text(info, world.model(), open.layers) + cut_off_text(world, agent));
    return Exit::done;
  }

 private:
  WorldArguments model_;
  AgentArguments agent_;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace voxway::cli
