// The command line, parsed by what the commands declare.
#pragma once

#include <memory>
#include <span>

#include "command.hpp"

namespace voxway::cli {

/// Fills the options of the command that is named, and returns it. Returns null after printing the help or
/// the version. Throws Error for bad arguments.
Command* parse_arguments(int count, const char* const* words,
                         std::span<const std::unique_ptr<Command>> commands, Invocation& invocation);

}  // namespace voxway::cli
