// GoogleTest, and seeded properties on it. This header is precompiled.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <random>

namespace voxway::test {

/// How many seeds a test tries: `usual`, times the number in VOXWAY_TEST_SCALE.
int seeds(int usual);

/// Runs a property for each of 100 seeds, until it fails.
void check_property(void (*property)());
/// What a property draws its case from.
std::uint64_t any_seed();
/// From `low` to before `end`.
inline int any_in(int low, int end) { return low + int(any_seed() % std::uint64_t(end - low)); }
template <class T>
T any_of(std::initializer_list<T> choices) {
  return choices.begin()[any_seed() % choices.size()];
}

}  // namespace voxway::test

#define PROPERTY(suite, name)                                        \
  void suite##name();                                                \
  TEST(suite, name) { ::voxway::test::check_property(suite##name); } \
  void suite##name()
