// A crowd that leaves a building, and the record of how it went. It certifies nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "voxway/crowd.hpp"

namespace voxway {

struct EvacuationOptions {
  bool lifts = false;  ///< Whether lifts and escalators are taken.
  /// Each person reacts at a time between these two, in seconds from 0 to 86,400, after their own `start`.
  double min_delay = 0;
  double max_delay = 0;
  std::uint64_t seed = 1;  ///< Decides the delays, and where `spread` puts people.
};

struct DoorFlow {
  std::size_t door = 0;  ///< An index into Site::doors.
  std::string id = {};   ///< That door's.
  std::size_t people = 0;
  double first = 0;  ///< The times at which they passed, in seconds.
  double last = 0;
  std::optional<double> flow = {};  ///< People a second between those times. Empty if they are the same.
};

struct StoreyTime {
  std::string name;
  std::size_t people = 0;  ///< Who began on it.
  /// When the last person had left it or arrived. Empty if someone has not.
  std::optional<double> cleared = {};
};

struct EvacuationResult {
  EvacuationOptions options;
  Agent agent = {};                               ///< That of the first person.
  std::vector<std::optional<double>> times = {};  ///< When each person arrived, if they did.
  std::size_t unreachable = 0;                    ///< The people who have no way to their goal.
  /// The rooms with no way out, as indices into Site::places. `spread` puts nobody in them.
  std::vector<std::size_t> cut_off = {};
  std::vector<DoorFlow> doors = {};     ///< Those that were passed, busiest first.
  std::vector<StoreyTime> floors = {};  ///< Those that anyone was on, lowest first.
};

/// It runs in a copy of its world. One thread at a time may use it.
class Evacuation {
 public:
  explicit Evacuation(const World& world, const EvacuationOptions& options = {});
  Evacuation(Evacuation&& other) noexcept;
  Evacuation& operator=(Evacuation&& other) noexcept;
  ~Evacuation();

  /// As in Crowd. The first goals that hold "exit" decide, with their options, which rooms are cut off.
  void add(const End& from, std::span<const End> goals, const PersonOptions& options = {});
  void spread(std::size_t count, std::span<const End> goals, const PersonOptions& options = {});
  void update(double seconds);

  /// The people who have neither arrived nor been cut off.
  [[nodiscard]] std::size_t under_way() const;
  [[nodiscard]] const Crowd& crowd() const;
  [[nodiscard]] EvacuationResult result() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether an end is the word "exit".
bool is_exit(const End& end);

}  // namespace voxway
