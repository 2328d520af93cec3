#include "voxway/crowd.hpp"

#include <vector>

#include "calls.hpp"

struct voxway_crowd {
  voxway::Crowd crowd;
};

namespace voxway::c {
namespace {

static_assert(int(Person::State::cut_off) == VOXWAY_CUT_OFF);

PersonOptions person_options_of(const voxway_person_options* options) {
  if (options == nullptr) return {};
  const auto unless_default = [](double value) { return value < 0 ? std::nullopt : std::optional(value); };
  return {.route = from_c(&options->route),
          .speed = options->speed,
          .start = options->start,
          .stay = options->stay != 0,
          .reach = unless_default(options->reach),
          .closest = options->route.closest != 0,
          .priority = options->priority,
          .acceleration = unless_default(options->acceleration),
          .turn_rate = options->turn_rate};
}

std::vector<End> goals_of(const voxway_point* goals, std::size_t count) {
  std::vector<End> ends;
  for (const voxway_point goal : given(goals, count, "goals")) ends.emplace_back(from_c(goal));
  return ends;
}

voxway_person person_of(const Crowd& crowd, uint32_t id) {
  if (id >= crowd.people().size())
    throw Error("there is no person " + std::to_string(id), Error::Code::not_found);
  const Person& person = crowd.people()[id];
  return {to_c(person.position), to_c(person.heading), to_c(person.velocity), person.arrived.value_or(-1), id,
          int32_t(person.state), person.present};
}

}  // namespace
}  // namespace voxway::c

using namespace voxway;
using namespace voxway::c;

voxway_person_options voxway_default_person_options() {
  const PersonOptions options;
  return {to_c(options.route), options.speed,   options.start, options.turn_rate, -1, -1,
          options.stay,        options.priority};
}

voxway_code voxway_crowd_create(const voxway_world* world, voxway_crowd** crowd) {
  return guarded([&] {
    given(crowd, "crowd") = nullptr;
    *crowd = new voxway_crowd{Crowd(given(world, "world").world)};
  });
}

void voxway_crowd_free(voxway_crowd* crowd) { delete crowd; }

voxway_code voxway_crowd_add(voxway_crowd* crowd, voxway_point from, const voxway_point* goals,
                             size_t goal_count, const voxway_person_options* options, uint32_t* id) {
  return guarded([&] {
    uint32_t& out = given(id, "id");
    out = uint32_t(given(crowd, "crowd")
                       .crowd.add(from_c(from), goals_of(goals, goal_count), person_options_of(options)));
  });
}

voxway_code voxway_crowd_send(voxway_crowd* crowd, const uint32_t* ids, size_t id_count,
                              const voxway_point* goals, size_t goal_count) {
  return guarded([&] {
    std::vector<PersonId> people;
    for (const uint32_t id : given(ids, id_count, "ids")) people.push_back(PersonId{id});
    given(crowd, "crowd").crowd.send(people, goals_of(goals, goal_count));
  });
}

voxway_code voxway_crowd_drive(voxway_crowd* crowd, uint32_t id, voxway_point velocity) {
  return guarded([&] { given(crowd, "crowd").crowd.drive(PersonId{id}, from_c(velocity)); });
}

voxway_code voxway_crowd_place(voxway_crowd* crowd, uint32_t id, voxway_point at) {
  return guarded([&] { given(crowd, "crowd").crowd.place(PersonId{id}, from_c(at)); });
}

voxway_code voxway_crowd_set_speed(voxway_crowd* crowd, uint32_t id, double speed) {
  return guarded([&] { given(crowd, "crowd").crowd.set_speed(PersonId{id}, speed); });
}

voxway_code voxway_crowd_remove(voxway_crowd* crowd, uint32_t id) {
  return guarded([&] { given(crowd, "crowd").crowd.remove(PersonId{id}); });
}

voxway_code voxway_crowd_update(voxway_crowd* crowd, double seconds) {
  return guarded([&] { given(crowd, "crowd").crowd.update(seconds); });
}

voxway_code voxway_crowd_person(const voxway_crowd* crowd, uint32_t id, voxway_person* person) {
  return guarded([&] { given(person, "person") = person_of(given(crowd, "crowd").crowd, id); });
}

voxway_code voxway_crowd_active(const voxway_crowd* crowd, voxway_person* people, size_t capacity,
                                size_t* count) {
  return guarded([&] {
    const Crowd& all = given(crowd, "crowd").crowd;
    given(count, "count") = all.active().size();
    return write(all.active(), given(people, capacity, "people"),
                 [&](PersonId id) { return person_of(all, uint32_t(id)); });
  });
}
