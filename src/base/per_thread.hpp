// Scratch memory that each thread keeps from one call to the next.
#pragma once

#if defined(__MINGW32__) && !defined(__clang__)
#include <cxxabi.h>

extern "C" void* __dso_handle;

namespace voxway {

/// MinGW's GCC frees a thread's variables before it runs their destructors, so this one lives on the heap.
template <class T, class Tag>
T& on_heap_of_thread(Tag /*unique*/) {
  thread_local T* kept = nullptr;
  if (kept == nullptr)
    abi::__cxa_thread_atexit([](void* own) { delete static_cast<T*>(own); }, kept = new T(), &__dso_handle);
  return *kept;
}

}  // namespace voxway

#define VOXWAY_PER_THREAD(name, ...) auto& name = ::voxway::on_heap_of_thread<__VA_ARGS__>([] {})
#else
/// Declares a local variable by its name and type. Use it for any `thread_local` that has a destructor.
#define VOXWAY_PER_THREAD(name, ...) thread_local __VA_ARGS__ name
#endif
