// Seeded numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>

namespace voxway {

/// SplitMix64 (Steele, Lea and Flood 2014). The order in which a call's arguments are evaluated differs
/// between compilers, so draw once in each statement, or inside braces.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += increment;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  /// Passes over `count` numbers at once.
  void skip(std::uint64_t count) { state_ += count * increment; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53;
  }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool chance(double share) { return between(0, 1) < share; }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

}  // namespace voxway
