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

/// Returns `work()`. An Error from it gets "`place`: " in front.
template <class Work>
auto within(std::string_view place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    fail("{}: {}", place, error.what());
  }
}

}  // namespace voxway
