#include "io/route/audit_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "io/table/csv.hpp"
#include "io/text.hpp"
#include "site/site_lookup.hpp"

namespace voxway {

std::string xml_text(std::string text) {
  std::replace_if(text.begin(), text.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
  return as_utf8(std::move(text));
}

std::string rooms_of(const Finding& finding, const Audit& audit, const Model& model) {
  std::vector<std::string> titles;
  titles.reserve(finding.rooms.size());
  for (const std::size_t room : finding.rooms)
    titles.push_back(site::title_of(model.site.places.at(audit.rooms.at(room).place)));
  return fmt::format("{}", fmt::join(titles, ", "));
}

std::string audit_csv(const Audit& audit, const Model& model) {
  CsvWriter table;
  for (const char* heading :
       {"id", "name", "number", "floor", "area", "walk", "wheelchair", "turning", "escape"})
    table.text(heading);
  table.end_row();
  for (const RoomAudit& room : audit.rooms) {
    const Place& place = model.site.places.at(room.place);
    table.text(place.id).text(place.name).text(place.number).text(room.floor).number(room.area);
    table.number(room.walk).number(room.wheelchair).number(room.turning).number(room.escape).end_row();
  }
  return table.bytes();
}

}  // namespace voxway
