#include "words/pattern.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace faden {
namespace {

template <class Value, std::size_t Size>
std::optional<Value> value_named(const std::array<std::string_view, Size>& names, std::string_view name) {
  const auto index = std::ranges::find(names, name) - names.begin();
  return index == std::ssize(names) ? std::nullopt : std::optional(static_cast<Value>(index));
}

// In the order of their enums.
constexpr std::array<std::string_view, 14> meta_keys{
    "look", "inventory", "map",     "help", "hint",    "statistics", "save",
    "load", "undo",      "restart", "quit", "verbose", "brief",      "transcript"};
constexpr std::array<std::string_view, 10> intent_keys{"",     "put_on", "open_with", "close_with", "route",
                                                       "back", "again",  "go_in",     "go_out",     "oops"};
constexpr std::array<std::string_view, number(Gap::count)> gap_marks{
    "_", "_2", "<source>", "<direction>", "<place>", "<name>", "<number>"};

PatternPart parse_pattern_part(std::string_view text) {
  const std::vector<std::string_view> marked = split(text, ':');
  if (text == "*" || text == "*2")
    return {.gap = text == "*" ? Gap::first : Gap::second, .slot = Slot::anything};
  if (const auto gap = value_named<Gap>(gap_marks, marked.front()))
    return {.gap = gap, .shown = std::string(marked.size() > 1 ? marked[1] : "")};
  PatternPart part{.optional = text.starts_with('(') && text.ends_with(')')};
  for (const std::string_view word : split(part.optional ? text.substr(1, text.size() - 2) : text, '|')) {
    if (part.words.empty()) part.shown = word;
    part.words.push_back(word_of(word));
  }
  return part;
}

class Matcher {
 public:
  Matcher(const Pattern& pattern, TokenSpan line, const Words& fillers)
      : parts_(pattern.parts), line_(line), fillers_(fillers) {}

  std::vector<Match> all() && {
    extend({}, 0, 0);
    return std::move(found_);
  }

 private:
  void extend(Match match, std::size_t part, std::size_t at) {
    if (at == line_.size()) {
      finish(match, part);
    } else if (part < parts_.size() && parts_[part].gap) {
      fill_gap(match, part, at);
    } else if (part < parts_.size()) {
      if (parts_[part].optional) extend(match, part + 1, at);
      const auto fits = [&] { return contains(parts_[part].words, line_[at].word); };
      while (at < line_.size() && !fits() && is_filler(line_[at])) ++at;
      ++match.literals;
      if (at < line_.size() && fits()) extend(match, part + 1, at + 1);
    }
  }

  void fill_gap(Match match, std::size_t part, std::size_t at) {
    // Of two gaps in a row, the player has left out the later one.
    const bool gap_follows = part + 1 < parts_.size() && parts_[part + 1].gap;
    if (!match.missing && match.literals > 0 && !gap_follows) {
      Match without = match;
      without.missing = {part, at, parts_.size()};
      extend(without, part + 1, at);
    }
    const std::size_t rest = line_.size() - at;
    for (std::size_t length = part + 1 == parts_.size() ? rest : 1; length <= rest; ++length) {
      match.gaps[number(*parts_[part].gap)] = line_.subspan(at, length);
      extend(match, part + 1, at + length);
    }
  }

  // The line has ended before this part. That will do if the rest is optional, or has a gap to ask for.
  void finish(Match match, std::size_t part) {
    const auto rest = std::span(parts_).subspan(part);
    if (!std::ranges::all_of(rest, &PatternPart::optional)) {
      const auto gap = std::ranges::find_if(rest, [](const PatternPart& p) { return p.gap.has_value(); });
      if (gap == rest.end() || match.literals == 0 || match.missing) return;
      match.missing = {part + static_cast<std::size_t>(gap - rest.begin()), line_.size(), part};
    }
    found_.push_back(match);
  }

  bool is_filler(const Token& token) const {
    return token.kind != Token::Kind::word || contains(fillers_, token.word);
  }

  const std::vector<PatternPart>& parts_;
  TokenSpan line_;
  const Words& fillers_;
  std::vector<Match> found_;
};

}  // namespace

const PatternPart* Pattern::find(Gap gap) const {
  const auto found = std::ranges::find(parts, std::optional(gap), &PatternPart::gap);
  return found == parts.end() ? nullptr : &*found;
}

std::optional<Pattern> parse_pattern(std::string_view key, std::string_view text) {
  Pattern pattern{.builtin = value_named<Builtin>(builtin_names, key)};
  if (const auto meta = value_named<Meta>(meta_keys, key)) {
    pattern = {.intent = Intent::meta, .meta = *meta};
  } else if (const auto intent = value_named<Intent>(intent_keys, key)) {
    pattern.intent = *intent;
    if (intent == Intent::put_on) pattern.builtin = Builtin::put;
    if (intent == Intent::open_with) pattern.builtin = Builtin::unlock;
    if (intent == Intent::close_with) pattern.builtin = Builtin::lock;
  } else if (!pattern.builtin) {
    pattern.common = find_common_verb(key);
    if (pattern.common == nullptr) return std::nullopt;
  }
  for (const std::string_view part : split_words(text)) pattern.parts.push_back(parse_pattern_part(part));
  return pattern;
}

std::vector<Match> matches_of(const Pattern& pattern, TokenSpan line, const Words& fillers) {
  return Matcher(pattern, line, fillers).all();
}

}  // namespace faden
