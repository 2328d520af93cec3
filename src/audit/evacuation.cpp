// Watches a Crowd step by step: who passes which door, and who is still on which storey.
#include "voxway/evacuation.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "audit/building.hpp"
#include "audit/door_counter.hpp"
#include "base/names.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"

namespace voxway {
namespace {

constexpr double longest_update = 86'400;

EvacuationOptions checked(const EvacuationOptions& options) {
  if (!(options.min_delay >= 0 && options.min_delay <= options.max_delay &&
        options.max_delay <= longest_update))
    throw Error("delay must be two numbers of seconds from 0 to 86,400, the lesser first");
  return options;
}

/// The goals with each exit's door as points across its width, since all would queue for its middle. A door
/// that is avoided is no way out, although one can stand at it.
std::vector<End> across_exits(const World& world, std::span<const End> goals, const RouteOptions& options) {
  constexpr double lane = 0.6;  // Metres.
  constexpr double most_lanes = 50;
  const std::vector<Door>& doors = world.model().site.doors;
  std::vector<End> ends;
  for (const End& goal : goals) {
    if (!is_exit(goal)) {
      ends.push_back(goal);
      continue;
    }
    for (const Place& exit : world.places("exit")) {
      const auto door =
          std::find_if(doors.begin(), doors.end(), [&](const Door& one) { return one.id == exit.id; });
      if (door == doors.end()) {
        ends.push_back(exit.id.empty() ? End(exit.at) : End(exit.id));
        continue;
      }
      const auto closes = [&](const std::string& text) {
        return text == door->id || Pattern(text).matches(door->name);
      };
      if (std::any_of(options.avoid.begin(), options.avoid.end(), closes)) continue;
      const int lanes = int(std::clamp(door->width / lane, 1.0, most_lanes));
      for (int i = 0; i < lanes; ++i)
        ends.emplace_back(door->at +
                          door->along * (door->width * ((i + 0.5) / lanes - 0.5) / norm(door->along)));
    }
  }
  if (ends.empty() && !goals.empty()) throw Error("avoid closes every exit. Leave one open");
  return ends;
}

}  // namespace

struct Evacuation::State {
  EvacuationOptions options;
  World world;
  Crowd crowd{world};
  Random random{options.seed};
  auditing::DoorCounter doors{world.model()};
  Agent agent = {};
  std::optional<auditing::Building> building = {};  // Made for the first person.
  std::vector<End> exits = {};
  RouteOptions exit_options = {};
  std::vector<Person> before = {};  // As they were after the last step.
  std::vector<std::optional<StoreyTime>> storeys = {};

  void note(std::span<const End> goals, const PersonOptions& person) {
    if (!building) {
      agent = world.is_runtime() ? world.agent() : person.route.agent;
      storeys.resize(building.emplace(world, agent, Language::en).floors.size());
    }
    if (!exits.empty() || std::none_of(goals.begin(), goals.end(), is_exit)) return;
    exits = across_exits(world, goals, person.route);
    exit_options = person.route;
    if (world.is_runtime()) exit_options.agent = world.agent();
  }

  /// Someone is there now.
  StoreyTime& visit(Point at) {
    const std::size_t storey = building->storey_of(at);
    if (!storeys[storey]) storeys[storey] = {building->floors[storey].name};
    storeys[storey]->cleared = crowd.time();
    return *storeys[storey];
  }

  void take_in_newcomers() {
    for (const Person& person : crowd.people().subspan(before.size())) {
      before.push_back(person);
      ++visit(person.position).people;
    }
  }

  void watch() {
    for (std::size_t id = 0; id < before.size(); ++id) {
      if (before[id].arrived) continue;
      const Person& now = crowd.people()[id];
      visit(before[id].position);
      doors.count(id, before[id].position, now.position, crowd.time());
      if (now.arrived) doors.count_arrival(id, now.position, *now.arrived);
      before[id] = now;
    }
  }

  [[nodiscard]] std::vector<std::size_t> rooms_cut_off() const {
    std::vector<std::size_t> cut_off;
    if (exits.empty()) return cut_off;
    const std::vector<Place>& places = world.model().site.places;
    RouteOptions quiet = exit_options;
    quiet.why = false;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Place& room = places[i];
      if (room.room.empty() || building->is_lift_shaft(room)) continue;
      // Nobody is in a room that has no place to stand.
      const Status status = world.route_to_nearest(room.id, exits, quiet).status;
      if (status != Status::found && status != Status::start_blocked && !building->is_exempt(room, true))
        cut_off.push_back(i);
    }
    return cut_off;
  }
};

bool is_exit(const End& end) {
  const std::string* name = std::get_if<std::string>(&end.value);
  return name != nullptr && folded(*name) == "exit";
}

Evacuation::Evacuation(const World& world, const EvacuationOptions& options)
    : state_(new State{checked(options), options.lifts ? world : auditing::without_machines(world)}) {}
Evacuation::Evacuation(Evacuation&& other) noexcept = default;
Evacuation& Evacuation::operator=(Evacuation&& other) noexcept = default;
Evacuation::~Evacuation() = default;

void Evacuation::add(const End& from, std::span<const End> goals, const PersonOptions& options) {
  const EvacuationOptions& own = state_->options;
  PersonOptions delayed = options;
  // A start that is out of range stays so, for the crowd to refuse.
  if (options.start >= 0) delayed.start += state_->random.between(own.min_delay, own.max_delay);
  state_->crowd.add(from, across_exits(state_->world, goals, options.route), delayed);
  state_->note(goals, options);
  state_->take_in_newcomers();
}

void Evacuation::spread(std::size_t count, std::span<const End> goals, const PersonOptions& options) {
  const std::vector<End> ends = across_exits(state_->world, goals, options.route);
  state_->note(goals, options);
  if (state_->options.max_delay == 0) {
    state_->crowd.spread(count, ends, state_->options.seed, options);
    return state_->take_in_newcomers();
  }
  // Each has a start of their own, so another crowd only finds the places.
  Crowd places(state_->world);
  places.spread(count, ends, state_->options.seed, options);
  for (const Person& person : places.people()) add(person.position, ends, options);
}

void Evacuation::update(double seconds) {
  constexpr double step = 0.05;  // Nobody passes a door and comes back within it.
  if (!(seconds >= 0 && seconds <= longest_update))
    throw Error("an evacuation is updated by 0 to 86,400 seconds at a time");
  const int steps = int(std::ceil(seconds / step - 1e-6));
  for (int i = 0; i < steps; ++i) {
    throw_if_cancelled();
    state_->crowd.update(std::min(step, seconds - i * step));
    state_->watch();
  }
}

std::size_t Evacuation::under_way() const {
  const auto people = state_->crowd.people();
  return std::size_t(std::count_if(people.begin(), people.end(), [](const Person& person) {
    return !person.arrived && person.state != Person::State::cut_off;
  }));
}

const Crowd& Evacuation::crowd() const { return state_->crowd; }

EvacuationResult Evacuation::result() const {
  EvacuationResult result = {state_->options, state_->agent};
  std::vector<std::optional<StoreyTime>> storeys = state_->storeys;
  for (const Person& person : state_->crowd.people()) {
    result.times.push_back(person.arrived);
    result.unreachable += person.state == Person::State::cut_off ? 1 : 0;
    const std::size_t storey = state_->building->storey_of(person.position);
    if (person.arrived) continue;
    if (!storeys[storey]) storeys[storey] = {state_->building->floors[storey].name};
    storeys[storey]->cleared.reset();
  }
  for (std::optional<StoreyTime>& storey : storeys) {
    if (storey) result.floors.push_back(std::move(*storey));
  }
  result.cut_off = state_->rooms_cut_off();
  result.doors = state_->doors.flows();
  return result;
}

}  // namespace voxway
