#include "words/two_word_line.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "world/two_words.hpp"

namespace faden {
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

std::string second_word(std::string_view line) { return first_two_words(line).second; }

std::optional<Action> read_two_words(const World& world, const State& state, std::string_view line) {
  const auto [first, second] = first_two_words(line);
  const TwoWords::Command* command =
      first.empty()
          ? nullptr
          : command_for(*world.two_words, second.empty() ? spelled_out(first) : first, lower_case(second));
  if (command == nullptr) return {};
  if (command->acts && is_offered(world, state, Action::of(*command->acts)))
    return Action::of(*command->acts);
  if (std::ranges::count(TwoWords::own_commands, first) > 0) return {};
  return Action::of(command->speaks);
}

}  // namespace faden
