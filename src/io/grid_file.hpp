// Grid files of every format.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "voxway/grid.hpp"

namespace voxway {

struct GridFileOptions {
  /// Read numbers as weights: 0 is a wall, and anything else the cost of entering the cell.
  bool weights = false;
};

/// What a grid file holds.
struct GridFile {
  BitGrid solid;
  bool is_2d = false;                   ///< The file had no third axis.
  Grid3D<double> weights = {};          ///< Empty unless GridFileOptions::weights was set. 0 in walls.
  Grid3D<std::uint8_t> materials = {};  ///< 0 in free cells. Empty if all solid cells are alike.
  std::vector<std::array<std::uint8_t, 4>> palette = {};  ///< RGBA for each material. May be empty.
  std::optional<Cell> start = {};
  std::optional<Cell> goal = {};
};

/// Reads a grid in the format that the extension names.
GridFile read_grid(const std::filesystem::path& path, const GridFileOptions& options = {});

/// The same, from memory. `name` gives the extension, and is quoted in messages.
GridFile parse_grid(std::string_view bytes, const std::string& name, const GridFileOptions& options = {});

/// Whether parse_grid knows this extension, given in lower case with its dot.
bool is_grid_extension(std::string_view extension);

/// Readers refuse a grid of more cells than this.
inline constexpr Index max_file_cells = Index{1} << 31;

/// Returns the size that a file's header promises. Throws Error if it is empty or above the limit.
Size promised_size(std::int64_t x, std::int64_t y, std::int64_t z, const std::string& name);

}  // namespace voxway
