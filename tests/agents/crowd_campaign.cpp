#include "agents/crowd_campaign.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "oracles/expect.hpp"
#include "oracles/seeded_scenes.hpp"

namespace voxway::test {
namespace {

constexpr double tick = 0.1;
constexpr double spacing = 0.25;

struct Setting {
  std::string kind;
  Model model = {};
  Agent agent = {.radius = 0.2};
};

/// With the widest body, each gap of one tile is exactly as wide as that.
Setting tile_map(Random& random) {
  const int side = 6 + random.below(10);
  const double share = random.between(0.1, 0.4);
  BitGrid walls({side, side, 1});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) walls.set({x, y, 0}, random.chance(share));
  }
  Setting setting = {"tiles"};
  add_plan(setting.model, walls);
  setting.agent.radius = pick<double>({0.2, 0.3, 0.45, 0.5}, random);
  return setting;
}

Setting setting_for(std::uint64_t seed, Random& random) {
  switch (seed % 5) {
    case 0:
      return {"racks", scenes::cluttered_room(seed, 12, 8 + random.below(20))};
    case 1:
      return {"level", asset_kit(random), {.radius = 0.2, .drop = random.chance(0.5) ? 2.0 : 0}};
    case 2:
      return tile_map(random);
    case 3: {
      const int steps = 4 + random.below(12);
      return {"stairs",
              scenes::stairs(steps, 0.18, 0.28, random.chance(0.5)),
              {.radius = random.between(0.2, 0.35)}};
    }
    default:
      return {"office", small_office(random)};
  }
}

struct Trip {
  Point from;
  End to;
  PersonOptions options;
  double seconds;  // Of their route, at their speed.
};

/// Of the last to arrive, or infinite if someone has not by the limit.
double time_for(const World& world, std::span<const Trip> trips, double limit, std::string& fault,
                const std::function<void(const World&, const Crowd&)>& watch) {
  Crowd crowd(world);
  double fastest = 0;
  for (const Trip& trip : trips) {
    crowd.add(trip.from, {&trip.to, 1}, trip.options);
    fastest = std::max(fastest, trip.options.speed);
  }
  std::vector<Person> before;
  while (!crowd.active().empty() && crowd.time() < limit && fault.empty()) {
    before.assign(crowd.people().begin(), crowd.people().end());
    crowd.update(tick);
    if (watch) watch(world, crowd);
    fault = broken_promise(before, crowd.people(), trips[0].options.route.agent.radius, fastest * tick);
  }
  if (!crowd.active().empty() && fault.empty())
    fault = std::to_string(crowd.active().size()) + " of " + std::to_string(trips.size()) + " are stuck";
  return crowd.time();
}

}  // namespace

std::string broken_promise(std::span<const Person> before, std::span<const Person> after, double radius,
                           double longest_move) {
  const auto is_seen = [](const Person& one) {
    return one.present && !(one.link && one.link->starts_with("Lift"));
  };
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Point at = after[i].position;
    if (after[i].present && before[i].present &&
        distance(plan(before[i].position), plan(at)) > 1.001 * longest_move)
      return std::to_string(i) + " is too fast";
    for (std::size_t j = 0; j < i && is_seen(after[i]); ++j) {
      if (is_seen(after[j]) && std::abs(at.y - after[j].position.y) < 1 &&
          distance(plan(at), plan(after[j].position)) < 2 * radius - 0.02)
        return std::to_string(i) + " overlaps " + std::to_string(j);
    }
  }
  return {};
}

void try_crowd(std::uint64_t seed, CrowdTally& tally,
               const std::function<void(const World&, const Crowd&)>& watch) {
  Random random(seed);
  const Setting setting = setting_for(seed, random);
  const RouteOptions route = {.agent = setting.agent, .why = false};
  const bool is_aligned = random.chance(0.5);
  const World world = World::bake(is_aligned ? setting.model : random_placement(random)(setting.model));
  const Field floor = world.field({}, spacing, route);
  if (floor.samples.empty()) return;
  const Point origin = pick(floor.samples, random).at;
  // People cannot pass each other without floor on which two can stand abreast, and it soon fills up.
  const std::array<End, 1> goals = {origin};
  const auto is_passing_place = [&](const Field::Sample& at) {
    return at.cost < infinity && at.clearance >= 2 * setting.agent.radius - 0.01;
  };
  const double roomy =
      spacing * spacing *
      double(std::ranges::count_if(world.field(goals, spacing, route).samples, is_passing_place));
  const int most = 1 + int(roomy / std::pow(2 * setting.agent.radius, 2));
  const bool has_one_goal = random.chance(0.25);
  const bool has_one_speed = random.chance(0.7);
  std::vector<Trip> trips;
  for (int i = std::min(pick<int>({2, 3, 5, 8, 16, 32}, random), most); i > 0; --i) {
    const Point from = world.random_point(origin, random.next(), route).value_or(origin);
    const Point to = has_one_goal ? origin : world.random_point(from, random.next(), route).value_or(from);
    const double speed = has_one_speed ? 1.34 : random.between(0.7, 2.5);
    const Route way = world.route(from, to, route);
    if (way.status != Status::found) continue;
    double seconds = 0;
    for (std::size_t k = 1; k < way.points.size(); ++k) {
      const Point move = way.points[k] - way.points[k - 1];
      seconds += (norm(move) + std::abs(move.y)) / speed;
    }
    for (const Ride& ride : way.links) seconds += ride.kind == LinkKind::lift ? 20 : 0;
    trips.push_back({from, to, {.route = route, .speed = speed}, seconds});
  }
  if (trips.empty()) return;
  ++tally.scenes;
  tally.trips += trips.size();
  std::string fault;
  double in_turn = 0;
  for (const Trip& trip : trips) {
    const double alone = time_for(world, {&trip, 1}, most_alone * (trip.seconds + 2), fault, {});
    tally.worst_alone = std::max(tally.worst_alone, alone / (trip.seconds + 2));
    in_turn += alone + 2;
    if (fault.empty()) continue;
    if (watch) time_for(world, {&trip, 1}, alone, fault = {}, watch);
    break;
  }
  if (fault.empty())
    tally.worst_together = std::max(tally.worst_together,
                                    time_for(world, trips, most_together * in_turn, fault, watch) / in_turn);
  if (!fault.empty())
    tally.faults.push_back("seed " + std::to_string(seed) + ", " + setting.kind + ": " + fault);
}

}  // namespace voxway::test
