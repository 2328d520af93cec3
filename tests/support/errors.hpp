// What a refused call says.
#pragma once

#include <string>

#include "voxway/base.hpp"

namespace voxway::test {

/// The message of the Error that `work` throws.
template <class Work>
std::string message_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace voxway::test
