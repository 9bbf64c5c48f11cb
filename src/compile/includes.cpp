#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"
#include "compile/paths.hpp"

// Reads the story's file, and each that it includes in its place.
namespace faden::compiler {
namespace {

// False if the file is of a later version, whose lines would only give false errors.
bool read_version(Compilation& c, const Line& line, Tokens& tokens, bool is_first) {
  const SourcePos pos = tokens.peek().pos;
  const auto version = tokens.expect_integer("the language's version", 1, limits::value);
  tokens.expect_end();
  expect_no_block(c, line);
  if (version > 1)
    tokens.fail(
        pos, fmt::format("this story is written in faden {}, but this program knows only faden 1", version),
        "install a newer faden");
  else if (!is_first)
    tokens.fail(line.pos, "the version belongs on the first line", "move it there");
  return version == 1;
}

class FileReader {
 public:
  explicit FileReader(Compilation& c) : c_(c) {}

  void read(const std::string& path, std::string_view bytes) {
    const FileId file = c_.paths.add(path);
    c_.world.files.add({c_.resources.folder + path, ""});
    size_ += bytes.size();
    auto text =
        size_ > limits::source_bytes ? file_too_large(path, limits::source_bytes) : decode_text(bytes);
    if (!text) {
      c_.diagnostics.report({file, text.error().line, text.error().column}, text.error().message,
                            text.error().hint);
      return;
    }
    c_.world.files[file].text = *text;
    const std::string& source = c_.sources.emplace_back(*std::move(text));
    const std::vector<Line>& lines = c_.outlines.emplace_back(outline(source, file, c_.diagnostics));
    open_.push_back(path);
    for (const Line& line : lines) {
      if (c_.diagnostics.is_full() || !read_line(line, &line == lines.data())) break;
    }
    open_.pop_back();
  }

 private:
  bool read_line(const Line& line, bool is_first) {
    if (line.is_prose()) {
      c_.diagnostics.report(line.pos, "this prose belongs to nothing",
                            "indent it under a story, place or item");
      return true;
    }
    Tokens tokens(line, c_);
    if (tokens.accept("faden")) return read_version(c_, line, tokens, is_first);
    if (tokens.accept("include"))
      include(line, tokens);
    else
      declare(c_, line, std::move(tokens));
    return true;
  }

  void include(const Line& line, Tokens& tokens) {
    const Token written = tokens.peek();
    const SourcePos pos = written.pos;
    const auto path = expect_path(c_, tokens);
    tokens.expect_end();
    expect_no_block(c_, line);
    if (!path) return;
    if (std::ranges::find(open_, *path) != open_.end()) {
      tokens.fail(pos,
                  fmt::format("the includes form a cycle: {} includes {}", join(open_, " includes "), *path),
                  "remove this line");
    } else if (std::ssize(open_) >= limits::nesting) {
      tokens.fail(pos, fmt::format("includes are nested deeper than the limit of {}", limits::nesting));
    } else if (std::ranges::find(c_.paths, *path) == c_.paths.end() && size_ <= limits::source_bytes) {
      const MemoryFiles none;
      const auto bytes =
          (c_.resources.files != nullptr ? *c_.resources.files : none).read(*path, limits::source_bytes);
      if (bytes)
        read(*path, *bytes);
      else
        tokens.fail(pos, bytes.error().message, bytes.error().hint);
    }
    if (const auto found = std::ranges::find(c_.paths, *path); found != c_.paths.end())
      c_.index.mention(written, {static_cast<FileId>(found - c_.paths.begin()), 1, 1},
                       Mention::Kind::include);
  }

  Compilation& c_;
  std::vector<std::string> open_;
  std::size_t size_ = 0;
};

}  // namespace

void declare_all(Compilation& c, const std::string& path, std::string_view bytes) {
  FileReader(c).read(path, bytes);
}

}  // namespace faden::compiler
