#include "words/nouns.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/scope.hpp"
#include "words/inflection.hpp"
#include "world/plural.hpp"

namespace faden {
namespace {

bool is_among(std::span<const Noun> nouns, Noun noun) { return std::ranges::count(nouns, noun) != 0; }

// Keeps the nouns that pass, unless none does.
template <class Test>
void prefer(std::vector<Noun>& nouns, Test test) {
  if (std::ranges::any_of(nouns, test)) std::erase_if(nouns, [&](Noun noun) { return !test(noun); });
}

// How many of the first words say "except".
std::size_t length_of_except(const Vocabulary& vocabulary, TokenSpan words) {
  std::size_t longest = 0;
  for (const Words& phrase : vocabulary.exceptions) {
    if (phrase.size() <= words.size() && same(phrase, words_of(words.first(phrase.size()))))
      longest = std::max(longest, phrase.size());
  }
  return longest;
}

class NounReader {
 public:
  NounReader(const Situation& situation, const Wanted& wanted)
      : at_(situation), world_(situation.world), words_(situation.vocabulary), wanted_(wanted) {
    if (wanted.slot == Slot::anything) {
      for (int noun = 0; noun < noun_count(world_); ++noun) scope_.push_back(Noun{noun});
      return;
    }
    for (const ItemId item : situation.in_reach) {
      if (wanted.source == Noun::none || encloses(world_, at_.state, wanted.source, location(item)))
        scope_.push_back(item);
    }
  }

  Resolved read(TokenSpan words) const {
    Resolved result = read_one(words);
    TokenSpan exception;
    if (std::holds_alternative<Complaint>(result)) {
      if (wanted_.slot == Slot::anything) return Found{{Noun::none}};
      if (wanted_.is_first) exception = exception_in(words_, words);
      result = read_list(words.first(words.size() - exception.size()), false);
    }
    auto* found = std::get_if<Found>(&result);
    for (const TokenSpan clause : {exception, wanted_.exception}) {
      if (found == nullptr || clause.empty()) continue;
      Resolved spared = read_list(clause.subspan(length_of_except(words_, clause)), true);
      const auto* left_out = std::get_if<Found>(&spared);
      if (left_out == nullptr) return spared;
      std::erase_if(found->nouns, [&](Noun noun) { return is_among(left_out->nouns, noun); });
    }
    if (found != nullptr && found->nouns.empty()) return Complaint{Message::nothing_for_all};
    return result;
  }

 private:
  Location location(ItemId item) const { return where(world_, at_.state, item); }
  bool has_trait(Noun noun, Trait trait) const {
    return is_item(world_, noun) && world_.items[noun].is(trait);
  }
  bool parts_list(const Token& token) const {
    return token.kind == Token::Kind::comma || contains(words_.conjunctions, token.word);
  }

  // With `takes_any`, words that fit several things stand for all of them.
  Resolved read_list(TokenSpan words, bool takes_any) const {
    if (words.empty()) return Complaint{};
    Found all;
    while (!words.empty()) {
      // A name may hold "and" or a comma itself, so the longest stretch is tried first.
      std::size_t length = words.size();
      Resolved entry = read_entry(words);
      for (std::size_t end = length - 1; end > 0 && std::holds_alternative<Complaint>(entry); --end) {
        if (parts_list(words[end]) && !parts_list(words[end - 1]))
          entry = read_entry(words.first(length = end));
      }
      if (const auto* several = std::get_if<Ambiguous>(&entry); several != nullptr && takes_any)
        entry = Found{std::vector(several->options)};
      const auto* found = std::get_if<Found>(&entry);
      if (found == nullptr) return explained(std::move(entry), words.first(length));
      for (const Noun noun : found->nouns) {
        if (!is_among(all.nouns, noun)) all.nouns.push_back(noun);
      }
      all.is_bent = all.is_bent || found->is_bent;
      while (length < words.size() && parts_list(words[length])) ++length;
      words = words.subspan(length);
    }
    return all;
  }

  Resolved explained(Resolved entry, TokenSpan words) const {
    const auto* complaint = std::get_if<Complaint>(&entry);
    if (complaint == nullptr || complaint->message != Message::not_understood) return entry;
    return complaint_about(at_, words);
  }

  // One thing, "all", or "all keys".
  Resolved read_entry(TokenSpan words) const {
    Resolved one = read_one(words);
    if (!std::holds_alternative<Complaint>(one)) return one;
    if (const auto count = words_.count(words.front()); count > 0 && words.size() > 1)
      return read_some(*count, words.subspan(1));
    if (!contains(words_.everything, words.front().word)) return one;
    Found all;
    const Words kind = words_of(words.subspan(1));
    const auto is_of_kind = [&](Noun noun) {
      return kind.empty() || words_.fit(words_.name(noun), kind) != Fit::none;
    };
    if (!kind.empty() && std::ranges::none_of(scope_, is_of_kind)) return Complaint{};
    if (!wanted_.is_first) return Complaint{Message::one_at_a_time};
    for (const ItemId item : scope_) {
      if (is_of_kind(item) && belongs_to_all(item)) all.nouns.push_back(item);
    }
    return all;
  }

  // "two coins"
  Resolved read_some(Number count, TokenSpan words) const {
    if (count == 1) return read_one(words);
    std::vector<Noun> nouns = best_fitting(at_, words, scope_).nouns;
    if (nouns.empty()) return complaint_about(at_, words);
    if (!wanted_.is_first) return Complaint{Message::one_at_a_time};
    prefer(nouns, [&](Noun noun) { return belongs_to_all(noun); });
    if (std::ssize(nouns) < count) return Complaint{.message = Message::too_few, .low = std::ssize(nouns)};
    nouns.resize(count);
    return Found{nouns};
  }

  // "coins" are all of them only for the verbs that move things. To examine one of them will do.
  bool means_several(TokenSpan words, const std::vector<Noun>& nouns) const {
    const bool moves_them = wanted_.verb == Builtin::take || wanted_.verb == Builtin::drop ||
                            wanted_.verb == Builtin::put || wanted_.verb == Builtin::give;
    return moves_them && wanted_.is_first && wanted_.slot == Slot::in_reach &&
           std::ranges::all_of(nouns, [&](Noun noun) { return is_plural(noun, words); });
  }

  bool is_plural(Noun noun, TokenSpan words) const {
    const Name& name = words_.name(noun);
    const Words plural = words_of(own_plural(naming_of(world_, noun)));
    // Not an adjective, which may be the same for one as for several.
    const auto is_only_plural = [&](const Token& token) {
      return contains(plural, token.word) && words_.fit({{}, name.wholes.front()}, {token.word}) == Fit::none;
    };
    return words_.is_plural(name, words.back()) || std::ranges::any_of(words, is_only_plural) ||
           (same(plural, words_.without_articles(words_of(words))) && !same(plural, name.wholes.front()));
  }

  // "her alibi", "the guard's key"
  Resolved read_owned(TokenSpan words) const {
    for (std::size_t owner = 0; owner + 1 < words.size(); ++owner) {
      const Token& word = words[owner];
      const bool is_owner =
          (word.text.ends_with("'s") || word.text.ends_with("’s")) && words_.is_noun_word(word.word);
      const bool is_possessive = owner == 0 && contains(words_.possessives, word.word);
      if (!is_owner && !is_possessive) continue;
      Resolved owned = read_one(words.subspan(owner + 1));
      if (auto* found = std::get_if<Found>(&owned)) found->is_bent = true;
      return owned;
    }
    return Complaint{};
  }

  Resolved read_one(TokenSpan words) const {
    Fitting best = best_fitting(at_, words, scope_);
    if (best.nouns.empty()) {
      if (const Noun person = described_person(words); person != Noun::none) return Found{{person}, true};
      return words.size() == 1 ? read_pronoun(words.front()) : read_owned(words);
    }
    std::vector<Noun>& nouns = best.nouns;
    prefer(nouns, [&](Noun noun) { return noun != wanted_.other; });
    prefer(nouns, [&](Noun noun) { return !is_item(world_, noun); });
    prefer(nouns, [&](Noun noun) { return is_among(at_.in_reach, noun); });
    prefer(nouns, [&](Noun noun) { return is_item(world_, noun) && suits_verb(noun); });
    if (wanted_.verb == Builtin::take)
      prefer(nouns, [&](Noun noun) { return !has_trait(noun, Trait::fixed); });
    if (means_several(words, nouns)) return Found{nouns, best.fit < Fit::part};
    const auto has_rule = [&](Noun noun) { return is_among(wanted_.ruled, noun); };
    if (std::ranges::count_if(nouns, has_rule) == 1) prefer(nouns, has_rule);
    prefer(nouns, [&](Noun noun) { return is_known(at_, noun); });
    // To ask "the coin or the coin?" helps nobody.
    const auto is_twin = [&](Noun noun) {
      return naming_of(world_, noun).shown == naming_of(world_, nouns[0]).shown;
    };
    if (!std::ranges::all_of(nouns, is_twin)) return Ambiguous{words, nouns};
    return Found{{nouns.front()}, best.fit < Fit::part};
  }

  bool pronoun_fits(const Word& word, Noun noun) const {
    const auto is_for = [&](Gender gender) {
      return contains(words_.pronouns[number(gender) - number(Gender::masculine)], word);
    };
    const Gender gender = gender_of(words_.language(), naming_of(world_, noun));
    if (gender != Gender::unknown) return is_for(gender);
    return has_trait(noun, Trait::person) ? is_for(Gender::masculine) || is_for(Gender::feminine)
                                          : is_for(Gender::neuter);
  }

  // "hit him" needs no earlier mention if only one person here can be meant.
  Noun unnamed_person(const Word& pronoun) const {
    std::vector<Noun> fitting = scope_;
    std::erase_if(fitting, [&](Noun noun) { return !pronoun_fits(pronoun, noun); });
    if (std::ranges::find_first_of(fitting, at_.recall.mentioned) != fitting.end()) return Noun::none;
    std::erase_if(fitting, [&](Noun noun) { return !has_trait(noun, Trait::person); });
    return fitting.size() == 1 && wanted_.slot == Slot::in_reach ? fitting.front() : Noun::none;
  }

  // "the man" is the only person here, unless the story has the word for somebody else.
  Noun described_person(TokenSpan words) const {
    const Word& word = words.back().word;
    if (wanted_.slot != Slot::in_reach || words_.without_articles(words_of(words)).size() != 1)
      return Noun::none;
    const auto is_for = [&](Gender gender) {
      const auto nouns = words_.language().list(std::string("people.").append(name_of(gender)));
      return std::ranges::any_of(nouns, [&](const std::string& noun) { return same(word_of(noun), word); });
    };
    std::vector<Noun> fitting = scope_;
    std::erase_if(fitting, [&](Noun noun) {
      if (!has_trait(noun, Trait::person)) return true;
      const Gender gender = gender_of(words_.language(), naming_of(world_, noun));
      return gender == Gender::unknown ? !is_for(Gender::masculine) && !is_for(Gender::feminine)
                                       : !is_for(gender);
    });
    return fitting.size() == 1 && !words_.is_noun_word(word) ? fitting.front() : Noun::none;
  }

  Resolved read_pronoun(const Token& token) const {
    const auto has_it = [&](const Words& pronouns) { return contains(pronouns, token.word); };
    if (std::ranges::none_of(words_.pronouns, has_it) && !has_it(words_.stand_ins)) return Complaint{};
    std::vector<Noun> nouns = at_.recall.group;
    if (nouns.empty() || !wanted_.is_first || !has_it(words_.pronouns.back())) {
      if (const Noun person = unnamed_person(token.word); person != Noun::none) return Found{{person}};
      nouns = at_.recall.mentioned;
      if (nouns.empty()) return Complaint{Message::no_referent, Noun::none, token.text};
      if (!wanted_.is_first) prefer(nouns, [&](Noun noun) { return noun != wanted_.other; });
      prefer(nouns, [&](Noun noun) { return pronoun_fits(token.word, noun); });
      if (wanted_.verb == Builtin::put && has_it(words_.stand_ins))
        prefer(nouns, [&](Noun noun) {
          return has_trait(noun, Trait::container) || has_trait(noun, Trait::surface);
        });
      nouns = {nouns.back()};
    }
    const Noun first = nouns.front();
    std::erase_if(nouns, [&](Noun noun) { return !is_among(scope_, noun); });
    if (nouns.empty()) return Complaint{Message::out_of_reach, first};
    return Found{nouns};
  }

  bool suits_verb(ItemId item) const {
    const bool in_hands = is_in_hands(location(item));
    if (!wanted_.is_first)
      return in_hands || (wanted_.verb != Builtin::lock && wanted_.verb != Builtin::unlock);
    switch (wanted_.verb.value_or(Builtin::examine)) {
      case Builtin::take: return !in_hands;
      case Builtin::drop:
      case Builtin::put:
      case Builtin::give: return in_hands;
      case Builtin::wear: return has_trait(item, Trait::wearable) && location(item) != Location::worn;
      case Builtin::remove: return location(item) == Location::worn;
      case Builtin::talk: return has_trait(item, Trait::person);
      default: return true;
    }
  }

  bool belongs_to_all(ItemId item) const {
    if (item == wanted_.other || has_trait(item, Trait::scenery) || !suits_verb(item)) return false;
    if (wanted_.verb == Builtin::remove) return true;
    if (wanted_.verb != Builtin::take) return location(item) != Location::worn;
    if (has_trait(item, Trait::fixed) || has_trait(item, Trait::person)) return false;
    const ItemId holder = holder_at(world_, location(item));
    if (wanted_.source != Noun::none || holder == Noun::none) return holder == wanted_.source;
    // What is in a portable thing comes along with it.
    const bool stays = has_trait(holder, Trait::fixed) || has_trait(holder, Trait::scenery);
    return stays && !has_trait(holder, Trait::person);
  }

  const Situation& at_;
  const World& world_;
  const Vocabulary& words_;
  const Wanted& wanted_;
  std::vector<Noun> scope_;
};

}  // namespace

TokenSpan exception_in(const Vocabulary& vocabulary, TokenSpan words) {
  while (!words.empty() && length_of_except(vocabulary, words) == 0) words = words.subspan(1);
  return words;
}

Resolved resolve_nouns(const Situation& situation, TokenSpan words, const Wanted& wanted) {
  Resolved result = NounReader(situation, wanted).read(words);
  const auto* found = std::get_if<Found>(&result);
  if (found != nullptr && found->nouns.size() > 1 && !wanted.is_first)
    return Complaint{Message::one_at_a_time};
  return result;
}

Fitting best_fitting(const Situation& situation, TokenSpan words, std::span<const Noun> candidates) {
  if (words.size() == 1 && (words[0].meant != Noun::none || words[0].text.starts_with('#'))) {
    const std::string name = fold_name(words[0].text);
    for (const Noun noun : candidates) {
      const bool is_meant = words[0].meant == Noun::none
                                ? fold_name(source_word(situation.world, noun)) == name
                                : words[0].meant == noun;
      if (is_meant) return {{noun}, Fit::verbatim};
    }
  }
  Fitting best;
  const Words typed = words_of(words);
  const bool has_comma = std::ranges::count(words, Token::Kind::comma, &Token::kind) != 0;
  for (const Noun noun : candidates) {
    // "lamp, oil" is not the lamp oil.
    if (has_comma && naming_of(situation.world, noun).shown.find(',') == std::string::npos) continue;
    const Fit fit = situation.vocabulary.fit(situation.vocabulary.name(noun), typed);
    if (fit > best.fit) best = {{}, fit};
    if (fit == best.fit && fit != Fit::none) best.nouns.push_back(noun);
  }
  return best;
}

Noun person_named(const Situation& situation, TokenSpan words) {
  const std::vector<Noun> nouns = best_fitting(situation, words, situation.in_reach).nouns;
  return nouns.size() == 1 && situation.world.items[nouns[0]].is(Trait::person) ? nouns[0] : Noun::none;
}

bool is_known(const Situation& situation, Noun noun) {
  return !is_item(situation.world, noun) || situation.recall.seen.contains(noun);
}

Complaint complaint_about(const Situation& situation, TokenSpan words) {
  const Vocabulary& vocabulary = situation.vocabulary;
  bool names_things = !words.empty();
  for (const Token& token : words) {
    if (token.kind != Token::Kind::word || vocabulary.is_noun_word(token.word)) continue;
    if (!vocabulary.is_command_word(token.word)) return {Message::unknown_word, Noun::none, token.text};
    // After an article, "lock" is no verb.
    const bool has_article = words.size() > 1 && contains(vocabulary.articles, words.front().word);
    const bool is_verb = vocabulary.begins_command(token.word) && !vocabulary.direction({&token, 1});
    names_things = names_things && (contains(vocabulary.articles, token.word) ? &token != &words.back()
                                                                              : has_article && is_verb);
  }
  if (!names_things) return {};
  std::vector<ItemId> far = items_in_sight(situation.world, situation.state);
  std::erase_if(far, [&](ItemId item) { return is_among(situation.in_reach, item); });
  if (const Fitting seen = best_fitting(situation, words, far); !seen.nouns.empty())
    return {Message::out_of_reach, seen.nouns.front()};
  return {is_dark(situation.world, situation.state) ? Message::not_here_dark : Message::not_here};
}

std::string source_word(const World& world, Noun noun) {
  return (is_item(world, noun) ? "#" : "##") + naming_of(world, noun).name;
}

}  // namespace faden
