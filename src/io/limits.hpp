// How much input is accepted. docs/formats.md lists the same figures.
#pragma once

#include <cstdint>
#include <string_view>

namespace voxway {

struct Limit {
  std::uint64_t most;
  std::string_view what;  ///< A plural noun.
  std::string_view remedy;

  /// Throws if `count` is past the limit. A double cannot overflow when a header's sizes are multiplied.
  void check(double count) const {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    if (count > 1e6 && most <= 1ULL << 32) refuse(count);  // Large valid input only slows the fuzzer.
#endif
    if (!(count <= static_cast<double>(most))) refuse(count);
  }
  [[noreturn]] void refuse(double count) const;
};

namespace limits {

inline constexpr Limit file_bytes{1ULL << 31, "bytes", "Split the file, or export only the part you need"};
inline constexpr Limit unpacked_bytes{1ULL << 31, "bytes when unpacked", "Export only the part you need"};
inline constexpr Limit triangles{50'000'000, "triangles", "Simplify the model, or use --exclude"};
inline constexpr Limit vertices{3 * triangles.most, "vertices", triangles.remedy};
inline constexpr Limit points{triangles.most, "points", "Thin the cloud out, or crop it"};
inline constexpr Limit coordinate{1'000'000'000'000, "units from the origin", "Repair the model"};
inline constexpr Limit instances{10'000'000, "placed objects", triangles.remedy};
inline constexpr Limit drawn_points{10'000'000, "points with its blocks put in place",
                                    "Save only the plan that you need"};
inline constexpr Limit heaped_lines{2000, "or more long lines that start in one square metre",
                                    "Check --unit, or leave out their layer with --exclude"};

inline constexpr Limit polygon_corners{20'000, "corners in one polygon", "Export it as triangles"};
inline constexpr Limit cells{1ULL << 32, "cells", "Crop the grid, or use larger cells"};
inline constexpr Limit pixels{400'000'000, "pixels", "Crop the picture, or scale it down"};
inline constexpr Limit nesting{256, "levels of nesting", "Check that this is the right file, or flatten it"};
inline constexpr Limit levels{1000, "levels", "Check the level tags"};
inline constexpr Limit venue_metres{50'000, "metres from the first point", "Export one venue at a time"};

/// No deflate stream unpacks to more than this many times its size, whatever a header says.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

}  // namespace limits
}  // namespace voxway
