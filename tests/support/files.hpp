// Where tests find real files, and where they put their own.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

/// Skips the current test if the real files are not there.
#define SKIP_WITHOUT_DATA()                                  \
  if (!std::filesystem::exists(::voxway::test::data_path())) \
  GTEST_SKIP() << "needs the real files in ../shared/data"

namespace voxway::test {

/// The path of a real file, such as "meshes/duplex.obj". These files are not part of the project.
std::string data_path(std::string_view name = {});

/// The bytes of a file.
std::string contents_of(const std::string& path);

/// A new empty folder, removed with all that it holds when this goes.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  /// The path of a file in the folder, or of the folder itself.
  [[nodiscard]] std::string path(std::string_view name = {}) const;
  /// Writes a file and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace voxway::test
