// The instruction sets that kernels are compiled for. Include it before any Highway header.
#pragma once

// Kernels keep vectors in arrays, which SVE and RISC-V vectors cannot be: ARM uses NEON. The x86 sets that
// are left out would add build time and no speed.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
