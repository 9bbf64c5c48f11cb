#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/dialect.hpp"

namespace faden::scott {

// ScottFree's parser: a verb and a noun, of which only the first letters count.
struct TwoWords final : Dialect {
  struct Word {
    std::string text;  // in lower case
    int meaning = 0;   // which synonyms share
  };
  static constexpr int unknown = -1;
  static constexpr int any_noun = -2;  // stands for every noun that has no command of its own
  static constexpr int all = -3;       // the word "all", where a verb has a command for it
  static constexpr int go = 1;         // the verb that a direction alone stands for
  static constexpr int last_direction = 6;
  static constexpr int longest_word = 9;
  // Typed in full, these are the engine's, unless the story would act on them.
  static constexpr std::array<std::string_view, 5> own_commands{"undo", "save", "load", "restart", "hint"};

  static constexpr bool is_direction(int noun) { return noun >= 1 && noun <= last_direction; }

  // What a verb and a noun do. Apart from the turn that passes, only `acts` changes anything.
  struct Command {
    std::optional<VerbId> acts;  // if it is on offer
    VerbId speaks{};             // otherwise
  };

  int word_length = 0;
  std::vector<Word> verbs;
  std::vector<Word> nouns;
  std::map<std::pair<int, int>, Command> commands;  // by verb and noun
  std::optional<int> echo;                          // the text variable that holds the noun as typed

  // The meaning of the first word that begins like `text`, which is in lower case.
  int look_up(const std::vector<Word>& words, std::string_view text) const;

  std::vector<VerbId> verbs_for(std::string_view line) const override;
  std::string refusal() const override { return "You use word(s) I don't know!"; }
  std::optional<Echo> echo_of(std::string_view line) const override;
};

}  // namespace faden::scott
