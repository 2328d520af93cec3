#include "io/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "base/parallel.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"
#include "voxway/io.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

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
    throw_if_cancelled();
    limits::file_bytes.check(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (bytes.empty()) fail("the file is empty. Save or export it again.");
  return bytes;
}

File open_to_write(const std::string& path) { return {std::fopen(path.c_str(), "wb"), std::fclose}; }

bool write_all(const File& file, std::string_view bytes) {
  return file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
         std::fflush(file.get()) == 0;
}

bool write_and_close(File file, std::string_view bytes) {
  return write_all(file, bytes) && std::fclose(file.release()) == 0;
}

void copy_permissions(const std::string& from, const std::string& to) {
  std::error_code ignored;
  if (const fs::file_status old = fs::status(from, ignored); fs::exists(old))
    fs::permissions(to, old.permissions() & fs::perms::all, ignored);
}

/// It takes the permissions of the file that it is to replace.
bool write_temporary(const std::string& temporary, const std::string& target, std::string_view bytes) {
#ifdef __linux__
  // Where the file system can do it, the file has no name until it is whole. So nothing is left if the
  // program is stopped.
  const fs::path folder = fs::path(target).parent_path() / ".";
  const int nameless =
      access("/proc/self/fd", F_OK) == 0 ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  if (nameless >= 0) {
    File file(fdopen(nameless, "wb"), std::fclose);
    const std::string link = fmt::format("/proc/self/fd/{}", nameless);
    copy_permissions(target, link);
    return write_all(file, bytes) &&
           linkat(AT_FDCWD, link.c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0 &&
           std::fclose(file.release()) == 0;
  }
#endif
  File file = open_to_write(temporary);
  if (file) copy_permissions(target, temporary);
  return write_and_close(std::move(file), bytes);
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
  // Renaming onto a symbolic link would replace the link instead of its file.
  std::error_code missing;
  const fs::path resolved = fs::canonical(path, missing);
  const std::string target = missing ? path : resolved.string();
  std::random_device random;
  const std::string temporary = fmt::format("{}.{:x}{:x}.tmp", target, random(), random());
  const bool is_stream = fs::is_other(target, missing);
  std::error_code fault;
  if (!(is_stream ? write_and_close(open_to_write(target), bytes)
                  : write_temporary(temporary, target, bytes))) {
    fault.assign(errno != 0 ? errno : EIO, std::generic_category());
  } else if (!is_stream) {
    fs::rename(temporary, target, fault);
  }
  if (!fault) return;
  fs::remove(temporary, missing);
  fail("{}: cannot be written ({}). Check the folder, its permissions and its free space.", path,
       fault.message());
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

ReadNamed files_beside(const std::string& path) {
  return [path](const std::string& name) { return read_file(beside(path, name)); };
}

std::string beside(const std::string& path, const std::string& name) {
  std::string relative = name;
  std::replace(relative.begin(), relative.end(), '\\', '/');  // As typed on Windows.
  return (fs::path(path).parent_path() / relative).string();
}

}  // namespace voxway
