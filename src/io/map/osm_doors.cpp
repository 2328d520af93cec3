// By the wiki's pages on the keys door, entrance, barrier and kerb.
#include "io/map/osm_doors.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "io/map/venue_doors.hpp"

namespace voxway {
namespace {

constexpr double door_width = 0.9;
constexpr double door_height = 2.1;

/// A bar across the path that a node is on, or in the wall; or else a square of this width.
std::vector<Polygon> bar_at(Vec2 node, double width, const OsmSurroundings& round) {
  constexpr double depth = 0.3;
  std::vector<Polygon> bars;
  for (const auto [way, span] : round.paths_through(node)) {
    for (Polygon& bar : strip_along({node - way * (depth / 2), node + way * (depth / 2)}, span, false))
      bars.push_back(std::move(bar));
  }
  if (!bars.empty()) return bars;
  if (const auto along = round.wall_direction(node))
    return sill_of({"", "", {node.x, 0, node.z}, {along->x, 0, along->z}, width});
  return strip_along({node, node + Vec2{0.001, 0}}, width, true);
}

std::vector<LevelPlan::Door> gaps_of(const Feature& feature) {
  const OsmTags& tags = feature.tags;
  std::vector<LevelPlan::Door> gaps;
  if (!tags.is_door()) return gaps;
  for (const Vec2 point : feature.points) gaps.push_back({point, tags.width_or(door_width)});
  for (const Outline& line : feature.lines) {
    if (!tags.is_wall() && !tags.is_path() && line.front() != line.back())
      gaps.push_back(
          {(line.front() + line.back()) * 0.5, tags.width_or(distance(line.front(), line.back()))});
  }
  return gaps;
}

}  // namespace

OsmSurroundings::OsmSurroundings(const OsmLevel& level) : indoors(level.indoors), floors(level.plan.floors) {
  std::vector<site::Segment> walls, edges, paths;
  for (const LevelPlan::Wall& wall : level.plan.walls) site::add_sides(wall.line, walls);
  for (const Polygon& floor : level.plan.floors) {
    for (const Outline& ring : floor) site::add_sides(ring, edges);
  }
  for (const LevelPlan::Path& path : level.plan.paths) {
    site::add_sides(path.line, paths);
    widths_.resize(paths.size(), path.width);
  }
  walls_ = site::SegmentIndex(std::move(walls));
  edges_ = site::SegmentIndex(std::move(edges));
  paths_ = site::SegmentIndex(std::move(paths));
}

std::vector<OsmSurroundings::Crossing> OsmSurroundings::paths_through(Vec2 node) const {
  std::vector<Crossing> found;
  for (const std::uint32_t i : paths_.near(node, 0.1))
    found.push_back({site::direction_of(paths_.all()[i]), 1.5 * widths_[i]});
  return found;
}

std::optional<Vec2> OsmSurroundings::wall_direction(Vec2 node) const {
  for (const site::SegmentIndex* lines : {&walls_, &edges_}) {
    const std::vector<std::uint32_t> near = lines->near(node, 1);
    const auto gap = [&](std::uint32_t i) {
      return squared_distance(node, lines->all()[i][0], lines->all()[i][1]);
    };
    if (!near.empty()) return site::direction_of(lines->all()[std::ranges::min(near, {}, gap)]);
  }
  return {};
}

OsmDoors::OsmDoors(std::map<double, OsmLevel>& levels, double level_height, Site& site)
    : levels_(levels), level_height_(level_height), site_(site) {
  for (const auto& [number, level] : levels) surroundings_.emplace(number, level);
}

void OsmDoors::add(const Feature& feature) {
  const OsmTags& tags = feature.tags;
  const bool is_shut =
      tags.is_shut_door() || (tags.bars_walkers() && !tags["barrier"].empty() && !tags.is_emergency_exit());
  if (!is_shut && !tags.is_door() && tags["barrier"].empty() && tags["kerb"].empty()) return;
  const std::string bar = !is_shut                  ? tags.bar_to_wheels()
                          : tags["barrier"].empty() ? "door"
                                                    : tags["barrier"];
  const std::vector<double> own = levels_of(feature);
  for (auto& [number, level] : levels_) {
    const bool is_own = std::ranges::binary_search(own, number);
    bool is_one_way = false;
    for (const LevelPlan::Door& gap : gaps_of(feature)) {
      // A door without a level opens the walls of each.
      if (!is_own && tags["level"].empty()) level.plan.doors.push_back(gap);
      if (is_own) is_one_way = add_door(feature, gap, number);
    }
    if (!is_own || bar.empty() || (is_one_way && !is_shut)) continue;
    for (const Vec2 node : feature.points)
      level.plan.blocks.push_back({bar_at(node, tags.width_or(door_width), surroundings_.at(number)),
                                   is_shut ? door_height : tags.step_height(), bar});
  }
}

bool OsmDoors::add_door(const Feature& feature, LevelPlan::Door gap, double level) {
  const OsmTags& tags = feature.tags;
  LevelPlan& plan = levels_[level].plan;
  const OsmSurroundings& round = surroundings_.at(level);
  const auto paths = round.paths_through(gap.at);
  const Vec2 along =
      round.wall_direction(gap.at).value_or(paths.empty() ? Vec2{1, 0} : left_of(paths[0].way));
  const Door& door = site_.doors.emplace_back(Door{tags["ref"],
                                                   tags["name"],
                                                   {gap.at.x, level * level_height_, gap.at.z},
                                                   {along.x, 0, along.z},
                                                   gap.width,
                                                   door_height});
  const Vec2 left = left_of(along);
  const auto is_in = [&](const AreaIndex& areas, double side) {
    return areas.holds(gap.at + left * (0.6 * side));
  };
  const int indoors_left = int(is_in(round.indoors, 1)), indoors_right = int(is_in(round.indoors, -1));
  uses_.push_back(
      {{!tags.is("entrance", {"", "no"}), tags.is_emergency_exit(), tags.is("entrance", {"main"})},
       indoors_left + indoors_right});

  // Which side it leads to: 1 for the left, -1 for the right, and 0 for both.
  double side = 0;
  const bool leads_out = tags.is("entrance", {"exit", "emergency"}),
             leads_in = tags.is("entrance", {"entrance"});
  const bool follows_way = tags.is("oneway", {"yes", "-1"}) || tags.is("oneway:foot", {"yes", "-1"});
  if (leads_out || leads_in) side = (indoors_left - indoors_right) * (leads_in ? 1 : -1);
  if (side == 0 && follows_way && !paths.empty())
    side = (dot(paths[0].way, left) > 0) != (tags.is("oneway", {"-1"}) || tags.is("oneway:foot", {"-1"}))
               ? 1
               : -1;
  const bool joins_floors = !paths.empty() || (is_in(round.floors, 1) && is_in(round.floors, -1));
  if (side == 0 && joins_floors && (leads_out || leads_in || follows_way))
    undirected_.push_back(feature.path);
  if (side == 0 || !joins_floors) {
    plan.doors.push_back(gap);
    return false;
  }
  const double span = std::max(gap.width, paths.empty() ? 0 : paths[0].span);
  site_.links.push_back(add_one_way_door(plan, door, span, left * side, tags.bar_to_wheels()));
  return true;
}

/// The entrance of a shop in a mall has the indoors on both sides. Where no entrance is mapped, the rooms
/// tell.
void OsmDoors::mark_exits(Model& model) const {
  const bool is_stated = std::ranges::any_of(uses_, [](const Use& use) { return use.stated.outer; });
  const bool has_outer =
      std::ranges::any_of(uses_, [](const Use& use) { return use.stated.outer && use.sides_indoors < 2; });
  std::vector<site::DoorUse> uses;
  for (const auto& [stated, sides] : uses_) {
    const bool outer =
        stated.outer ? sides < 2 || !has_outer : sides == 1 && (!is_stated || stated.fire_exit);
    uses.push_back({outer, stated.fire_exit, outer && stated.principal});
  }
  site::mark_exits(model, uses);
}

}  // namespace voxway
