// The one way from text to JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace voxway {

/// Allows comments. Refuses bad syntax, a key that an object repeats and too much nesting, saying where.
nlohmann::json parse_json(std::string_view text);

}  // namespace voxway
