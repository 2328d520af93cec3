// The child's streams are nameless temporary files. Unlike pipes they cannot fill up or break.
#include "io/building/child_process.hpp"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <thread>

#include "base/parallel.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"

#if !__has_include(<spawn.h>)

namespace voxway {
ChildResult run_child(std::vector<std::string> command, std::string_view) {
  throw Error(fmt::format("reading it runs {}, which voxway can start only on a POSIX system. Bake it there, "
                          "and open the .vxw "
                          "file.",
                          command[0]),
              Error::Code::unsupported);
}
bool are_addresses_limited() { return false; }
}  // namespace voxway

#else

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it.

namespace voxway {
namespace {

class Scratch {
 public:
  explicit Scratch(std::string_view bytes = "") : file_(std::tmpfile(), std::fclose) {
    check(file_ && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
    check(std::fseek(file_.get(), 0, SEEK_SET) == 0);
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  std::string contents() {
    const off_t size = lseek(descriptor(), 0, SEEK_END);
    check(size >= 0 && std::fseek(file_.get(), 0, SEEK_SET) == 0);
    limits::unpacked_bytes.check(static_cast<double>(size));
    std::string bytes(size, '\0');
    check(std::fread(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
    return bytes;
  }

 private:
  static void check(bool worked) {
    if (!worked) fail("a temporary file cannot be used. Check the free space in /tmp.");
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Returns its status. If the work is cancelled, it ends the child.
int wait_for(pid_t child) {
  int status = 0;
  try {
    while (waitpid(child, &status, WNOHANG) == 0) {
      throw_if_cancelled();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  } catch (const Error&) {
    kill(child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    throw;
  }
  return status;
}

}  // namespace

ChildResult run_child(std::vector<std::string> command, std::string_view input) {
  Scratch in(input), messages, output;
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, messages.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output.descriptor(), 3);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) return {};
  const int status = wait_for(child);
  return {true, WIFEXITED(status) ? WEXITSTATUS(status) : -1, output.contents(), messages.contents()};
}

bool are_addresses_limited() {
  rlimit addresses = {};
  return getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY;
}

}  // namespace voxway

#endif
