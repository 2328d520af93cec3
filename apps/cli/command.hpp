// What a command is: the arguments that it declares, and what it does with them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "invocation.hpp"

namespace voxway::cli {

/// One argument, and the variable that receives it. The variable's value beforehand is the default.
struct Option {
  /// A bool is a flag, and a vector takes a repeated option. Numbers are checked to be finite.
  using Target = std::variant<bool*, int*, std::int64_t*, double*, std::optional<int>*,
                              std::optional<double>*, std::string*, std::vector<std::string>*>;

  const char* name;  ///< "--radius", "-o,--output", or a positional such as "MODEL".
  Target target;
  const char* help;  ///< States the unit, the default and the range.
  /// Stands for the value in --help. With bars, as "y|z", it lists all that is allowed.
  const char* value = "";
  bool required = false;
};

struct Usage {
  const char* name;
  const char* summary;
  std::vector<const char*> examples;  ///< Whole command lines, at least one.
  std::vector<Option> options;        ///< --json, --threads and --timings are added to every command.
};

/// The exit status. Bad input is a thrown Error.
enum class Exit { done = 0, no_route = 1, bad_input = 2 };

inline Exit exit_for(Status status) { return status == Status::found ? Exit::done : Exit::no_route; }

class Command {
 public:
  virtual ~Command() = default;

  /// The options point into this object, and are filled before `run`.
  virtual Usage usage() = 0;
  virtual Exit run(Invocation& invocation) = 0;
};

}  // namespace voxway::cli
