#include "progress.hpp"

#include <unistd.h>

#include <cstdio>

namespace voxway::cli {
namespace {

constexpr std::chrono::milliseconds patience{250};
constexpr std::chrono::milliseconds refresh{50};

}  // namespace

Progress::Progress(const char* task)
    : task_(task),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_(std::chrono::steady_clock::now() + patience) {}

Progress::~Progress() {
  if (shown_) std::fputs("\r\033[K", stderr);
}

void Progress::show(double share) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now < next_) return;
  next_ = now + refresh;
  shown_ = true;
  std::fprintf(stderr, "\r%s [%-30.*s] %3.0f%%", task_, static_cast<int>(share * 30),
               "##############################", share * 100);
}

}  // namespace voxway::cli
