#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "world/program.hpp"

// Text for the player, with what a front end needs in order to set it.
namespace faden {

enum class Role : std::uint8_t {
  prose,    // the author's
  heading,  // a place's title
  report,   // a built-in message
  scene,    // exits, things in sight and contents
};

struct Paragraph {
  // From the byte `at` of the text on, this style holds.
  struct Mark {
    std::size_t at = 0;
    Style style{};
    bool operator==(const Mark&) const = default;
  };

  Role role = Role::prose;
  std::string text{};         // without emphasis marks; "\n" breaks a line
  std::vector<Mark> marks{};  // empty for plain text
  bool operator==(const Paragraph&) const = default;
};
using Prose = std::vector<Paragraph>;

struct Span {
  std::string_view text;  // part of the paragraph's
  Style style;
};

// The whole text, in runs of one style.
std::vector<Span> spans_of(const Paragraph& paragraph);

void append(Paragraph& paragraph, std::string_view text, Style style = {});

// With each `{bar}` drawn in block characters before its numbers.
Paragraph with_bars(const Paragraph& paragraph);

// A blank line parts the paragraphs, but a heading stands directly above the next. No line end follows.
std::string plain_text(const Prose& prose);

}  // namespace faden
