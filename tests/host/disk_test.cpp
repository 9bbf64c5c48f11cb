#include "host/disk.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "support/test_files.hpp"

namespace faden {
namespace {

using ::testing::HasSubstr;

TEST(Disk, AFailedWriteLeavesTheOldFileAndNoOther) {
  const testing::ScratchFolder folder;
  ASSERT_TRUE(write_file(folder.path("a"), "old"));
  rlimit before{};
  ::getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{100, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const auto written = write_file(folder.path("a"), std::string(1000, 'x'));
  ::setrlimit(RLIMIT_FSIZE, &before);
  ASSERT_FALSE(written);
  EXPECT_EQ(testing::contents_of(folder.path("a")), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Disk, AFileWithoutEndIsRefused) {
  EXPECT_THAT(read_file("/dev/zero", 1U << 20U).error().message, HasSubstr("1 MB"));
}

TEST(Disk, ALinkOutOfTheFolderIsNotFollowed) {
  const testing::ScratchFolder folder;
  std::filesystem::create_directory(folder.path("story"));
  ASSERT_TRUE(write_file(folder.path("secret"), "x"));
  ASSERT_TRUE(write_file(folder.path("story/part"), "y"));
  std::filesystem::create_symlink("../secret", folder.path("story/link"));
  const FolderFiles files(folder.path("story"));
  EXPECT_EQ(*files.read("part", 10), "y");
  EXPECT_THAT(files.read("link", 10).error().message, HasSubstr("outside"));
}

}  // namespace
}  // namespace faden
