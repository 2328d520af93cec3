// Vectors for the kernels. A kernel names its own file as HWY_TARGET_INCLUDE, and Highway then includes that
// once for each instruction set. So this header has no guard.
#ifdef VOXWAY_HIGHWAY
// Kernels keep vectors in arrays, which SVE and RISC-V vectors cannot be: ARM uses NEON. The x86 sets that
// are left out would add build time and no speed.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#include <hwy/cache_control.h>
#ifdef HWY_TARGET_INCLUDE
#include <hwy/foreach_target.h>
#endif
#include <hwy/highway.h>
#else
#include "voxel/one_lane.hpp"
#endif
