#include "scott/two_words.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace faden::scott {
namespace {

// What does not fit in the first word begins the second.
std::pair<std::string, std::string> first_two_words(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty()) return {};
  const std::string_view first = first_characters(words[0], TwoWords::longest_word);
  std::string_view second = words[0].substr(first.size());
  if (second.empty() && words.size() > 1) second = words[1];
  return {lower_case(first), std::string(first_characters(second, TwoWords::longest_word))};
}

std::string spelled_out(const std::string& word) {
  for (const std::string_view whole : {"north", "south", "east", "west", "up", "down", "inventory"}) {
    if (word == whole.substr(0, 1)) return std::string(whole);
  }
  return word;
}

const TwoWords::Command* command_for(const TwoWords& words, const std::string& first,
                                     const std::string& second) {
  int verb = words.look_up(words.verbs, first);
  int noun = words.look_up(words.nouns, second);
  if (const int way = words.look_up(words.nouns, first); TwoWords::is_direction(way)) {
    verb = TwoWords::go;
    noun = way;
  }
  for (const int key : {second == "all" ? TwoWords::all : noun, noun, TwoWords::any_noun}) {
    if (const auto found = words.commands.find({verb, key}); found != words.commands.end())
      return &found->second;
  }
  return nullptr;
}

}  // namespace

int TwoWords::look_up(const std::vector<Word>& words, std::string_view text) const {
  const auto length = static_cast<std::size_t>(word_length);
  for (const Word& word : words) {
    if (std::string_view(word.text).substr(0, length) == text.substr(0, length)) return word.meaning;
  }
  return unknown;
}

std::vector<VerbId> TwoWords::verbs_for(std::string_view line) const {
  const auto [first, second] = first_two_words(line);
  if (first.empty()) return {};
  const Command* command =
      command_for(*this, second.empty() ? spelled_out(first) : first, lower_case(second));
  if (command == nullptr) return {};
  std::vector<VerbId> meant;
  if (command->acts) meant.push_back(*command->acts);
  if (std::ranges::count(own_commands, first) == 0) meant.push_back(command->speaks);
  return meant;
}

std::optional<Dialect::Echo> TwoWords::echo_of(std::string_view line) const {
  if (!echo) return std::nullopt;
  return Echo{*echo, first_two_words(line).second};
}

}  // namespace faden::scott
