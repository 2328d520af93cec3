#include "io/zip/zip.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/fail.hpp"
#include "io/limits.hpp"

#ifdef VOXWAY_WITHOUT_LIBZIP

namespace voxway {
std::vector<ZipEntry> unzip(std::string_view, const std::function<bool(std::string_view)>&) {
  fail_without("libzip", "ZIP archives");
}
std::string zip(std::span<const ZipEntry>) { fail_without("libzip", "ZIP archives"); }
}  // namespace voxway

#else

#include <zip.h>

namespace voxway {

std::vector<ZipEntry> unzip(std::string_view archive, const std::function<bool(std::string_view)>& wanted) {
  constexpr std::string_view damaged =
      "the ZIP archive is damaged or has a password. Unpack it, or get it again.";
  zip_source_t* source = zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr);
  const std::unique_ptr<zip_t, void (*)(zip_t*)> opened(zip_open_from_source(source, ZIP_RDONLY, nullptr),
                                                        zip_discard);
  if (!opened) {
    zip_source_free(source);
    fail(damaged);
  }
  std::vector<ZipEntry> entries;
  double total = 0;
  zip_stat_t entry;
  for (zip_uint64_t i = 0; zip_stat_index(opened.get(), i, 0, &entry) == 0; ++i) {
    if (std::string_view(entry.name).starts_with("__MACOSX") || !wanted(entry.name)) continue;
    limits::unpacked_bytes.check(total += static_cast<double>(entry.size));
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(opened.get(), i, 0),
                                                                 zip_fclose);
    if (!file || total > static_cast<double>(limits::best_deflate_ratio * archive.size())) fail(damaged);
    std::string bytes(entry.size, '\0');
    char past_end = 0;  // The checksum is only compared on reaching the end.
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &past_end, 1) != 0)
      fail(damaged);
    entries.push_back({entry.name, std::move(bytes)});
  }
  return entries;
}

std::string zip(std::span<const ZipEntry> entries) {
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_t* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) throw std::bad_alloc();
  zip_source_keep(buffer.get());
  bool whole = true;
  for (const auto& [name, bytes] : entries)
    whole = whole && zip_file_add(archive, name.c_str(),
                                  zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0) >= 0;
  if (!whole || zip_close(archive) != 0) {
    zip_discard(archive);
    throw std::bad_alloc();
  }
  zip_stat_t size;
  zip_source_stat(buffer.get(), &size);
  std::string bytes(size.size, '\0');
  zip_source_open(buffer.get());
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace voxway

#endif
