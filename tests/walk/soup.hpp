// Triangle soup for the bake: the fuzzer's input, and a seeded test's.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace voxway::test {

/// Reads an agent and up to 64 triangles from any bytes, bakes them, patches a box in, and asks for routes
/// between their corners. Returns the first broken invariant or error, or nothing.
std::string bake_soup(std::span<const std::uint8_t> bytes);

}  // namespace voxway::test
