// Many people at once, who keep apart and take turns.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "voxway/world.hpp"

namespace voxway {

/// Counted from 0, in the order in which people were added.
enum class PersonId : std::uint32_t {};

struct PersonOptions {
  /// Of these, `agent`, `snap`, `cost`, `slope_cost` and `avoid` count. Each agent has a navmesh, so use a
  /// few radii, not one each.
  RouteOptions route = {.agent = {.radius = 0.2}};
  double speed = 1.34;  ///< Metres a second on the level. Above 0 and at most 100.
  double start = 0;     ///< The time at which they set out, or later if their place is taken. At least 0.
  /// They stand at their goal, and do not leave the scene. They also arrive on meeting someone who stands
  /// there for the same goal.
  bool stay = false;
  /// They have arrived within this many metres' walk of the goal. Default: their radius.
  std::optional<double> reach = {};
  bool closest = false;  ///< Where the goal is out of reach, they go as near as they can.
  int priority = 0;      ///< Nobody is pushed by someone of a lower one. From -1000 to 1000.
  /// Metres a second, each second, above 0. By default a walker takes 0.2 s to get going.
  std::optional<double> acceleration = {};
  double turn_rate = 3;  ///< Radians a second, above 0.
};

struct Person {
  /// Someone who is `standing` has arrived and stays, or is driven at no speed. Someone `cut_off` walks on if
  /// a change opens a way.
  enum class State { waiting, walking, riding, standing, gone, cut_off };

  State state = State::waiting;
  bool present = false;  ///< In the scene, on the floor or on a ride.
  Point position = {};
  Point heading = {};                    ///< A level unit vector.
  std::optional<double> arrived = {};    ///< The time at which they did.
  Point velocity = {};                   ///< Metres a second, without that of anything that carries them.
  std::optional<std::string> link = {};  ///< The name, or else the kind, of the one that they are on.
};

/// It follows the changes to its world, and keeps that alive. The same calls give the same result on any
/// number of threads. One thread at a time may use it. A call that throws Error changes nobody.
class Crowd {
 public:
  explicit Crowd(const World& world);
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Someone who goes to the nearest of `goals`.
  PersonId add(const End& from, std::span<const End> goals, const PersonOptions& options = {});
  /// Adds people at random over the floor that leads to a goal; over its rooms, if it has any. Returns the
  /// first. Throws Error if that many do not fit.
  PersonId spread(std::size_t count, std::span<const End> goals, std::uint64_t seed,
                  const PersonOptions& options = {});
  /// Gives new goals to someone who is not gone, or to many.
  void send(PersonId id, std::span<const End> goals);
  void send(std::span<const PersonId> ids, std::span<const End> goals);
  /// The caller steers this person until the next `send`. They slide along walls, and leap from an edge if
  /// their agent can. The velocity is in metres a second, at most 100, and its part along the up axis is
  /// ignored.
  void drive(PersonId id, Point velocity);
  /// Teleports someone, who goes on from there. Whoever is in that place is pushed aside.
  void place(PersonId id, const End& at);
  void set_speed(PersonId id, double speed);
  void remove(PersonId id);

  /// Moves everyone on by this many seconds, from 0 to 86,400.
  void update(double seconds);

  [[nodiscard]] double time() const;
  /// Everyone who was ever added, by id. Like the next, the list lasts until the next change to the crowd.
  [[nodiscard]] std::span<const Person> people() const;
  /// Those who were not gone at the last `update`, and those added since. In order.
  [[nodiscard]] std::span<const PersonId> active() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace voxway
