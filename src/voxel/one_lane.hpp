// The operations that the kernels use, under Highway's names, for a build without it. A vector is one number.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/compiler.hpp"

#define HWY_NAMESPACE one_lane
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_ONCE 1
#define HWY_EXPORT(function) static_assert(true)
#define HWY_DYNAMIC_DISPATCH(function) one_lane::function
#define HWY_INLINE inline
#define HWY_LIKELY(condition) (condition)

// It is inside voxway, so that a program can use the real Highway too.
// NOLINTBEGIN(readability-identifier-naming)
namespace voxway::voxel::hwy {

constexpr auto DivCeil(auto count, auto each) { return (count + each - 1) / each; }
constexpr std::size_t RoundUpTo(std::size_t count, std::size_t each) { return DivCeil(count, each) * each; }
inline int PopCount(std::uint64_t bits) { return std::popcount(bits); }
inline int Num0BitsBelowLS1Bit_Nonzero64(std::uint64_t bits) { return std::countr_zero(bits); }
inline void Prefetch(const void* address) { VOXWAY_PREFETCH(address); }

namespace one_lane {

template <class T>
struct ScalableTag {
  using Lane = T;
};
template <class T, int>
using CappedTag = ScalableTag<T>;
template <class>
using RebindToSigned = ScalableTag<std::int32_t>;
template <class Tag>
using Vec = typename Tag::Lane;

constexpr std::size_t MaxLanes(auto /*tag*/) { return 1; }
template <class Tag>
Vec<Tag> Zero(Tag /*tag*/) {
  return 0;
}
auto Set(auto /*tag*/, auto value) { return value; }
auto Load(auto /*tag*/, const auto* at) { return *at; }
auto LoadU(auto /*tag*/, const auto* at) { return *at; }
void Store(auto value, auto /*tag*/, auto* at) { *at = value; }
void StoreU(auto value, auto /*tag*/, auto* at) { *at = value; }
auto GetLane(auto a) { return a; }
auto MinOfLanes(auto /*tag*/, auto a) { return a; }
auto MaxOfLanes(auto /*tag*/, auto a) { return a; }

auto Add(auto a, auto b) { return a + b; }
auto Sub(auto a, auto b) { return a - b; }
auto Mul(auto a, auto b) { return a * b; }
auto Sqrt(auto a) { return std::sqrt(a); }
auto Min(auto a, auto b) { return b < a ? b : a; }
auto Max(auto a, auto b) { return a < b ? b : a; }
bool Lt(auto a, auto b) { return a < b; }
bool RebindMask(auto /*tag*/, bool mask) { return mask; }
auto IfThenElseZero(bool mask, auto a) { return mask ? a : 0; }

auto Not(auto a) { return ~a; }
auto And(auto a, auto b) { return a & b; }
auto AndNot(auto without, auto b) { return ~without & b; }
auto Or(auto a, auto b) { return a | b; }
auto Or3(auto a, auto b, auto c) { return a | b | c; }
auto OrAnd(auto a, auto b, auto c) { return a | (b & c); }
auto Xor(auto a, auto b) { return a ^ b; }
auto ShiftLeftSame(auto a, int bits) { return a << bits; }
auto ShiftRightSame(auto a, int bits) { return a >> bits; }
template <int bits>
auto ShiftLeft(auto a) {
  return a << bits;
}
template <int bits>
auto ShiftRight(auto a) {
  return a >> bits;
}

}  // namespace one_lane
}  // namespace voxway::voxel::hwy
// NOLINTEND(readability-identifier-naming)
