// The rooms of a model that has only triangles.
#include <algorithm>
#include <cmath>
#include <vector>

#include "site/building/exits.hpp"
#include "site/building/rooms.hpp"
#include "site/building/section.hpp"
#include "voxway/building.hpp"

namespace voxway {

void find_rooms(Model& model) {
  Site& site = model.site;
  const site::LyingFaces faces(model);
  std::vector<double> levels = site.floors.empty() ? faces.levels() : std::vector<double>();
  for (const Floor& floor : site.floors) levels.push_back(floor.elevation);
  const std::vector<Door> given = site.doors;
  for (const double level : levels) site::add_rooms(model, site::plan_of_storey(model, faces, level));
  site::name_rooms(site);

  std::vector<site::DoorUse> uses;
  uses.reserve(site.doors.size());
  for (const Door& door : site.doors) uses.push_back({door.exit});
  const bool has_exits = !site.exits.empty() ||
                         std::any_of(given.begin(), given.end(), [](const Door& door) { return door.exit; });
  site::mark_exits(model, uses);
  for (std::size_t i = 0; has_exits && i < site.doors.size(); ++i)
    site.doors[i].exit = i < given.size() && given[i].exit;
}

}  // namespace voxway
