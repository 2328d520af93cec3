// The public Crowd: people's goals as shared fields, kept up with the world.
#include "voxway/crowd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "archive/archive.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "crowd/simulation.hpp"
#include "navigator/checks.hpp"
#include "navmesh/lattice.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

constexpr std::size_t most_people = 1'000'000;

/// People who go to the same goals by the same rules.
struct Party {
  std::vector<End> goals;
  RouteOptions options;
  View view;
  std::shared_ptr<const crowd::Guide> guide = {};
};

std::string key_of(std::span<const End> goals, const RouteOptions& options) {
  const Agent& agent = options.agent;
  archive::ByteWriter key;
  key.value(std::array{agent.radius, agent.height, agent.step, agent.slope, double(agent.stairs), agent.drop,
                       agent.climb, agent.jump, options.snap, options.slope_cost});
  key.list(options.cost, [&](const AreaCost& cost) {
    key.array(cost.pattern);
    key.value(cost.factor);
  });
  key.list(options.avoid, [&](const std::string& pattern) { key.array(pattern); });
  for (const End& goal : goals) {
    const Point* point = std::get_if<Point>(&goal.value);
    key.choice(point != nullptr, true);
    point != nullptr ? key.value(*point) : key.array(std::get<std::string>(goal.value));
  }
  return {reinterpret_cast<const char*>(key.bytes.data()), key.bytes.size()};
}

void check(const PersonOptions& options) {
  check(options.route);
  if (!(options.speed > 0 && options.speed <= 100))
    throw Error("speed must be above 0, and at most 100 metres a second");
  if (!(options.start >= 0 && options.start < infinity))
    throw Error("start must be a number of seconds, at least 0");
  if (options.route.fly || options.route.body) throw Error("a crowd walks: it cannot fly or carry a body");
}

/// The places of a lattice from which a goal can be reached: those in rooms, if there are any such.
std::vector<navmesh::Position> starting_places(const crowd::Guide& guide, const scene::Areas& rooms,
                                               double spacing) {
  std::vector<navmesh::Position> all = lattice_positions(guide.navigator->navmesh(), {}, spacing);
  std::erase_if(all, [&](const navmesh::Position& at) { return guide.field.way_from(at).cost == infinity; });

  std::vector<navmesh::Position> in_rooms = all;
  std::erase_if(in_rooms, [&](const navmesh::Position& at) { return rooms.weight_at(at.point()) == 1; });
  return in_rooms.empty() ? all : in_rooms;
}

}  // namespace

struct Crowd::State {
  std::shared_ptr<WorldState> world;
  std::shared_ptr<const Snapshot> snapshot = world->now();
  crowd::Simulation simulation{snapshot->contents().frame().scale};
  std::map<std::string, std::weak_ptr<Party>> parties = {};
  std::vector<std::shared_ptr<Party>> party_of = {};  // Null for those who are gone.
  std::vector<Person> people = {};

  [[nodiscard]] const scene::LocalFrame& frame() const { return snapshot->contents().frame(); }

  [[nodiscard]] RouteOptions fitted(RouteOptions options) const {
    if (snapshot->contents().source->part && options.agent.radius == PersonOptions().route.agent.radius)
      options.agent.radius = Agent().radius;
    return options;
  }

  static std::shared_ptr<const crowd::Guide> make_guide(Party& party) {
    View& view = party.view;
    view.catch_up();
    const std::vector<LocalEnd> ends = view.ends(party.goals, "to");
    const auto navigator = view.snapshot().navigator(view.options());
    return std::make_shared<const crowd::Guide>(crowd::Guide{
        navigator,
        {navigator->graph(), locate(*navigator, ends, view.options().snap), view.options().agent.stairs}});
  }

  std::shared_ptr<Party> party_for(std::span<const End> goals, const RouteOptions& options) {
    if (goals.empty()) throw Error("a person needs at least one goal");
    catch_up();
    if (parties.size() > 2 * people.size())
      std::erase_if(parties, [](const auto& one) { return one.second.expired(); });
    std::weak_ptr<Party>& slot = parties[key_of(goals, options)];
    if (auto known = slot.lock()) return known;
    auto party =
        std::make_shared<Party>(Party{{goals.begin(), goals.end()}, options, {*world, fitted(options)}});
    party->guide = make_guide(*party);
    slot = party;
    return party;
  }

  /// Puts a person on their party's clearance mesh, as near as it allows to where they were.
  void place(std::size_t id, const LocalEnd& where) {
    crowd::Pedestrian& person = simulation.people[id];
    person.guide = party_of[id]->guide;
    person.planned_at = -1;
    person.way = {};
    person.queued_at.reset();
    person.walls_at.reset();
    const auto at = locate(*person.guide->navigator, where, frame().to_local(party_of[id]->options.snap));
    person.at = at.value_or(navmesh::Position{plan(where.at), where.at.y});
    if (!at) people[id].position = frame().to_model(where.at);
    if (person.ride || (at && person.state == Person::State::standing)) return;
    const bool has_way = at && person.guide->field.way_from(*at).cost < infinity;
    person.present = person.present && at;
    person.state = !has_way         ? Person::State::cut_off
                   : person.present ? Person::State::walking
                                    : Person::State::waiting;
  }

  void replace(std::size_t id) { place(id, {frame().to_local(people[id].position)}); }

  /// Takes in the changes to the world.
  void catch_up() {
    if (world->now() == snapshot) return;
    snapshot = world->now();
    std::vector<std::shared_ptr<Party>> live;
    for (const auto& entry : parties) {
      if (auto party = entry.second.lock()) live.push_back(std::move(party));
    }
    parallel_for(live.size(), [&](std::size_t i) { live[i]->guide = make_guide(*live[i]); });
    parallel_for_ranges(people.size(), [&](std::size_t id) {
      if (party_of[id]) replace(id);
    });
  }

  void publish(std::size_t id) {
    crowd::Pedestrian& person = simulation.people[id];
    if (!party_of[id]) return;
    const bool placed = person.ride || person.at.polygon >= 0;
    people[id] = {person.state, person.present,
                  placed ? frame().to_model(simulation.position_of(person)) : people[id].position,
                  frame().direction_to_model({person.heading.x, 0, person.heading.z}), person.arrived};
    if (person.state != Person::State::gone) return;
    party_of[id].reset();
    person = {};
    person.state = Person::State::gone;
  }

  PersonId add(const LocalEnd& from, std::shared_ptr<Party> party, const PersonOptions& options) {
    if (people.size() == most_people)
      throw Error("a crowd may have at most 1,000,000 people. Start a new one");
    crowd::Pedestrian& person = simulation.people.emplace_back();
    person.speed = frame().to_local(options.speed);
    person.start = options.start;
    person.stay = options.stay;
    party_of.push_back(std::move(party));
    people.emplace_back();
    place(people.size() - 1, from);
    publish(people.size() - 1);
    return PersonId(people.size() - 1);
  }

  [[nodiscard]] std::size_t index_of(PersonId id) const {
    if (std::size_t(id) >= people.size())
      throw Error("there is no person " + std::to_string(std::size_t(id)));
    return std::size_t(id);
  }
};

Crowd::Crowd(const World& world) : state_(new State{world.state_}) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

PersonId Crowd::add(const End& from, std::span<const End> goals, const PersonOptions& options) {
  check(options);
  const LocalEnd start = View(*state_->world, state_->fitted(options.route)).end(from, "from");
  auto party = state_->party_for(goals, options.route);
  return state_->add(start, std::move(party), options);
}

PersonId Crowd::spread(std::size_t count, std::span<const End> goals, std::uint64_t seed,
                       const PersonOptions& options) {
  check(options);
  if (count > most_people - state_->people.size()) throw Error("a crowd may have at most 1,000,000 people");
  const auto party = state_->party_for(goals, options.route);
  const Navigator& navigator = *party->guide->navigator;
  std::vector<scene::Area> pieces;
  for (const Place& room : state_->snapshot->contents().model().site.places) {
    for (scene::Area& area : areas_of(room, state_->frame(), 2, 0)) pieces.push_back(std::move(area));
  }
  const scene::Areas rooms(std::move(pieces));

  // The lattice is as coarse as still leaves a choice, so that the work follows the people and not the floor.
  constexpr double places_to_a_person = 16;
  const double tightest = std::max(2 * navigator.gait().radius + 2 * arc_tolerance, 0.1);
  double spacing =
      std::sqrt(lattice_work(navigator.navmesh(), 1) / (places_to_a_person * double(count + 64)));
  std::vector<navmesh::Position> places;
  for (bool last = false; !last && places.size() < 4 * count; spacing /= 2) {
    last = spacing <= tightest;
    places = starting_places(*party->guide, rooms, std::max(spacing, tightest));
  }
  if (places.size() < count) {
    throw Error(std::to_string(count) + " people do not fit: the floor that leads to a goal has room for " +
                std::to_string(places.size()) + " people");
  }
  const auto first = PersonId(state_->people.size());
  Random random(seed);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(places[i], places[i + random.next() % (places.size() - i)]);
    state_->add({places[i].point()}, party, options);
  }
  return first;
}

void Crowd::send(PersonId id, std::span<const End> goals) {
  const std::size_t index = state_->index_of(id);
  if (!state_->party_of[index]) throw Error("person " + std::to_string(index) + " is gone. Add another");
  state_->party_of[index] = state_->party_for(goals, state_->party_of[index]->options);
  crowd::Pedestrian& person = state_->simulation.people[index];
  person.arrived.reset();
  if (person.state == Person::State::standing) person.state = Person::State::walking;
  state_->replace(index);
  state_->publish(index);
}

void Crowd::remove(PersonId id) {
  crowd::Pedestrian& person = state_->simulation.people[state_->index_of(id)];
  person.state = Person::State::gone;
  person.present = false;
  state_->publish(std::size_t(id));
}

void Crowd::update(double seconds) {
  if (!(seconds >= 0 && seconds <= 86'400))
    throw Error("a crowd is updated by 0 to 86,400 seconds at a time");
  state_->catch_up();
  state_->simulation.advance(seconds);
  parallel_for_ranges(state_->people.size(), [&](std::size_t id) { state_->publish(id); });
}

double Crowd::time() const { return state_->simulation.time(); }

std::span<const Person> Crowd::people() const { return state_->people; }

}  // namespace voxway
