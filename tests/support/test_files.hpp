#pragma once

#include <gtest/gtest.h>

#include <string>

#include "host/disk.hpp"

// Tests run in the project's root. Data that may not be copied into the project lies beside it.
#define SKIP_WITHOUT_SHARED_DATA() \
  if (!::faden::file_exists("../shared")) GTEST_SKIP() << "the test data in ../shared is absent"

namespace faden::testing {

// The file's bytes. The test fails if it cannot be read.
std::string contents_of(const std::string& path);

// An empty folder that is removed with all in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();
  std::string path(const std::string& name = "") const { return folder_ + "/" + name; }

 private:
  std::string folder_;
};

}  // namespace faden::testing
