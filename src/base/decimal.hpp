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

}  // namespace voxway
