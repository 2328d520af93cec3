#include "calls.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <string_view>

#include "voxway/threads.hpp"

namespace voxway::c {
namespace {

static_assert(int(Error::Code::bad_input) == VOXWAY_BAD_INPUT &&
              int(Error::Code::cancelled) == VOXWAY_CANCELLED);

thread_local std::array<char, 2048> last_message;

}  // namespace

voxway_code fail(voxway_code code, const char* message) noexcept {
  const std::string_view whole = message;
  std::size_t size = std::min(whole.size(), last_message.size() - 1);
  while (size > 0 && (message[size] & 0xC0) == 0x80) --size;  // It ends between two characters.
  *std::copy_n(message, size, last_message.data()) = '\0';
  return code;
}

voxway_code fail() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return fail(voxway_code(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return fail(VOXWAY_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::exception& error) {
    return fail(VOXWAY_INTERNAL_ERROR, error.what());
  } catch (...) {
    return fail(VOXWAY_INTERNAL_ERROR, "a callback threw an exception");
  }
}

RouteOptions from_c(const voxway_route_options* options) {
  if (options == nullptr) return {};
  RouteOptions made = {.agent = from_c(options->agent),
                       .snap = options->snap,
                       .margin = options->margin,
                       .closest = options->closest != 0,
                       .smooth = options->smooth != 0,
                       .slope_cost = options->slope_cost};
  for (const voxway_area_cost& cost : given(options->cost, options->cost_count, "cost"))
    made.cost.push_back({text_of(cost.pattern), cost.factor});
  for (const char* pattern : given(options->avoid, options->avoid_count, "avoid"))
    made.avoid.push_back(text_of(pattern));
  return made;
}

voxway_route_options to_c(const RouteOptions& options) {
  return {to_c(options.agent), options.snap,  options.margin, options.slope_cost, nullptr, nullptr, 0, 0,
          options.closest,     options.smooth};
}

}  // namespace voxway::c

using namespace voxway;
using namespace voxway::c;

const char* voxway_message() { return last_message.data(); }

voxway_code voxway_set_threads(int32_t count) {
  return guarded([&] { set_threads(count); });
}

voxway_code voxway_use_threads(voxway_parallel_for* host, void* user) {
  using Task = std::function<void(std::size_t)>;
  const auto run = [host, user](std::size_t count, const Task& task) {
    const Task* job = &task;
    host(
        user, count, [](void* given, size_t i) { (**static_cast<const Task**>(given))(i); },
        static_cast<void*>(&job));
  };
  return guarded([&] { use_threads(host != nullptr ? run : ParallelFor()); });
}
