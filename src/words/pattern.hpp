#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "words/parser.hpp"
#include "words/token.hpp"
#include "world/common_verbs.hpp"

// The shapes of commands, such as "pick _ up", and how a line's words fall into them.
namespace faden {

// What a stretch of the line stands for.
enum class Gap : std::uint8_t { first, second, source, direction, place, name, number, count };

struct PatternPart {
  std::optional<Gap> gap{};  // without one, the part is a word
  Words words{};             // any one of these
  std::string shown{};       // the first of them as written, or the gap's mark, as in "_2:dat"
  bool optional = false;
  Slot slot = Slot::in_reach;
};

enum class Intent : std::uint8_t {
  verb,
  put_on,
  open_with,
  close_with,
  route,
  back,
  again,
  go_in,
  go_out,
  oops,
  meta
};

struct Pattern {
  Intent intent = Intent::verb;
  Meta meta{};
  std::optional<Builtin> builtin{};
  std::optional<VerbId> verb{};  // of a story's phrase
  std::vector<PatternPart> parts{};
  const CommonVerb* common = nullptr;
  bool is_hook = false;  // it counts only where the story's verb for `common` has a move

  const PatternPart* find(Gap gap) const;
};

// `key` and `text` are as a language file has them. Nothing if the key is unknown.
std::optional<Pattern> parse_pattern(std::string_view key, std::string_view text);

struct Match {
  std::array<TokenSpan, number(Gap::count)> gaps{};
  int literals = 0;  // how many of the pattern's words were typed

  // A gap that the player left empty: its part, and where in the line it belongs.
  struct Missing {
    std::size_t part = 0;
    std::size_t at = 0;
    std::size_t first_untyped = 0;  // the parts from this one on come after the line's end
  };
  std::optional<Missing> missing{};

  TokenSpan operator[](Gap gap) const { return gaps[number(gap)]; }
};

// Every way in which the whole line fits. `fillers` may stand before any of the pattern's words.
std::vector<Match> matches_of(const Pattern& pattern, TokenSpan line, const Words& fillers);

}  // namespace faden
