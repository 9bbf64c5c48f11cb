#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "readers.hpp"
#include "support/test_files.hpp"

namespace faden::testing {
namespace {

// Each file lies in a folder that is named after its reader. The reader aborts if a promise is broken.
int accepted_in(const std::string& folder) {
  int accepted = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    const std::string name = entry.path().parent_path().filename();
    const auto reader = std::ranges::find(fuzz::readers(), name, &fuzz::Reader::name);
    if (reader == fuzz::readers().end()) throw std::invalid_argument("no reader is called " + name);
    const bool is_accepted = reader->read(contents_of(entry.path()));
    EXPECT_EQ(is_accepted, !entry.path().filename().string().starts_with("refused-")) << entry.path();
    accepted += is_accepted ? 1 : 0;
  }
  return accepted;
}

TEST(Fuzz, EverySeedIsReadOrRefusedAsItsNameSays) { EXPECT_GT(accepted_in("fuzz/seeds"), 0); }

}  // namespace
}  // namespace faden::testing
