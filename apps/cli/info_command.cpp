// voxway info: what is in a model.
#include <fmt/core.h>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

std::string as_text(const WorldInfo& info, const Model& model) {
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
    print(invocation.json ? to_json(info, world.model()) + '\n' : as_text(info, world.model()));
    return Exit::done;
  }

 private:
  WorldArguments model_;
  AgentArguments agent_;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace voxway::cli
