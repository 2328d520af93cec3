// Damaged and oversized files end in an Error, never in a crash or another exception.
#include "readers/parse_any.hpp"
#include "readers/reading.hpp"
#include "support/frameworks.hpp"

namespace voxway::test {
namespace {

namespace fs = std::filesystem;

TEST(Damage, EachSampleSurvivesCutsAndChangedBytes) {
  std::mt19937 random(1);
  for (const auto& entry : fs::directory_iterator(sample(""))) {
    if (!entry.is_regular_file()) continue;
    const std::string extension = entry.path().extension(), bytes = contents_of(entry.path());
    SCOPED_TRACE(entry.path());
    EXPECT_TRUE(parse_any(extension, bytes));
    random.seed(bytes.size());
    for (int i = 0; i < 50; ++i) {
      std::string changed = bytes;
      changed[random() % bytes.size()] = "0-9. \xFF"[i % 7];
      EXPECT_NO_THROW(parse_any(extension, changed));
      EXPECT_NO_THROW(parse_any(extension, bytes.substr(0, random() % bytes.size())));
    }
  }
}

TEST(Damage, EachFindingOfTheFuzzerIsRefused) {
  for (const auto& entry : fs::directory_iterator(sample("findings")))
    EXPECT_FALSE(parse_any(entry.path().extension(), contents_of(entry.path()))) << entry.path();
}

// Its checksum is forged, and two polygons of a part meet at one height only in the middle of their portal.
TEST(Damage, ARuntimeWorldThatOpensCanBeCarved) {
  EXPECT_TRUE(parse_any(".vxw", contents_of(sample("twisted-portal.vxw"))));
}

TEST(Damage, AFilePastTheLimitIsRefusedUnread) {
  const TempFolder folder;
  const std::string path = folder.write("vast.obj", "v");
  fs::resize_file(path, std::uintmax_t{1} << 36);
  EXPECT_THROW(read_model(path), Error);
}

}  // namespace
}  // namespace voxway::test
