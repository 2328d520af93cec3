// What every part of voxway shares: points, statuses, the error type and the thread limit.
#pragma once

#include <cstddef>
#include <stdexcept>

namespace voxway {

/// Bad input. The message names the place, the cause and what to try. "No route" is a result, not an Error.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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

/// Limits the threads that all later calls use. At least 0; 0, the default, is one for each core.
void set_threads(int count);

namespace detail {
/// Not part of the interface. Makes the first write to a large new array several times cheaper on Linux.
void prefer_huge_pages(void* memory, std::size_t bytes);
}  // namespace detail

}  // namespace voxway
