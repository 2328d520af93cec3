// Every parser behind one call, for the fuzzer and for the tests of damaged files.
#pragma once

#include <string>

namespace voxway::test {

/// Parses `bytes` as a file of this extension, without touching the disk. Returns false if they are refused
/// with an Error. Any other exception is a fault.
bool parse_any(const std::string& extension, const std::string& bytes);

}  // namespace voxway::test
