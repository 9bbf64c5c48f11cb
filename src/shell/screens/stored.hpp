#pragma once

#include <array>
#include <string>
#include <string_view>

#include "faden/result.hpp"
#include "games/difficulty.hpp"

// What outlasts the program. docs/screens.md gives the formats.
namespace faden::shell {

// These names are both the stored values and the keys of their labels.
struct TextSize {
  std::string_view name;
  int percent;
};
inline constexpr std::array<TextSize, 4> text_sizes{
    {{"small", 85}, {"medium", 100}, {"large", 125}, {"huge", 160}}};
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "normal", "hard"};

struct Options {
  std::string language = "en";
  games::Difficulty difficulty = games::Difficulty::normal;
  bool thread_and_stones = false;
  int text_size = 1;  // in `text_sizes`
  bool sound = true;

  bool operator==(const Options&) const = default;
};

// The story that Continue goes on with.
struct Bookmark {
  std::string story;
  std::string title;
  std::string save;  // empty if there is none to go on with
};

enum class Unreadable : std::uint8_t { damaged, newer };

std::string write_options(const Options& options);
// What is missing or has an unknown value stays as in `options`.
Result<Options, Unreadable> read_options(std::string_view bytes, Options options);

std::string write_bookmark(const Bookmark& bookmark);
Result<Bookmark, Unreadable> read_bookmark(std::string_view bytes);

}  // namespace faden::shell
