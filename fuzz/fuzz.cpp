// The libFuzzer target of every parser. VOXWAY_FUZZ_FORMAT holds the extension that chooses one.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "../tests/readers/parse_any.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const extension = std::getenv("VOXWAY_FUZZ_FORMAT");
  voxway::test::parse_any(extension != nullptr ? extension : ".obj", std::string(data, data + size));
  return 0;
}
