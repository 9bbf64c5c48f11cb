#include "words/reading.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "words/commanding.hpp"
#include "words/common.hpp"
#include "words/implicit.hpp"
#include "words/nouns.hpp"
#include "words/rewording.hpp"
#include "words/route.hpp"

namespace faden {
namespace {

// How far a reading got. Of two that got equally far, the one with more of its pattern's words is better.
enum class Progress : std::uint8_t {
  nowhere,
  unknown_word,
  refused,
  lacks_noun,
  ambiguous,
  other_text,  // from here on, there is something to do
  bent,
  exact,
};

struct Attempt {
  Reading reading{};
  Progress progress = Progress::nowhere;
  int literals = 0;
};

Progress progress_of(const Meaning& meaning) {
  if (const auto* asking = std::get_if<Asking>(&meaning))
    return asking->options.empty() ? Progress::lacks_noun : Progress::ambiguous;
  const auto* complaint = std::get_if<Complaint>(&meaning);
  if (complaint == nullptr) return Progress::exact;
  if (complaint->message == Message::not_understood) return Progress::nowhere;
  return complaint->message == Message::unknown_word ? Progress::unknown_word : Progress::refused;
}

// Gives one way in which the words fall into one pattern its meaning.
class Interpreter {
 public:
  Interpreter(const Situation& situation, TokenSpan line, const Pattern& pattern, const Match& match)
      : at_(situation), world_(situation.world), line_(line), pattern_(pattern), match_(match) {}

  Attempt attempt() {
    Reading reading{meaning()};
    if (const TokenSpan name = match_[Gap::name]; !name.empty())
      reading.argument_from = (name.data() - 1)->end;
    const Progress progress = std::min(progress_of(reading.meaning), limit_);
    return {std::move(reading), progress, match_.literals};
  }

 private:
  Meaning meaning() {
    if (pattern_.intent == Intent::meta) return match_.missing ? Meaning{} : MetaCommand{pattern_.meta};
    if (pattern_.intent == Intent::again) return Again{};
    if (!takes_commands(world_, at_.state))
      return pattern_.intent == Intent::back ? leave_page(at_) : Meaning{};
    if (pattern_.intent == Intent::oops)
      return Correction{{match_[Gap::name].begin(), match_[Gap::name].end()}};
    if (pattern_.intent == Intent::go_in) return match_.missing ? Meaning{} : go_in(at_, match_[Gap::place]);
    if (pattern_.intent == Intent::go_out)
      return match_.missing ? Meaning{} : go_out(at_, match_[Gap::place]);
    if (pattern_.intent == Intent::back) return route_back(at_);
    if (pattern_.intent == Intent::route) return match_.missing ? ask_for_gap() : route();
    if (pattern_.find(Gap::direction) != nullptr) return match_.missing ? ask_for_gap() : go();
    return verb_meaning();
  }

  Meaning verb_meaning() {
    // Any words fit a name, so "look up chimney" is no reason to ask "in what?".
    if (match_.missing && pattern_.find(Gap::name) != nullptr) return {};
    if (pattern_.common != nullptr) {
      verb_ = find_verb(world_, pattern_.common->name);
      if (verb_ && !at_.vocabulary.lends_to(pattern_, *verb_)) verb_.reset();
    } else {
      verb_ = pattern_.verb ? pattern_.verb : find_verb(world_, *pattern_.builtin);
      if (!verb_) return {};
    }
    if (splits_a_name()) return {};
    Meaning result = act();
    return pattern_.is_hook && std::holds_alternative<Answer>(result) ? Meaning{} : result;
  }

  Meaning route() {
    limit_ = Progress::bent;  // "go to the north" is a direction, even beside a North Tower
    return at_.vocabulary.direction(match_[Gap::place]) ? Meaning{} : read_route(at_, match_[Gap::place]);
  }

  Meaning go() const {
    const auto direction = at_.vocabulary.direction(match_[Gap::direction]);
    const auto verb = direction ? find_verb(world_, Builtin::go, direction) : std::nullopt;
    return verb ? plan({Action::of(*verb)}) : Meaning{};
  }

  // Where two nouns stand side by side, "give red key" must not give the key to something red.
  bool splits_a_name() const {
    const TokenSpan both = adjacent_nouns();
    return !both.empty() && best_fitting(at_, both, at_.in_reach).fit != Fit::none;
  }

  TokenSpan adjacent_nouns() const {
    TokenSpan left = match_[Gap::first];
    TokenSpan right = match_[Gap::second];
    if (left.empty() || right.empty()) return {};
    if (right.data() < left.data()) std::swap(left, right);
    return left.data() + left.size() == right.data() ? TokenSpan{left.data(), left.size() + right.size()}
                                                     : TokenSpan{};
  }

  // Side by side, nouns are told apart by their cases: "otwórz kluczem drzwi" does not open the key.
  bool has_nouns_swapped(Noun first, Noun second) const {
    if (adjacent_nouns().empty() || !is_item(world_, first) || !is_item(world_, second)) return false;
    const auto endings = at_.vocabulary.language().list("cases." + pattern_.find(Gap::second)->shown);
    const auto has_case = [&](Gap gap, Noun noun) {
      const Token& last = match_[gap].back();
      return !contains(at_.vocabulary.name(noun).wholes.front(), last.word) &&
             std::ranges::any_of(
                 endings, [&](const std::string& end) { return lower_case(last.text).ends_with(end); });
    };
    return has_case(Gap::first, first) && !has_case(Gap::second, second);
  }

  // Of the verbs that stand for this one's numbers, takes the one that was typed.
  std::optional<Complaint> read_number() {
    const TokenSpan words = match_[Gap::number];
    const auto typed = words.size() == 1 ? at_.vocabulary.count(words.front()) : std::nullopt;
    std::optional<Complaint> range;
    for (const VerbId id : world_.verbs.ids()) {
      const auto& run = world_.verbs[id].numbers;
      if (!run || run->declared != verb_) continue;
      if (typed && *typed >= run->low && *typed <= run->high) {
        verb_ = id;
        free_text_.number = std::to_string(*typed);
        return std::nullopt;
      }
      range = {.message = Message::number_range, .low = range ? range->low : run->low, .high = run->high};
    }
    // Words that are no number may be another phrase's noun, whose fault says more.
    if (!typed) limit_ = Progress::unknown_word;
    return range;
  }

  // Only the first noun can be several, so an exception is from that, wherever it stands.
  TokenSpan exception_after(Gap gap) const {
    const TokenSpan words = match_[gap];
    if (gap == Gap::first || words.empty() || match_[Gap::first].empty() ||
        pattern_.find(gap)->slot == Slot::anything)
      return {};
    const TokenSpan exception = exception_in(at_.vocabulary, words);
    const bool is_in_name = !exception.empty() && best_fitting(at_, words, at_.in_reach).fit != Fit::none;
    return is_in_name || exception.size() == words.size() ? TokenSpan{} : exception;
  }

  Meaning act() {
    std::vector<Noun> source{Noun::none};
    std::vector<Noun> seconds{Noun::none};
    std::vector<Noun> firsts{Noun::none};
    // The second noun is read first, so that "all" can leave it out, but the first one's fault is told first.
    const auto source_fault = read(Gap::source, {.is_first = false}, source);
    const auto second_fault = read(Gap::second, {.is_first = false}, seconds);
    const TokenSpan exception = exception_after(match_[Gap::source].empty() ? Gap::second : Gap::source);
    if (auto fault =
            read(Gap::first, {.other = seconds[0], .source = source[0], .exception = exception}, firsts))
      return *fault;
    if (source_fault) return *source_fault;
    if (second_fault || (firsts == seconds && firsts[0] != Noun::none)) {
      if (auto fault = read(Gap::second, {.is_first = false, .other = firsts[0]}, seconds)) return *fault;
    }
    if (match_.missing) {
      const Noun listener = sole_listener();
      if (listener == Noun::none) return ask_for_gap();
      (missing_part().gap == Gap::first ? firsts : seconds) = {listener};
    }
    if (firsts == seconds && firsts[0] != Noun::none) return Complaint{Message::same_nouns};
    if (has_nouns_swapped(firsts[0], seconds[0])) return {};
    const auto is_person = [&](Noun noun) {
      return is_item(world_, noun) && world_.items[noun].is(Trait::person);
    };
    if (!adjacent_nouns().empty() && is_person(firsts[0]) && !is_person(seconds[0]))
      limit_ = std::min(limit_, Progress::other_text);
    if (!match_[Gap::number].empty()) {
      if (const auto fault = read_number()) return *fault;
    }
    if (pattern_.common != nullptr) return common(firsts, seconds[0]);
    if (pattern_.intent == Intent::open_with || pattern_.intent == Intent::close_with)
      return firsts.size() == 1 ? with_key(*verb_, firsts[0], seconds[0]) : Complaint{Message::one_at_a_time};
    return plan_each(*verb_, firsts, seconds[0]);
  }

  Meaning plan_each(VerbId verb, const std::vector<Noun>& firsts, Noun second) const {
    std::vector<Action> actions;
    actions.reserve(firsts.size());
    for (const Noun first : firsts) actions.push_back(completed(verb, first, second));
    return plan(actions);
  }

  Meaning common(const std::vector<Noun>& firsts, Noun second) const {
    for (const auto verb : {verb_, find_verb(world_, pattern_.common->instead)}) {
      Meaning moves = verb && (verb == verb_ || !has_phrase(world_, *verb)) ? plan_each(*verb, firsts, second)
                                                                            : Meaning{};
      if (std::holds_alternative<Plan>(moves)) return moves;
    }
    if (pattern_.common->name == "sit" && firsts[0] == Noun::none) {
      if (const Noun seat = sole_with(Trait::seat); seat != Noun::none) return common({seat}, second);
    }
    return default_answer(at_, *pattern_.common, firsts[0], second);
  }

  // Leaves `nouns` alone where the gap is absent or empty.
  std::optional<Meaning> read(Gap gap, Wanted wanted, std::vector<Noun>& nouns) {
    if (match_[gap].empty()) return std::nullopt;
    wanted.slot = pattern_.find(gap)->slot;
    wanted.verb = pattern_.builtin;
    if (verb_ && gap != Gap::source && pattern_.builtin.value_or(Builtin::use) == Builtin::use)
      wanted.ruled = world_.verbs[*verb_].ruled[number(gap)];
    const Overloaded use{
        [](const Complaint& complaint) -> std::optional<Meaning> { return complaint; },
        [&](const Ambiguous& several) -> std::optional<Meaning> {
          const auto at = static_cast<std::size_t>(several.words.data() - line_.data());
          Asking asking = around(at, several.words.size());
          TokenSpan doubtful = several.words;
          if (doubtful.size() > 1 && contains(at_.vocabulary.articles, doubtful.front().word))
            doubtful = doubtful.subspan(1);
          asking.doubtful = {doubtful.begin(), doubtful.end()};
          asking.options = several.options;
          return asking;
        },
        [&](const Found& found) -> std::optional<Meaning> {
          nouns = found.nouns;
          if (found.is_bent) limit_ = std::min(limit_, Progress::bent);
          if (nouns[0] == Noun::none) {
            limit_ = Progress::other_text;
            free_text_.nouns[number(gap)] = text_of(match_[gap]);
          }
          return std::nullopt;
        },
    };
    const TokenSpan words = match_[gap].first(match_[gap].size() - exception_after(gap).size());
    return std::visit(use, resolve_nouns(at_, words, wanted));
  }

  Action completed(VerbId id, Noun first, Noun second) const {
    const Verb& verb = world_.verbs[id];
    // "light lamp with match" is "light lamp", unless the story gives the verb a second noun.
    const auto has_second = [](Shape shape) { return shape.second != Slot::empty; };
    return with_own_key(
        world_, at_.state,
        Action::of(id, first, std::ranges::any_of(verb.shapes, has_second) ? second : Noun::none));
  }

  Meaning with_key(VerbId turn_key, ItemId item, ItemId key) const {
    const bool opens = pattern_.intent == Intent::open_with;
    const auto swing = find_verb(world_, opens ? Builtin::open : Builtin::close);
    if (!swing) return {};
    const Action turning = Action::of(turn_key, item, key);
    const Action swinging = Action::of(*swing, item);
    if (!opens)
      return item_is(world_, at_.state, item, Field::open) ? plan({swinging, turning}) : plan({turning});
    if (!item_is(world_, at_.state, item, Field::locked)) return plan({swinging});
    return plan({turning, swinging}, Plan::Kind::unlock_and_open);
  }

  Meaning plan(const std::vector<Action>& actions, Plan::Kind kind = Plan::Kind::each) const {
    Plan result{.kind = kind, .free_text = free_text_};
    for (const Action& action : actions) {
      if (is_offered(world_, at_.state, action)) result.steps.push_back({action, here_of(world_, at_.state)});
    }
    if (result.steps.empty()) return Complaint{Message::cannot_do};
    return result;
  }

  const PatternPart& missing_part() const { return pattern_.parts[match_.missing->part]; }

  // In a verb such as "ask _ about *", the noun in reach is somebody.
  bool lacks_listener() const {
    return missing_part().gap != Gap::number && missing_part().slot == Slot::in_reach &&
           std::ranges::count(pattern_.parts, Slot::anything, &PatternPart::slot) != 0;
  }

  // Whom "ask about storm" asks.
  Noun sole_listener() const {
    if (!lacks_listener() || match_.missing->at == line_.size()) return Noun::none;
    return sole_with(Trait::person);
  }

  Noun sole_with(Trait trait) const {
    std::vector<ItemId> items = at_.in_reach;
    std::erase_if(items, [&](ItemId item) { return !world_.items[item].is(trait); });
    return items.size() == 1 ? items.front() : Noun::none;
  }

  Asking around(std::size_t at, std::size_t length) const {
    const TokenSpan before = line_.first(at);
    const TokenSpan after = line_.subspan(at + length);
    return {{before.begin(), before.end()}, {after.begin(), after.end()}};
  }

  // Supplies the pattern's words that were not typed, as far as the gap, and after it if no other follows.
  Meaning ask_for_gap() const {
    const Match::Missing missing = *match_.missing;
    Asking asking = around(missing.at, 0);
    for (std::size_t index = missing.first_untyped; index < pattern_.parts.size(); ++index) {
      const PatternPart& part = pattern_.parts[index];
      if (part.gap && index > missing.part) {
        asking.after.clear();
        break;
      }
      if (!part.gap && !part.optional)
        (index < missing.part ? asking.before : asking.after).push_back(token_of(part.shown));
    }
    asking.asks_for = lacks_listener() ? "who" : missing_part().shown;
    if (missing_part().gap == Gap::direction || missing_part().gap == Gap::place) asking.asks_for = "where";
    return asking;
  }

  const Situation& at_;
  const World& world_;
  TokenSpan line_;
  const Pattern& pattern_;
  const Match& match_;
  Progress limit_ = Progress::exact;
  std::optional<VerbId> verb_;
  FreeText free_text_;
};

// For a line that fits no pattern at all.
Complaint general_complaint(const Situation& situation, TokenSpan command) {
  if (const Fitting named = best_fitting(situation, command, situation.in_reach); named.nouns.size() == 1)
    return {Message::verb_missing, named.nouns.front()};
  const Complaint complaint = complaint_about(situation, command);
  return complaint.message == Message::unknown_word ? complaint : Complaint{};
}

Attempt best_attempt(const Situation& situation, TokenSpan command) {
  Attempt best;
  for (const std::span<const Pattern> group : situation.vocabulary.patterns()) {
    for (const Pattern& pattern : group) {
      // Where the story has a "load _" of its own, "load gun" asks for no file just because the gun is away.
      if (pattern.find(Gap::name) != nullptr && best.progress == Progress::refused) continue;
      for (const Match& match : matches_of(pattern, command, situation.vocabulary.articles)) {
        Attempt attempt = Interpreter(situation, command, pattern, match).attempt();
        if (std::pair(attempt.progress, attempt.literals) > std::pair(best.progress, best.literals))
          best = std::move(attempt);
      }
    }
    if (best.progress >= Progress::ambiguous) break;
  }
  return best;
}

bool is_answer(const Attempt& attempt) { return std::holds_alternative<Answer>(attempt.reading.meaning); }

// A default answer must not hide a move that the story has for the same words.
bool is_settled(const Attempt& attempt) {
  return attempt.progress >= Progress::ambiguous && !is_answer(attempt);
}

bool is_clearer(const Attempt& reworded, const Attempt& best) {
  if (is_answer(best)) return std::holds_alternative<Plan>(reworded.reading.meaning);
  if (std::holds_alternative<MetaCommand>(reworded.reading.meaning)) return false;
  return reworded.progress > best.progress &&
         (reworded.progress == Progress::refused || reworded.progress >= Progress::ambiguous);
}

}  // namespace

Reading read_command(const Situation& situation, TokenSpan command) {
  // The ways to part a command into lists of nouns grow with the fourth power of its length.
  constexpr std::size_t longest_command = 60;
  if (command.size() > longest_command) return {Complaint{}};
  Attempt best = best_attempt(situation, command);
  // Where nouns come in any order, what seems free text may be a topic and then a person.
  const bool may_hide_nouns =
      best.progress == Progress::other_text && situation.vocabulary.language().entry("order.free") == "yes";
  if ((!is_settled(best) || may_hide_nouns) && takes_commands(situation.world, situation.state)) {
    for (const Tokens& other : rewordings(situation, command)) {
      if (Attempt attempt = best_attempt(situation, other); is_clearer(attempt, best))
        best = std::move(attempt);
      if (is_settled(best) && best.progress == Progress::exact) break;
    }
    if (best.progress < Progress::ambiguous) {
      if (const auto answer = last_resort(situation, command)) return {*answer};
    }
  }
  if (best.progress == Progress::nowhere) return {general_complaint(situation, command)};
  return std::move(best.reading);
}

}  // namespace faden
