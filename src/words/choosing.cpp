#include "words/choosing.hpp"

#include <algorithm>

#include "base/scripts.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "words/narrator.hpp"

namespace faden {
namespace {

template <class Test>
std::optional<Action> first_choice(const World& world, const State& state, ChoiceKind kind, Test test) {
  for (const ChoiceId id : world.places[shown_place(world, state)].choices) {
    const Choice& choice = world.choices[id];
    if (choice.kind == kind && is_offered(world, state, Action::of(id)) && test(choice))
      return Action::of(id);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Action> numbered_choice(const World& world, const State& state, std::string_view text) {
  auto left = parse_typed_integer(text);
  if (!left || *left < 1) return std::nullopt;
  return first_choice(world, state, ChoiceKind::listed,
                      [&](const Choice& /*choice*/) { return --*left == 0; });
}

std::optional<Action> named_page(const World& world, const State& state, std::string_view text) {
  if (world.pages.empty() || text.empty() || outcome_of(world, state)) return std::nullopt;
  const auto find = [&](auto test) -> std::optional<Action> {
    const auto found =
        std::ranges::find_if(world.pages, [&](PlaceId page) { return test(world.places[page]); });
    return found == world.pages.end() ? std::nullopt : std::optional(Action::of(*found));
  };
  const std::string name = fold_name(text);
  const Word word = word_of(text);
  auto page = find([&](const Place& place) { return fold_name(place.key) == name; });
  if (!page)
    page = find([&](const Place& place) {
      return fold_name(place.name) == name || "#" + fold_name(place.name) == name;
    });
  if (page || word.plain.empty()) return page;
  return find(
      [&](const Place& place) { return same(word_of(place.key), word) || same(word_of(place.name), word); });
}

std::optional<Action> typed_answer(const World& world, const State& state, const Vocabulary& vocabulary,
                                   std::string_view text) {
  const auto find = [&](auto test) {
    return first_choice(world, state, ChoiceKind::answer,
                        [&](const Choice& choice) { return std::ranges::any_of(choice.answers, test); });
  };
  // Answers may differ only in what the player's words ignore, so the very spelling is tried first.
  if (const auto exact =
          find([&](const std::string& answer) { return fold_name(trim(answer)) == fold_name(text); }))
    return exact;
  const auto bare = [&](std::string_view line) { return vocabulary.without_articles(words_of(line)); };
  return find(
      [&](const std::string& answer) { return !bare(answer).empty() && same(bare(answer), bare(text)); });
}

std::optional<Action> worded_choice(const World& world, const State& state, const Vocabulary& vocabulary,
                                    std::string_view text) {
  const auto bare = [&](std::string_view line) {
    Tokens tokens = tokenize(line);
    std::erase_if(tokens, [](const Token& token) { return token.kind != Token::Kind::word; });
    return vocabulary.without_articles(words_of(tokens));
  };
  const Words typed = bare(text);
  if (typed.empty() || parse_typed_integer(text)) return std::nullopt;
  std::vector<ChoiceId> whole;
  std::vector<ChoiceId> begun;
  for (const ChoiceId id : listed_choices(world, state)) {
    Words label = bare(Narrator(world).line(state, world.choices[id].label));
    if (same(label, typed)) whole.push_back(id);
    label.resize(std::min(label.size(), typed.size()));
    if (same(label, typed)) begun.push_back(id);
  }
  const std::vector<ChoiceId>& fitting = whole.empty() ? begun : whole;
  return fitting.size() == 1 ? std::optional(Action::of(fitting.front())) : std::nullopt;
}

std::optional<Action> other_answer(const World& world, const State& state) {
  return first_choice(world, state, ChoiceKind::other_answer, [](const Choice& /*choice*/) { return true; });
}

}  // namespace faden
