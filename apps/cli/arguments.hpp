// The command line, parsed by what the commands declare.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "command.hpp"

namespace voxway::cli {

/// Fills the options of the command that is named, and returns it. Returns null after printing the help or
/// the version. Throws Error for bad arguments.
Command* parse_arguments(int count, const char* const* words,
                         std::span<const std::unique_ptr<Command>> commands, Invocation& invocation);

/// The numbers of a list such as "1,-2.5,3", or nothing if any part is not a number. They may be infinite.
std::optional<std::vector<double>> parse_numbers(std::string_view list);

}  // namespace voxway::cli
