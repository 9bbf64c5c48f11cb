#include "support/test_files.hpp"

#include <cstdlib>
#include <filesystem>

namespace faden::testing {

std::string contents_of(const std::string& path) {
  auto bytes = read_file(path, 1U << 30U);
  if (bytes) return *std::move(bytes);
  ADD_FAILURE() << bytes.error().message;
  return "";
}

ScratchFolder::ScratchFolder() : folder_(std::filesystem::temp_directory_path() / "faden-XXXXXX") {
  EXPECT_NE(::mkdtemp(folder_.data()), nullptr);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace faden::testing
