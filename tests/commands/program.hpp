// Runs the built command as a user would, on files in a scratch folder.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "support/files.hpp"

namespace voxway::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

class Program : public TempFolder {
 public:
  /// `arguments` are as typed in a shell.
  Outcome run(const std::string& arguments) const {
    const auto program = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / "voxway";
    const std::string line =
        "cd '" + path() + "' && '" + program.string() + "' " + arguments + " >.out 2>.err";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(path(".out")),
            contents_of(path(".err"))};
  }

  /// Whether the command ends with status 2, prints no result, and has `words` in its message.
  [[nodiscard]] testing::AssertionResult refuses(const std::string& arguments,
                                                 const std::string& words) const {
    const Outcome outcome = run(arguments);
    if (outcome.status == 2 && outcome.out.empty() && outcome.err.find(words) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.out << outcome.err;
  }
};

}  // namespace voxway::test
