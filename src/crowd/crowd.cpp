// The public Crowd: its arguments, and its people in the model's coordinates.
#include "voxway/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "crowd/changes.hpp"
#include "crowd/simulation.hpp"
#include "navigator/checks.hpp"
#include "navmesh/lattice.hpp"
#include "route/reach.hpp"
#include "site/footprints.hpp"
#include "voxway/threads.hpp"

namespace voxway {
namespace {

using crowd::Goals;
using crowd::Party;
using crowd::Pedestrian;

constexpr std::size_t most_people = 1'000'000;
constexpr double highest_speed = 100;
constexpr int highest_priority = 1000;

void require(bool holds, const char* message) {
  if (!holds) throw Error(message);
}

void check_speed(double speed) {
  require(speed > 0 && speed <= highest_speed, "speed must be above 0, and at most 100 metres a second");
}

void check(const PersonOptions& options) {
  check_speed(options.speed);
  require(options.start >= 0 && options.start < infinity, "start must be a number of seconds, at least 0");
  require(options.reach.value_or(0) >= 0, "reach must be a number of metres, at least 0");
  require(options.priority >= -highest_priority && options.priority <= highest_priority,
          "priority must be from -1000 to 1000");
  require(options.acceleration.value_or(1) > 0, "acceleration must be above 0");
  require(options.turn_rate > 0, "turn_rate must be above 0");
  require(!options.route.fly && !options.route.body, "a crowd walks: it cannot fly or carry a body");
}

/// The places of a lattice that are reached: those within these boxes and in `rooms`, unless that is empty.
/// It is as coarse as still leaves a choice, so that the work follows the people and not the floor.
std::vector<navmesh::Position> starting_places(const navmesh::NavMesh& navmesh, const route::Reach& reach,
                                               std::span<const Box> boxes, const scene::Areas& rooms,
                                               std::size_t people) {
  constexpr double places_to_a_person = 16;
  const double tightest = std::max(2 * navmesh.gait().radius + 2 * arc_tolerance, 0.1);
  double area = 0;
  for (const Box& box : boxes) area += lattice_work(navmesh, {1, box});
  double spacing = std::sqrt(area / (places_to_a_person * double(people + 64)));
  std::vector<navmesh::Position> places;
  for (bool last = false; !last && places.size() < 4 * people; spacing /= 2) {
    last = spacing <= tightest;
    places.clear();
    for (const Box& box : boxes) add_positions(navmesh, {std::max(spacing, tightest), box}, places);
    std::erase_if(places, [&](const navmesh::Position& at) {
      return !reach.has(at.polygon) || (!rooms.empty() && rooms.weight_at(at.point()) == 1);
    });
  }
  return places;
}

}  // namespace

struct Crowd::State {
  std::shared_ptr<WorldState> world;
  scene::LocalFrame frame = world->now()->contents().frame();
  crowd::Simulation simulation = {};
  std::vector<std::shared_ptr<Party>> parties = {};
  std::vector<Person> people = {};
  std::vector<PersonId> active = {};

  void catch_up() { crowd::catch_up(*world, parties, simulation.people, simulation.time()); }

  std::shared_ptr<Party> party_for(const PersonOptions& options) {
    check(options);
    RouteOptions route = options.route;
    if (world->now()->contents().source->part && route.agent.radius == PersonOptions().route.agent.radius)
      route.agent.radius = Agent().radius;
    std::erase_if(parties, [](const auto& party) { return party.use_count() == 1; });
    catch_up();
    View view(*world, route);
    for (const auto& party : parties) {
      const RouteOptions& own = party->view.options();
      if (party->navigator->recipe().serves(view.options()) && own.snap == view.options().snap &&
          own.agent.stairs == view.options().agent.stairs)
        return party;
    }
    const Navigator& navigator = view.navigator();
    navigator.prepare();
    return parties.emplace_back(std::make_shared<Party>(Party{view, view.contents(), &navigator}));
  }

  /// Like the next, it may make the top of an obstacle floor, which is a change to the world.
  std::shared_ptr<Goals> goals_for(Party& party, std::span<const End> goals) {
    if (!party.last_goals || !party.last_goals->are(goals))
      party.last_goals = std::make_shared<Goals>(party.view, goals);
    catch_up();
    return party.last_goals;
  }

  navmesh::Position position_for(const Party& party, const End& end, const char* what) {
    const LocalEnd local = View(party.view).end(end, what);
    catch_up();
    return locate(*party.navigator, local, party.view.options().snap)
        .value_or(navmesh::Position{plan(local.at), local.at.y});
  }

  void publish(Pedestrian& person) {
    if (!person.party) return;
    Person& shown = people[person.id];
    shown.state = person.state;
    shown.present = person.present;
    shown.position = frame.to_model(person.feet());
    shown.heading = frame.direction_to_model({person.heading.x, 0, person.heading.z});
    shown.arrived = person.arrived;
    shown.velocity = frame.direction_to_model(person.velocity * frame.to_model(1.0));
    if (person.ride && !shown.link) shown.link = person.ride->name;
    if (!person.ride) shown.link.reset();
    if (person.state != Person::State::gone) return;
    person.party.reset();
    person.former.reset();
  }

  PersonId add(const navmesh::Position& at, const std::shared_ptr<Party>& party,
               const std::shared_ptr<Goals>& goals, const PersonOptions& options) {
    require(people.size() < most_people, "a crowd may have at most 1,000,000 people. Start a new one");
    Pedestrian person;
    person.id = std::uint32_t(people.size());
    person.stay = options.stay;
    person.closest = options.closest || options.route.closest;
    person.priority = std::int16_t(options.priority);
    person.radius = party->navigator->gait().radius;
    person.speed = frame.to_local(options.speed);
    person.start = options.start;
    person.reach = options.reach ? frame.to_local(*options.reach) : person.radius;
    person.acceleration = frame.to_local(options.acceleration.value_or(0));
    person.turn_rate = options.turn_rate;
    person.at = at;
    person.party = party;
    person.goals = goals;
    simulation.wayfinder.search(person, simulation.time());
    people.emplace_back();
    active.push_back(PersonId(person.id));
    publish(simulation.people.emplace_back(std::move(person)));
    return active.back();
  }

  [[nodiscard]] const Person& shown(PersonId id) const {
    if (std::size_t(id) >= people.size())
      throw Error("there is no person " + std::to_string(std::size_t(id)), Error::Code::not_found);
    return people[std::size_t(id)];
  }

  Pedestrian& person(PersonId id) {
    if (shown(id).state == Person::State::gone)
      throw Error("person " + std::to_string(std::size_t(id)) + " is gone. Add another",
                  Error::Code::not_found);
    return *crowd::find_person(simulation.people, std::uint32_t(id));
  }

  /// Takes away all that someone was to do.
  static void dismiss(Pedestrian& person) {
    if (person.arrived) person.corridor.clear();
    person.arrived.reset();
    person.post.reset();
    person.drive.reset();
    person.state = person.ride      ? Person::State::riding
                   : person.present ? Person::State::walking
                                    : Person::State::waiting;
  }
};

Crowd::Crowd(const World& world) : state_(new State{state_of(world)}) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

PersonId Crowd::add(const End& from, std::span<const End> goals, const PersonOptions& options) {
  const auto party = state_->party_for(options);
  const auto own = state_->goals_for(*party, goals);
  return state_->add(state_->position_for(*party, from, "from"), party, own, options);
}

PersonId Crowd::spread(std::size_t count, std::span<const End> goals, std::uint64_t seed,
                       const PersonOptions& options) {
  require(count <= most_people - state_->people.size(), "a crowd may have at most 1,000,000 people");
  const auto party = state_->party_for(options);
  const auto shared = state_->goals_for(*party, goals);
  const Navigator& navigator = *party->navigator;
  const route::Reach reach(navigator.graph(), shared->positions(*party),
                           {party->view.options().agent.stairs, false, navmesh::Rides::Way::backward});
  std::vector<scene::Area> pieces;
  for (const Place& room : party->seen.model().site.places) {
    for (scene::Area& area : areas_of(room, state_->frame, 2, 0)) pieces.push_back(std::move(area));
  }
  std::vector<Box> boxes = site::footprints(party->seen.model(), 1);
  for (Box& box : boxes) box = state_->frame.to_local(box);
  std::vector<navmesh::Position> places;
  if (!pieces.empty())
    places = starting_places(navigator.navmesh(), reach, boxes, scene::Areas(std::move(pieces)), count);
  if (places.empty())
    places = starting_places(navigator.navmesh(), reach, std::array{Box::all()}, scene::Areas(), count);
  if (places.size() < count) {
    throw Error(std::to_string(count) + " people do not fit: the floor that leads to a goal has room for " +
                std::to_string(places.size()) + " people");
  }
  const auto first = PersonId(state_->people.size());
  Random random(seed);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(places[i], places[i + random.next() % (places.size() - i)]);
    state_->add(places[i], party, shared, options);
  }
  return first;
}

void Crowd::send(PersonId id, std::span<const End> goals) { send({&id, 1}, goals); }

void Crowd::send(std::span<const PersonId> ids, std::span<const End> goals) {
  state_->catch_up();
  // All that may be refused comes first.
  for (const PersonId id : ids) state_->goals_for(*state_->person(id).party, goals);
  for (const PersonId id : ids) {
    Pedestrian& person = state_->person(id);
    person.goals = person.party->last_goals;
    State::dismiss(person);
    if (!person.ride) state_->simulation.wayfinder.redirect(person, time());
    state_->publish(person);
  }
}

void Crowd::drive(PersonId id, Point velocity) {
  Pedestrian& person = state_->person(id);
  require(norm(velocity) <= highest_speed, "a velocity must be at most 100 metres a second");
  State::dismiss(person);
  if (person.goals) person.start_afresh(time());
  person.goals.reset();
  person.is_partial = false;
  person.drive = plan(site::upright(velocity, state_->frame.up)) * state_->frame.scale;
  if (person.state == Person::State::walking && *person.drive == Vec2{})
    person.state = Person::State::standing;
  if (person.at.polygon < 0) person.state = Person::State::cut_off;
  state_->publish(person);
}

void Crowd::place(PersonId id, const End& at) {
  Pedestrian& person = state_->person(id);
  state_->catch_up();
  const navmesh::Position position = state_->position_for(*person.party, at, "at");
  require(position.polygon >= 0, "at: there is no room for the person near this point. Try a larger snap");
  const std::optional<Vec2> drive = person.drive;
  person.pushed = {position.at.x - person.at.at.x + on_cut, position.at.z - person.at.at.z};
  person.at = position;
  person.velocity = {};
  person.ride.reset();
  person.former.reset();
  State::dismiss(person);
  person.drive = drive;
  person.start_afresh(time());
  state_->simulation.wayfinder.search(person, time());
  state_->publish(person);
}

void Crowd::set_speed(PersonId id, double speed) {
  check_speed(speed);
  state_->person(id).speed = state_->frame.to_local(speed);
}

void Crowd::remove(PersonId id) {
  if (state_->shown(id).state == Person::State::gone) return;
  Pedestrian& person = state_->person(id);
  person.state = Person::State::gone;
  person.present = false;
  person.velocity = {};
  state_->publish(person);
  state_->people[person.id].link.reset();
  // Most who are removed soon are the last to have been added.
  if (&person == &state_->simulation.people.back()) state_->simulation.people.pop_back();
}

void Crowd::update(double seconds) {
  require(seconds >= 0 && seconds <= 86'400, "a crowd is updated by 0 to 86,400 seconds at a time");
  const CancelScope to_its_end(nullptr);
  state_->catch_up();
  state_->simulation.advance(seconds);
  state_->active.clear();
  for (Pedestrian& person : state_->simulation.people) {
    state_->publish(person);
    if (person.party) state_->active.push_back(PersonId(person.id));
  }
}

double Crowd::time() const { return state_->simulation.time(); }

std::span<const Person> Crowd::people() const { return state_->people; }

std::span<const PersonId> Crowd::active() const { return state_->active; }

}  // namespace voxway
