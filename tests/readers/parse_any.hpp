// Every parser behind one call, for the fuzzer and for the tests of damaged files.
#pragma once

#include <string>

#include "io/zip/zip.hpp"

namespace voxway::test {

/// The files of an archive, from a line for each: its name and its text. Damage to that gets past a ZIP's
/// checksums.
std::vector<ZipEntry> imdf_parts(const std::string& lines);

/// Parses `bytes` as a file of this extension, without touching the disk. Returns false if they are refused
/// with an Error. Any other exception is a fault.
bool parse_any(const std::string& extension, const std::string& bytes);

}  // namespace voxway::test
