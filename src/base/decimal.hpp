// Numbers as text, whatever the locale and without the size of printf.
#pragma once

#include <cmath>
#include <string>

namespace voxway {

/// A number that is not negative, rounded to so many places after the point.
inline std::string decimal(double value, int places) {
  long long scale = 1;
  for (int i = 0; i < places; ++i) scale *= 10;
  const long long count = std::llround(value * static_cast<double>(scale));
  std::string text = std::to_string(count / scale);
  if (places > 0) text.append(".").append(std::to_string(scale + count % scale), 1);
  return text;
}

/// The places after the point that the lengths of a miniature need beyond the usual, if `scale` times them
/// are of full size.
inline int extra_places(double scale) { return scale > 10 ? 2 : int(scale > 1); }

}  // namespace voxway
