#include "c/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

static std::atomic<long> calls_of_new = 0;

long voxway::test::allocations() { return calls_of_new; }

#ifndef VOXWAY_SANITISED
void* operator new(std::size_t size) {
  ++calls_of_new;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif
