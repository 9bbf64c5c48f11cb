#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "cli/output_file.hpp"
#include "shell/transcript.hpp"

namespace faden::cli {

// Writes a transcript as the game goes, so that it is whole however the game ends.
class Recorder {
 public:
  static Result<Recorder> open(const OutputFile& output, const SessionOptions& options);

  // `line` is none for the opening.
  void add(std::optional<std::string_view> line, const Session& session, const Reply& reply);

  // The first write that failed has then been reported.
  bool failed() const { return file_ == nullptr; }

 private:
  Recorder(std::string path, std::FILE* file) : path_(std::move(path)), file_(file, std::fclose) {}
  void write(const std::string& text);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  PlainPager pager_{false};
};

}  // namespace faden::cli
