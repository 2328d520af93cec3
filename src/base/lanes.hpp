// Four floats that are worked on at once.
#pragma once

#include <array>

#include "base/compiler.hpp"

namespace voxway {

#ifdef VOXWAY_GNU
using Lanes = float __attribute__((vector_size(16)));

inline Lanes least(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes most(Lanes a, Lanes b) { return a > b ? a : b; }
/// -1 in each lane where it holds, and 0 elsewhere.
inline auto is_at_most(Lanes a, Lanes b) { return a <= b; }
#else
struct Lanes : std::array<float, 4> {};

Lanes in_each_lane(Lanes a, Lanes b, auto operation) {
  for (int i = 0; i < 4; ++i) a[i] = operation(a[i], b[i]);
  return a;
}

inline Lanes operator+(Lanes a, Lanes b) {
  return in_each_lane(a, b, [](float p, float q) { return p + q; });
}
inline Lanes operator-(Lanes a, Lanes b) {
  return in_each_lane(a, b, [](float p, float q) { return p - q; });
}
inline Lanes operator*(Lanes a, Lanes b) {
  return in_each_lane(a, b, [](float p, float q) { return p * q; });
}
inline Lanes operator/(Lanes a, Lanes b) {
  return in_each_lane(a, b, [](float p, float q) { return p / q; });
}
inline Lanes least(Lanes a, Lanes b) {
  return in_each_lane(a, b, [](float p, float q) { return p < q ? p : q; });
}
inline Lanes most(Lanes a, Lanes b) {
  return in_each_lane(a, b, [](float p, float q) { return p > q ? p : q; });
}
inline std::array<int, 4> is_at_most(Lanes a, Lanes b) {
  return {-int(a[0] <= b[0]), -int(a[1] <= b[1]), -int(a[2] <= b[2]), -int(a[3] <= b[3])};
}
#endif

inline Lanes all(double value) {
  const auto one = float(value);
  return Lanes{one, one, one, one};
}

}  // namespace voxway
