// What every function of the C interface does: check its pointers, convert, and let no exception out.
#pragma once

#include <span>
#include <string>

#include "voxway/voxway.h"
#include "voxway/world.hpp"

struct voxway_world {
  voxway::World world;
};

namespace voxway::c {

/// Keeps the message for voxway_message.
voxway_code fail(voxway_code code, const char* message) noexcept;
/// For the exception that is being handled.
voxway_code fail() noexcept;

/// `call` may return a code.
template <class Call>
voxway_code guarded(const Call& call) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return VOXWAY_OK;
    } else {
      return call();
    }
  } catch (...) {
    return fail();
  }
}

template <class T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string(name) + " must not be NULL");
  return *pointer;
}

template <class T>
std::span<T> given(T* first, std::size_t count, const char* name) {
  return count == 0 ? std::span<T>() : std::span(&given(first, name), count);
}

/// Writes as many as fit.
template <class Items, class Out, class Convert>
voxway_code write(const Items& items, std::span<Out> buffer, const Convert& convert) {
  for (std::size_t i = 0; i < items.size() && i < buffer.size(); ++i) buffer[i] = convert(items[i]);
  return items.size() <= buffer.size()
             ? VOXWAY_OK
             : fail(VOXWAY_BUFFER_TOO_SMALL,
                    "the buffer is too small. Give one of the size that was returned");
}

inline std::string text_of(const char* text) { return text == nullptr ? "" : text; }
inline Point from_c(voxway_point p) { return {p.x, p.y, p.z}; }
inline voxway_point to_c(Point p) { return {p.x, p.y, p.z}; }

inline Agent from_c(const voxway_agent& a) {
  return {a.radius, a.height, a.step, a.slope, a.stairs != 0, a.drop, a.climb, a.jump};
}
inline voxway_agent to_c(const Agent& a) {
  return {a.radius, a.height, a.step, a.slope, a.drop, a.climb, a.jump, a.stairs};
}

/// The default ones for null.
RouteOptions from_c(const voxway_route_options* options);
voxway_route_options to_c(const RouteOptions& options);

}  // namespace voxway::c
