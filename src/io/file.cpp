#include "io/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string last_error() { return std::generic_category().message(errno); }

/// Reads to the end, since a pipe has no size.
std::string read_all(std::FILE* file, std::uintmax_t expected) {
  limits::file_bytes.check(expected);
  std::string bytes;
  bytes.reserve(expected);
  std::array<char, 1 << 16> block;
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) fail("cannot be read ({}). Give the path of a file.", last_error());
    limits::file_bytes.check(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (bytes.empty()) fail("the file is empty. Save or export it again.");
  return bytes;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

/// The file has no name until it is whole, so nothing is left if the program is stopped. It takes the mode of
/// the file that it is to replace.
bool write_temporary(const std::string& temporary, const std::string& target, std::string_view bytes) {
  const fs::path folder = fs::path(target).parent_path() / ".";
  int file =
      access("/proc/self/fd", F_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  const bool nameless = file >= 0;  // Not every file system can do it.
  if (!nameless) file = open(temporary.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0) return false;
  if (struct stat old = {}; stat(target.c_str(), &old) == 0) fchmod(file, old.st_mode & 0777);
  const bool written =
      write_all(file, bytes) && (!nameless || linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file).c_str(),
                                                     AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0);
  return close(file) == 0 && written;
}

bool write_stream(const std::string& path, std::string_view bytes) {
  const int stream = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const bool written = stream >= 0 && write_all(stream, bytes);
  return stream >= 0 && close(stream) == 0 && written;
}

}  // namespace

std::string read_file(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail("{}: cannot be opened ({}). Check the path.", path, last_error());
  std::error_code no_size;
  const std::uintmax_t size = fs::file_size(path, no_size);
  return within(path, [&] { return read_all(file.get(), no_size ? 0 : size); });
}

std::string read_text(const std::string& path) {
  std::string bytes = read_file(path);
  return within(path, [&] { return as_text(std::move(bytes)); });
}

std::string as_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    auto text = to_utf8(std::move(bytes), "UTF-16");
    if (!text) fail("it is not valid UTF-16. Save the file as UTF-8.");
    return std::move(*text);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  static std::atomic<unsigned> serial = 0;
  // Renaming onto a symbolic link would replace the link instead of its file.
  std::error_code missing;
  const fs::path resolved = fs::canonical(path, missing);
  const std::string target = missing ? path : resolved.string();
  const std::string temporary = fmt::format("{}.{}-{}.tmp", target, getpid(), serial++);
  const bool is_stream = fs::is_other(target, missing);
  if (is_stream ? write_stream(target, bytes)
                : write_temporary(temporary, target, bytes) &&
                      std::rename(temporary.c_str(), target.c_str()) == 0) {
    return;
  }
  const std::string cause = last_error();
  fs::remove(temporary, missing);
  fail("{}: cannot be written ({}). Check the folder, its permissions and its free space.", path, cause);
}

std::string extension_of(std::string_view path) { return lower_case(fs::path(path).extension().string()); }

std::string output_extension(const std::string& path, std::string_view what,
                             std::initializer_list<std::string_view> known) {
  std::string extension = extension_of(path);
  if (std::find(known.begin(), known.end(), extension) != known.end()) return extension;
  const auto* const last = known.end() - 1;
  fail("{}: {} cannot be saved as this kind of file. Use {}{}{}.", path, what,
       fmt::join(known.begin(), last, ", "), known.size() > 1 ? " or " : "", *last);
}

std::string beside(const std::string& path, const std::string& name) {
  std::string relative = name;
  std::replace(relative.begin(), relative.end(), '\\', '/');  // As typed on Windows.
  return (fs::path(path).parent_path() / relative).string();
}

}  // namespace voxway
