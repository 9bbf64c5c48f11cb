#include "words/rewording.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "words/nouns.hpp"

namespace faden {
namespace {

// "try to lift rock"
TokenSpan without_lead_in(const Language& language, TokenSpan command) {
  for (const std::string& entry : language.list("words.lead_ins")) {
    const Words lead_in = words_of(entry);
    if (lead_in.size() < command.size() && same(lead_in, words_of(command.first(lead_in.size()))))
      return command.subspan(lead_in.size());
  }
  return command;
}

Tokens spelled_out(const Language& language, TokenSpan command) {
  const Words adverbs = words_of(language.entry("words.adverbs"));
  Tokens words;
  for (const Token& token : command) {
    if (command.size() > 1 && contains(adverbs, token.word)) continue;
    const std::string_view parts = language.entry("contractions." + token.word.plain);
    if (parts.empty()) words.push_back(token);
    for (const std::string_view part : split_words(parts)) words.push_back(token_of(part));
  }
  return words;
}

// "Truhe mit Schlüssel aufschließen" is "schließ Truhe mit Schlüssel auf".
void add_imperatives(const Vocabulary& vocabulary, const Tokens& command, std::vector<Tokens>& ways) {
  const std::string infinitive = lower_case(command.back().text);
  const auto add = [&](const std::string& particle) {
    for (const std::string& rule : vocabulary.language().list("order.infinitives")) {
      const std::size_t arrow = rule.find('>');
      const std::string verb = infinitive.substr(particle.size());
      if (!verb.ends_with(rule.substr(0, arrow))) continue;
      Tokens way{token_of(verb.substr(0, verb.size() - arrow) + rule.substr(arrow + 1))};
      if (!vocabulary.begins_command(way.front().word)) continue;
      way.insert(way.end(), command.begin(), command.end() - 1);
      if (!particle.empty()) way.push_back(token_of(particle));
      ways.push_back(std::move(way));
    }
  };
  add("");
  for (const std::string& particle : vocabulary.language().list("order.particles")) {
    if (infinitive.starts_with(particle)) add(particle);
  }
}

// Any word may be the verb, and the rest may begin anywhere.
void add_other_orders(const Vocabulary& vocabulary, const Tokens& command, std::vector<Tokens>& ways) {
  const Words clitics = words_of(vocabulary.language().entry("order.clitics"));
  for (auto verb = command.begin(); verb != command.end(); ++verb) {
    if (!vocabulary.begins_command(verb->word)) continue;
    Tokens head{*verb};
    Tokens rest;
    for (const Token& token : command) {
      if (&token != &*verb) (contains(clitics, token.word) ? head : rest).push_back(token);
    }
    for (auto start = rest.begin(); start != rest.end(); ++start)
      std::ranges::rotate_copy(rest, start, std::back_inserter(ways.emplace_back(head)));
  }
}

// "use pole to lift rock" is "lift rock with pole".
std::optional<Tokens> purpose_first(const Vocabulary& vocabulary, const Tokens& command) {
  const Language& language = vocabulary.language();
  if (command.size() < 4 || command.front().word.plain != language.entry("words.purpose"))
    return std::nullopt;
  for (auto to = command.begin() + 2; to + 1 != command.end(); ++to) {
    if (to->word.plain != language.entry("words.purpose", 1) || !vocabulary.begins_command(to[1].word))
      continue;
    Tokens way(to + 1, command.end());
    way.push_back(token_of(language.entry("words.with")));
    way.insert(way.end(), command.begin() + 1, to);
    return way;
  }
  return std::nullopt;
}

// "put bowl down on table". Straight after the verb, such a word is too likely to make another verb of it.
Tokens without_particles(const Language& language, const Tokens& command) {
  const Words particles = words_of(language.entry("words.particles"));
  Tokens words;
  for (const Token& token : command) {
    if (words.size() < 2 || !contains(particles, token.word)) words.push_back(token);
  }
  return words;
}

// "oven door" and "door of the oven" are the oven.
Tokens without_parts(const Situation& situation, const Tokens& command) {
  const Vocabulary& vocabulary = situation.vocabulary;
  const Words parts = words_of(vocabulary.language().entry("words.parts"));
  const auto is_whole = [&](const Token& token) {
    return std::ranges::any_of(situation.in_reach, [&](ItemId item) {
      const Words& shown = vocabulary.name(item).wholes.front();
      return !shown.empty() && same(shown.back(), token.word);
    });
  };
  Tokens words;
  for (auto token = command.begin(); token != command.end(); ++token) {
    const bool is_part = !words.empty() && contains(parts, token->word) &&
                         best_fitting(situation, {token, 1}, situation.in_reach).nouns.empty();
    const bool has_owner = is_part && token + 1 != command.end() &&
                           contains(vocabulary.articles, token[1].word) &&
                           std::any_of(token + 1, command.end(), is_whole);
    if (!has_owner && !(is_part && is_whole(words.back()))) words.push_back(*token);
  }
  return words;
}

// "empty jug into bowl" is "pour jug into bowl", which the story may have as a phrase of another verb.
std::optional<Tokens> with_usual_verb(const Vocabulary& vocabulary, Tokens command) {
  const std::vector<Pattern>& patterns = vocabulary.language().common_patterns;
  const auto typed = std::ranges::find_if(patterns, [&](const Pattern& pattern) {
    return !command.empty() && contains(pattern.parts.front().words, command.front().word) &&
           std::ranges::any_of(matches_of(pattern, command, vocabulary.articles),
                               [](const Match& match) { return !match.missing; });
  });
  if (typed == patterns.end()) return std::nullopt;
  const PatternPart& usual = std::ranges::find(patterns, typed->common, &Pattern::common)->parts.front();
  if (usual.gap || contains(usual.words, command.front().word)) return std::nullopt;
  command.front() = token_of(usual.shown);
  return command;
}

}  // namespace

std::vector<Tokens> rewordings(const Situation& situation, TokenSpan command) {
  const Vocabulary& vocabulary = situation.vocabulary;
  // Each rewording costs a whole reading.
  constexpr std::size_t longest_reworded = 10;
  if (command.size() > longest_reworded) return {};
  Tokens plain = spelled_out(vocabulary.language(), without_lead_in(vocabulary.language(), command));
  plain = purpose_first(vocabulary, plain).value_or(plain);
  std::vector<Tokens> ways;
  const bool differs = !plain.empty() && text_of(plain) != text_of(command);
  if (differs) ways.push_back(plain);
  add_imperatives(vocabulary, {command.begin(), command.end()}, ways);
  if (differs) add_imperatives(vocabulary, plain, ways);
  if (vocabulary.language().entry("order.free") == "yes") add_other_orders(vocabulary, plain, ways);
  for (const Tokens& shorter :
       {without_particles(vocabulary.language(), plain), without_parts(situation, plain)}) {
    if (shorter.size() < plain.size()) ways.push_back(shorter);
  }
  if (auto usual = with_usual_verb(vocabulary, plain)) ways.push_back(*std::move(usual));
  // "stir bowl with spoon", where the story has only "stir _".
  const auto with =
      std::ranges::find(plain, vocabulary.language().entry("words.with"),
                        [](const Token& token) -> std::string_view { return token.word.plain; });
  if (with != plain.end() && with - plain.begin() > 1 &&
      !best_fitting(situation, {with + 1, plain.end()}, situation.in_reach).nouns.empty())
    ways.emplace_back(plain.begin(), with);
  return ways;
}

}  // namespace faden
