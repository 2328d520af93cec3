// Inlines all that a function calls. Its small structs then stay in registers, which saves a frame's calls up
// to a third of their time. WebAssembly gains less by that than its download would grow.
#pragma once

#ifdef __EMSCRIPTEN__
#define VOXWAY_FLATTEN
#else
#define VOXWAY_FLATTEN [[gnu::flatten]]
#endif
