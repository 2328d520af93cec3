// Pixels and colours.
#pragma once

#include <cstdint>
#include <string>

#include "voxway/draw.hpp"

namespace voxway {

inline constexpr Rgb white = {255, 255, 255};

/// The colour `share` of the way from `from` to `to`.
Rgb mix(Rgb from, Rgb to, double share);

/// Throws Error unless a picture of this size is within the limits.
void check_picture_size(std::int64_t width, std::int64_t height);
/// The same, and that it has one slice.
void check_picture(const Picture& picture);
/// A white picture, with the same check.
Picture blank_picture(std::int64_t width, std::int64_t height);

std::string encode_png(const Picture& picture);

}  // namespace voxway
