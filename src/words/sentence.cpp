#include "words/sentence.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "words/choosing.hpp"
#include "words/commanding.hpp"
#include "words/nouns.hpp"

namespace faden {
namespace {

class Splitter {
 public:
  Splitter(const Situation& situation, TokenSpan tokens)
      : at_(situation), words_(situation.vocabulary), tokens_(tokens) {}

  // The first word from here on that can begin a command. Polish "i" is "and", but alone it is "inventory".
  std::size_t skip_joints(std::size_t index) const {
    const auto stands_alone = [&] {
      return words_.begins_command(tokens_[index].word) &&
             (index + 1 == tokens_.size() || is_joint(index + 1));
    };
    while (index < tokens_.size() && is_joint(index) && !stands_alone()) ++index;
    return index;
  }

  std::size_t end_of_command(std::size_t start) const {
    std::size_t end = start + 1;
    while (end < tokens_.size() && !(is_joint(end) && parts_commands(end))) ++end;
    return end;
  }

 private:
  bool always_parts(std::size_t index) const {
    return tokens_[index].kind == Token::Kind::stop || contains(words_.sequels, tokens_[index].word);
  }

  bool is_joint(std::size_t index) const {
    return always_parts(index) || tokens_[index].kind == Token::Kind::comma ||
           contains(words_.conjunctions, tokens_[index].word);
  }

  // As in "Mrs. Brown", of whom the story may never have heard.
  bool is_title(const Token& token) const {
    return std::ranges::any_of(words_.language().list("words.titles"),
                               [&](const std::string& title) { return same(word_of(title), token.word); });
  }

  // As in "guard, go north".
  bool is_address(std::size_t joint) const {
    return tokens_[joint].kind == Token::Kind::comma && !words_.begins_command(tokens_.front().word) &&
           person_named(at_, tokens_.first(joint)) != Noun::none;
  }

  // A comma or "and" may as well part two nouns: "take lamp and rope", but "take lamp and light it".
  bool parts_commands(std::size_t joint) const {
    const std::size_t next = skip_joints(joint + 1);
    if (next == tokens_.size())
      return tokens_[joint].kind != Token::Kind::word || !words_.is_noun_word(tokens_[joint].word);
    if (words_.is_inside_name(words_of(tokens_.subspan(joint - 1, next - joint + 2)))) return false;
    if (tokens_[joint].text == "." && is_title(tokens_[joint - 1]) &&
        !words_.begins_command(tokens_[next].word))
      return false;
    for (std::size_t index = joint; index < next; ++index) {
      if (always_parts(index)) return true;
    }
    if (is_address(joint)) return false;
    std::size_t end = next + 1;
    while (end < tokens_.size() && !is_joint(end)) ++end;
    if (best_fitting(at_, tokens_.subspan(next, end - next), at_.in_reach).fit >= Fit::part) return false;
    const Token& word = tokens_[next];
    if (end > next + 1 && words_.count(word)) return false;  // "take rope and 2 coins"
    return words_.begins_command(word.word) || parse_integer(word.word.plain) ||
           named_page(at_.world, at_.state, word.text);
  }

  const Situation& at_;
  const Vocabulary& words_;
  TokenSpan tokens_;
};

// The one option that the reply picks, by its words or by its position.
std::optional<Noun> option_picked(const Situation& situation, const Asking& asked, TokenSpan reply) {
  const Language& language = situation.vocabulary.language();
  Tokens words(reply.begin(), reply.end());
  std::erase_if(words, [&](const Token& token) {
    return std::ranges::count(language.list("words.one"), token.word.plain) != 0;
  });
  if (const Fitting best = best_fitting(situation, words, asked.options); best.nouns.size() == 1)
    return best.nouns[0];
  const Words bare = situation.vocabulary.without_articles(words_of(words));
  const std::span<const std::string> ordinals = language.list("words.ordinals");
  for (std::size_t index = 0; bare.size() == 1 && index < asked.options.size(); ++index) {
    const bool is_ordinal = index < ordinals.size() && contains(words_of(ordinals[index]), bare[0]);
    if (is_ordinal || bare[0].plain == std::to_string(index + 1)) return asked.options[index];
  }
  return std::nullopt;
}

}  // namespace

Sentence first_sentence(const Situation& situation, std::string_view line) {
  const Vocabulary& vocabulary = situation.vocabulary;
  Tokens tokens = tokenize(line);
  std::erase_if(tokens, [&](const Token& token) {
    return contains(vocabulary.courtesies, token.word) && !vocabulary.is_noun_word(token.word) &&
           !vocabulary.is_command_word(token.word);
  });
  const Splitter splitter(situation, tokens);
  const std::size_t start = splitter.skip_joints(0);
  if (start == tokens.size()) return {};
  const std::size_t end = splitter.end_of_command(start);
  const std::size_t next = splitter.skip_joints(std::min(end + 1, tokens.size()));

  const auto begin_of = [&](std::size_t index) { return tokens[index].end - tokens[index].text.size(); };
  const TokenSpan command = TokenSpan(tokens).subspan(start, end - start);
  return {{command.begin(), command.end()},
          line.substr(begin_of(start), command.back().end - begin_of(start)),
          next < tokens.size() ? line.substr(begin_of(next)) : std::string_view{}};
}

std::optional<Tokens> with_answer(const Situation& situation, const Asking& asked, TokenSpan reply) {
  if (reply.empty() || !takes_commands(situation.world, situation.state)) return std::nullopt;
  Tokens answer(reply.begin(), reply.end());
  if (asked.options.empty()) {
    const bool is_command = situation.vocabulary.begins_command(reply.front().word) ||
                            named_page(situation.world, situation.state, text_of(reply));
    const bool fills_gap =
        asked.asks_for != "where" && best_fitting(situation, reply, situation.in_reach).fit >= Fit::part;
    if (is_command && !fills_gap) return std::nullopt;
  } else if (const auto noun = option_picked(situation, asked, reply)) {
    answer = {token_of(naming_of(situation.world, *noun).shown)};
    answer.front().meant = *noun;
  } else if (contains(situation.vocabulary.everything, reply.front().word)) {
    answer = {reply.front()};
    answer.insert(answer.end(), asked.doubtful.begin(), asked.doubtful.end());
  } else if (best_fitting(situation, reply, situation.in_reach).nouns.empty()) {
    return std::nullopt;
  }
  Tokens command = asked.before;
  command.insert(command.end(), answer.begin(), answer.end());
  command.insert(command.end(), asked.after.begin(), asked.after.end());
  return command;
}

std::string argument_in(const Vocabulary& vocabulary, std::string_view line, std::size_t from) {
  std::string_view name = line.substr(from);
  if (std::string_view gap = name; gap.empty() || !is_space(pop_character(gap))) return {};
  name = trim(name);
  if (const auto words = split_words(name); words.size() > 1) {
    const Word first = word_of(words.front());  // as in "save and quit"
    if (contains(vocabulary.conjunctions, first) || contains(vocabulary.sequels, first)) return {};
  }
  const bool is_quoted = name.size() > 1 && name.starts_with('"') && name.ends_with('"');
  return std::string(is_quoted ? name.substr(1, name.size() - 2) : name);
}

}  // namespace faden
