// What every part of voxway shares: points, statuses, the error type and the thread limit.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace voxway {

/// Bad input. The message names the place, the cause and what to try. "No route" is a result, not an Error.
class Error : public std::runtime_error {
 public:
  enum class Code {
    bad_input = 1,  ///< A value is out of range, or makes no sense.
    not_found,      ///< Nothing has that name or id.
    damaged,        ///< The bytes are not a whole saved world.
    unsupported,    ///< This kind of world, or this build, cannot do that.
    too_large,      ///< The work is past a stated limit.
    cancelled,      ///< The caller stopped it.
  };

  explicit Error(const char* message, Code code = Code::bad_input) : runtime_error(message), code_(code) {}
  explicit Error(const std::string& message, Code code = Code::bad_input) : Error(message.c_str(), code) {}

  [[nodiscard]] Code code() const { return code_; }

 private:
  Code code_;
};

/// A position or a direction, in metres, along the model's own axes.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

/// How a search or a route ended. `found` means that it reaches the goal.
enum class Status { found, partial, unreachable, start_blocked, goal_blocked };

/// Limits the threads that all later calls use. At least 0; 0, the default, is one for each core. A build
/// without oneTBB has only those of <voxway/threads.hpp>.
void set_threads(int count);

namespace detail {
/// Not part of the interface. Makes the first write to a large new array several times cheaper on Linux.
void prefer_huge_pages(void* memory, std::size_t bytes);
}  // namespace detail

}  // namespace voxway
