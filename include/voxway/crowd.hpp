// Many people at once, who keep apart and take turns.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "voxway/world.hpp"

namespace voxway {

/// Counted from 0, in the order in which people were added.
enum class PersonId : std::uint32_t {};

struct PersonOptions {
  /// Of these, `agent`, `snap`, `cost`, `slope_cost` and `avoid` count. People who agree in them and in their
  /// goals share one field, so use a few radii, not one each.
  RouteOptions route = {.agent = {.radius = 0.2}};
  double speed = 1.34;  ///< Metres a second on the level. Above 0 and at most 100.
  double start = 0;     ///< The time at which they set out, or later if their place is taken. At least 0.
  bool stay = false;    ///< They stand at their goal, and do not leave the scene.
};

struct Person {
  /// Someone who is `standing` has arrived and stays. Someone `cut_off` walks on if a change opens a way.
  enum class State { waiting, walking, riding, standing, gone, cut_off };

  State state = State::waiting;
  bool present = false;  ///< In the scene, on the floor or on a ride.
  Point position = {};
  Point heading = {};                  ///< A level unit vector.
  std::optional<double> arrived = {};  ///< The time at which they came within their radius of a goal.
};

/// It follows the changes to its world, and keeps that alive. The same calls give the same result on any
/// number of threads. One thread at a time may use it.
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
  /// Gives new goals to someone who is not gone.
  void send(PersonId id, std::span<const End> goals);
  void remove(PersonId id);

  /// Moves everyone on by this many seconds, from 0 to 86,400.
  void update(double seconds);

  [[nodiscard]] double time() const;
  /// Everyone who was ever added, by id. The list lasts until the next change to the crowd.
  [[nodiscard]] std::span<const Person> people() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace voxway
