#include "io/file.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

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

std::string utf16_to_utf8(std::string& bytes) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left != 0) fail("byte {} is not valid UTF-16. Save the file as UTF-8.", bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

bool write_all(const std::string& path, const char* mode, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return false;
  const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
  return std::fclose(file) == 0 && written;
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
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return utf16_to_utf8(bytes);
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
  if (is_stream ? write_all(target, "wb", bytes)
                : write_all(temporary, "wbx", bytes) && std::rename(temporary.c_str(), target.c_str()) == 0) {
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
  if (std::ranges::find(known, extension) != known.end()) return extension;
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
