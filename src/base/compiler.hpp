// Hints to GCC and Clang. They change no result, and other compilers do without them.
#pragma once

#include <cstring>

// The portable tests define VOXWAY_STANDARD_CPP, to build what those other compilers see.
#if defined(__GNUC__) && !defined(VOXWAY_STANDARD_CPP)
#define VOXWAY_GNU
#define VOXWAY_NOINLINE [[gnu::noinline]]
#define VOXWAY_PRAGMA(text) _Pragma(#text)
#define VOXWAY_UNROLL(count) VOXWAY_PRAGMA(GCC unroll count)
#define VOXWAY_PREFETCH(address) __builtin_prefetch(address)
#else
#define VOXWAY_NOINLINE
#define VOXWAY_UNROLL(count)
#define VOXWAY_PREFETCH(address) (void)(address)
#endif

// These inline all that a function calls, and the function itself. Small structs then stay in registers,
// which saves a frame's calls up to a third of their time. WebAssembly gains less than its download would
// grow.
#if defined(VOXWAY_GNU) && !defined(__EMSCRIPTEN__)
#define VOXWAY_FLATTEN [[gnu::flatten]]
#define VOXWAY_INLINE [[gnu::always_inline]]
#else
#define VOXWAY_FLATTEN
#define VOXWAY_INLINE
#endif

namespace voxway {

/// As std::bit_cast, which the libc++ of Debian's Emscripten lacks.
template <class To, class From>
To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

}  // namespace voxway
