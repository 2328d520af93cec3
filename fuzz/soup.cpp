// The libFuzzer target of the bake: triangle soup in, a valid navmesh and confirmed routes out.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "../tests/walk/soup.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string fault = voxway::test::bake_soup({data, size});
  if (fault.empty()) return 0;
  std::fprintf(stderr, "SUMMARY: %s\n", fault.c_str());
  std::abort();
}
