#include "draw/audit_plans.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "text/report_phrases.hpp"

namespace voxway {
namespace {

constexpr double room_opacity = 0.22;

}  // namespace

AuditPlans::AuditPlans(const Audit& audit, const World& world)
    : audit_(audit),
      walker_({.height = audit.options.height, .step = audit.options.step}),
      world_(auditing::without_machines(world)),
      building_(world, walker_, audit.options.language),
      surface_(world.surface(walker_)) {
  constexpr double least_apart = 1;
  for (const Floor& floor : building_.floors) {
    if (floors_.empty() || std::abs(floor.elevation - floors_.back().elevation) > least_apart) {
      floors_.push_back(floor);
    } else {
      floors_.back().name += " / " + floor.name;
    }
  }
  for (const RoomAudit& room : audit.rooms) colour_of_.push_back(colours.size() - (room.exempt ? 1 : 2));
  for (const Finding& finding : audit.findings) {
    for (const std::size_t room : finding.rooms)
      colour_of_.at(room) = std::min(colour_of_.at(room), static_cast<std::size_t>(finding.rule));
  }
}

void AuditPlans::mark(StoreySheet& sheet, std::size_t finding) const {
  const Finding& own = audit_.findings.at(finding);
  sheet.mark(own.at, colours.at(static_cast<std::size_t>(own.rule)), std::to_string(finding + 1));
}

std::string AuditPlans::draw_way_out(StoreySheet& sheet, std::size_t room) const {
  const RoomAudit& own = audit_.rooms[room];
  if (!own.escape || !own.escape_from) return "";
  const Route route = world_.route(*own.escape_from, "exit", {.agent = walker_, .why = false});
  std::vector<std::array<Point, 2>> segments;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    segments.push_back({route.points[i - 1], route.points[i]});
  sheet.line(segments, white, 6);
  sheet.line(segments, colours[static_cast<std::size_t>(Finding::Rule::escape)], 3);
  return building_.words(phrase::longest_way_out,
                         {building_.metres(*own.escape, 1), building_.title_of(place_of(room))});
}

std::optional<Drawing> AuditPlans::storey(std::size_t number) const {
  const auto is_here = [&](Point point) {
    return site::floor_at(floors_, building_.height_of(point)) == number;
  };
  std::vector<Point> subject;
  std::array<std::vector<std::array<Point, 3>>, colours.size()> fills;
  std::optional<std::size_t> farthest;
  for (std::size_t room = 0; room < audit_.rooms.size(); ++room) {
    const Place& place = place_of(room);
    if (!is_here(place.at)) continue;
    add_outline(place, building_.model.up, subject);
    fills[colour_of_[room]].insert(fills[colour_of_[room]].end(), place.room.begin(), place.room.end());
    if (!audit_.rooms[room].exempt &&
        (!farthest || audit_.rooms[room].escape > audit_.rooms[*farthest].escape))
      farthest = room;
  }
  for (const Finding& finding : audit_.findings) {
    if (is_here(finding.at)) subject.push_back(finding.at);
  }
  if (subject.empty()) return {};
  std::vector<Place> exits = world_.places("exit");
  std::erase_if(exits, [&](const Place& exit) { return !is_here(exit.at); });
  for (const Place& exit : exits) subject.push_back(exit.at);

  StoreySheet sheet(building_.model, floors_, surface_, subject, SheetSize::report());
  for (std::size_t i = 0; i < fills.size(); ++i) sheet.fill(fills[i], colours[i], room_opacity);
  const std::string caption = farthest ? draw_way_out(sheet, *farthest) : "";
  for (const Place& exit : exits) sheet.mark_exit(exit.at, building_.words(phrase::exit));
  for (std::size_t i = 0; i < audit_.findings.size(); ++i) {
    if (is_here(audit_.findings[i].at)) mark(sheet, i);
  }
  return std::move(sheet).finish("", caption);
}

std::string AuditPlans::snapshot(std::size_t finding) const {
  const Finding& own = audit_.findings.at(finding);
  StoreySheet sheet(building_.model, floors_, surface_, {own.at}, SheetSize::detail());
  for (const std::size_t room : own.rooms)
    sheet.fill(place_of(room).room, colours.at(static_cast<std::size_t>(own.rule)), room_opacity);
  if (own.rule == Finding::Rule::escape) draw_way_out(sheet, own.rooms.at(0));
  mark(sheet, finding);
  return encode_png(std::move(sheet).finish("", ""));
}

}  // namespace voxway
