#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "shell/screens/commands.hpp"

namespace faden::shell {
namespace {

// Such a game knows only the first letters of its words. These verbs are worth spelling out and putting
// first.
constexpr std::array<std::string_view, 8> usual_verbs{"examine", "look", "read", "get",
                                                      "take",    "drop", "open", "go"};

struct GameWords {
  std::set<std::string> verbs;
  std::set<std::string> nouns;
  std::set<std::string> lines;
};

GameWords words_of_game(const World& world) {
  GameWords game;
  for (const Verb& verb : world.verbs) {
    const std::vector<std::string_view> words = split_words(verb.name);
    if (verb.direction || words.empty()) continue;
    game.verbs.emplace(words.front());
    if (words.size() > 1) game.nouns.emplace(words[1]);
    game.lines.insert(verb.name);
  }
  return game;
}

std::string_view spelled_verb(const std::string& verb) {
  for (const std::string_view usual : usual_verbs) {
    if (usual == verb || (verb.size() > 2 && usual.starts_with(verb))) return usual;
  }
  return verb;
}

// The word of the text that this noun stands for, or none.
std::string spelled_noun(const std::string& noun, std::string_view text) {
  std::string letters;
  while (!text.empty()) {
    const char32_t character = pop_character(text);
    append_character(letters, is_letter_or_digit(character) ? to_lower(character) : U' ');
  }
  for (const std::string_view word : split_words(letters)) {
    if (word == noun || (noun.size() > 2 && word.starts_with(noun))) return std::string(word);
  }
  return {};
}

NextParts::Part line_of(const std::string& verb, const std::string& noun, const std::string& spelled) {
  return {std::string(spelled_verb(verb)) + " " + spelled, verb + " " + noun};
}

std::vector<NextParts::Part> usual_lines(const StoryPlay& play, const GameWords& game, ItemId item) {
  const bool is_held = std::ranges::count(play.snapshot.inventory, item) > 0;
  std::vector<NextParts::Part> parts;
  for (const std::string& noun : game.nouns) {
    const std::string spelled = spelled_noun(noun, play.session.world().items[item].shown);
    if (spelled.empty()) continue;
    for (const std::string& verb : game.verbs) {
      const std::string_view usual = spelled_verb(verb);
      const bool is_pointless = is_held ? usual == "get" || usual == "take" : usual == "drop";
      NextParts::Part part = line_of(verb, noun, spelled);
      if (std::ranges::count(usual_verbs, usual) > 0 && !is_pointless &&
          game.lines.contains(*std::get_if<std::string>(&part.effect)))
        parts.push_back(std::move(part));
    }
  }
  return parts;
}

NextParts nouns_after(const StoryPlay& play, const GameWords& game, const Draft& draft) {
  std::string at_hand = play.snapshot.title;
  for (const auto* items : {&play.snapshot.items, &play.snapshot.inventory}) {
    for (const ItemId item : *items) at_hand += " " + play.session.world().items[item].shown;
  }
  NextParts next{.has_more = !draft.more};
  if (!draft.more) next.parts.push_back({std::string(spelled_verb(draft.word)), draft.word});
  for (const std::string& noun : game.nouns) {
    const std::string spelled = spelled_noun(noun, at_hand);
    if (spelled.empty() == draft.more)
      next.parts.push_back(line_of(draft.word, noun, draft.more ? noun : spelled));
  }
  return next;
}

}  // namespace

bool has_lines_for_verbs(const World& world) {
  return world.phrases.empty() && !find_verb(world, Builtin::take);
}

NextParts next_words(const StoryPlay& play, const Draft& draft) {
  const GameWords game = words_of_game(play.session.world());
  if (!draft.word.empty()) return nouns_after(play, game, draft);
  NextParts next;
  if (draft.noun && !draft.more) next.parts = usual_lines(play, game, *draft.noun);
  next.has_more = !next.parts.empty();
  if (next.has_more) return next;
  for (const std::string& verb : game.verbs)
    next.parts.push_back({std::string(spelled_verb(verb)) + " …", Draft{.word = verb}});
  return next;
}

}  // namespace faden::shell
