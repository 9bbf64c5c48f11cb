#include "words/replies.hpp"

#include <algorithm>

#include "base/scripts.hpp"
#include "base/text.hpp"
#include "words/commanding.hpp"
#include "words/inflection.hpp"
#include "words/nouns.hpp"
#include "words/writer.hpp"

namespace faden {
namespace {

// Only verbs and what is in reach are offered, so that a guess gives nothing away.
std::optional<std::string> guess_for(const Situation& situation, std::string_view word) {
  constexpr int shortest_guessed = 4;
  if (count_characters(word) < shortest_guessed) return std::nullopt;
  std::vector<std::string> known;
  for (const ItemId item : situation.in_reach) {
    for (const Token& token : tokenize(situation.world.items[item].shown)) known.push_back(token.text);
  }
  for (const std::span<const Pattern> group : situation.vocabulary.patterns()) {
    for (const Pattern& pattern : group) {
      if (pattern.common != nullptr && !pattern.is_hook) continue;
      if (!pattern.parts.empty() && !pattern.parts.front().gap) known.push_back(pattern.parts.front().shown);
    }
  }
  for (const std::string_view direction : direction_names)
    known.emplace_back(situation.vocabulary.language().entry(std::string("directions.").append(direction)));
  // The first letter is seldom the slip, and without it too many honest words look like others.
  std::erase_if(known, [&](const std::string& other) {
    return lower_case(first_characters(other, 1)) != lower_case(first_characters(word, 1));
  });
  return closest_word(word, known);
}

}  // namespace

Refusal refusal_for(const Situation& situation, const Complaint& complaint) {
  const World& world = situation.world;
  const Writer writer(world);
  if (!takes_commands(world, situation.state) && complaint.message != Message::nothing_to_repeat) {
    const auto count = std::ssize(listed_choices(world, situation.state));
    if (outcome_of(world, situation.state)) return {writer.text(Message::story_over)};
    return {writer.text(count == 0 ? Message::no_choices : Message::choose_number, {{"count", count}})};
  }
  if (complaint.message == Message::unknown_word) {
    const auto count = std::ssize(listed_choices(world, situation.state));
    if (count > 0 && parse_typed_integer(complaint.word))
      return {writer.text(Message::choose_number, {{"count", count}})};
    if (const auto guess = guess_for(situation, complaint.word))
      return {writer.text(Message::unknown_word_guess, {{"word", complaint.word}, {"guess", *guess}})};
  }
  return {writer.text(complaint.message, {{"item", complaint.item},
                                          {"word", complaint.word},
                                          {"count", complaint.low},
                                          {"low", complaint.low},
                                          {"high", complaint.high}})};
}

Question question_for(const Situation& situation, const Asking& asking) {
  const World& world = situation.world;
  const Writer writer(world);
  if (asking.asks_for == "where") return {writer.text(Message::ask_where)};
  if (!asking.options.empty()) {
    if (!is_known(situation, asking.options.front()))
      return {writer.text(Message::ask_which_unseen, {{"word", text_of(asking.doubtful)}})};
    std::vector<std::string> names;
    names.reserve(asking.options.size());
    for (const Noun noun : asking.options)
      names.push_back(inflected(writer.language(), world, noun, GrammarCase::nom, Article::definite));
    return {writer.text(Message::ask_which, {{"list", writer.listed(names, Message::list_or)},
                                             {"word", text_of(asking.doubtful)}})};
  }
  std::string_view what = writer.language().entry("questions." + asking.asks_for);
  if (what.empty()) what = writer.language().entry("questions.what");
  Tokens command = asking.before;
  if (!command.empty()) command.front().text = lower_case(command.front().text);
  Tokens question = command;
  question.push_back(token_of(what));
  for (Tokens* tokens : {&command, &question})
    tokens->insert(tokens->end(), asking.after.begin(), asking.after.end());
  return {writer.text(Message::ask_what,
                      {{"question", capitalized(text_of(question))}, {"command", text_of(command)}})};
}

}  // namespace faden
