// Running another program, without a shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace voxway {

struct ChildResult {
  bool started = false;
  int status = -1;            ///< Its exit status, or -1 if a signal ended it.
  std::string output = {};    ///< What it wrote to descriptor 3.
  std::string messages = {};  ///< What it wrote to standard error.
};

/// Runs `command[0]`, found on the PATH, with `input` as its standard input, and waits for it.
ChildResult run_child(std::vector<std::string> command, std::string_view input);

/// Whether a child inherits a limit on its address space, as `ulimit -v` sets.
bool are_addresses_limited();

}  // namespace voxway
