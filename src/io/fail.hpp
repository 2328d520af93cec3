// Error messages that say where the fault is.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "voxway/base.hpp"

namespace voxway {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

/// For a format whose library was not found when voxway was built.
[[noreturn]] inline void fail_without(std::string_view library, std::string_view formats) {
  throw Error(
      fmt::format(
          "{1} need the library {0}, and voxway was built without it. Install {0}, and build voxway again.",
          library, formats),
      Error::Code::unsupported);
}

/// Throws the error again, with "`place`: " in front.
[[noreturn]] inline void fail_at(std::string_view place, const Error& error) {
  throw Error(fmt::format("{}: {}", place, error.what()), error.code());
}

/// Returns `work()`. An Error from it gets "`place`: " in front.
template <class Work>
auto within(std::string_view place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    fail_at(place, error);
  }
}

}  // namespace voxway
