#include "words/parser.hpp"

#include <algorithm>
#include <utility>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "engine/scope.hpp"
#include "words/agenda.hpp"
#include "words/choosing.hpp"
#include "words/common.hpp"
#include "words/nouns.hpp"
#include "words/replies.hpp"
#include "words/sentence.hpp"
#include "words/writer.hpp"
#include "world/dialect.hpp"

namespace faden {
namespace {

// Whether the words have a use that a choice's label must not take from them.
bool is_command(const Meaning& meaning) {
  return !std::holds_alternative<Complaint>(meaning) && !std::holds_alternative<Answer>(meaning);
}

bool takes_name(Meta meta) { return meta == Meta::save || meta == Meta::load || meta == Meta::transcript; }

}  // namespace

class Parser::Reader {
 public:
  explicit Reader(const World& world) : world_(&world) {}

  void begin(std::string_view line) {
    rest_ = trim(line);
    is_fresh_ = true;
    agenda_ = {};
  }

  std::optional<Command> next(const State& state) {
    if (const auto action = agenda_.next(*world_, state)) return *action;
    if (agenda_.was_upset()) rest_.clear();
    free_text_ = {};
    const bool is_first = std::exchange(is_fresh_, false);
    if (rest_.empty() && !is_first) return std::nullopt;
    note_place(state);
    // A gamebook's choices come this way, with no vocabulary and no allocation.
    if (const auto choice = numbered_choice(*world_, state, rest_)) return chosen(*choice, {});
    if (count_characters(rest_) > max_line_characters) return refuse(Message::line_too_long);
    return world_->dialect && takes_verbs(*world_, state) ? read_in_dialect(state) : read(state);
  }

  void hear(const Events& events) {
    constexpr std::ptrdiff_t remembered = 12;
    std::vector<TextId>& prose = recall_.prose;
    add_prose(events, prose);
    prose.erase(prose.begin(), prose.end() - std::min(remembered, std::ssize(prose)));
  }

  const FreeText& free_text() const { return free_text_; }

  void forget() {
    auto vocabulary = std::move(vocabulary_);
    *this = Reader(*world_);
    vocabulary_ = std::move(vocabulary);
  }

 private:
  // What the story does not know may still be one of the commands that take no turn.
  Command read_in_dialect(const State& state) {
    if (rest_.empty()) return refuse(Message::empty_line);
    for (const VerbId verb : world_->dialect->verbs_for(rest_)) {
      if (is_offered(*world_, state, Action::of(verb))) return stop(Action::of(verb));
    }
    const Tokens tokens = tokenize(rest_);
    const auto is_meta = [&](const Pattern& pattern) {
      return pattern.intent == Intent::meta && !matches_of(pattern, tokens, {}).empty();
    };
    if (!std::ranges::any_of(english().patterns, is_meta)) return stop(Refusal{world_->dialect->refusal()});
    return stop(read(state));
  }

  Command read(const State& state) {
    if (!vocabulary_) vocabulary_ = std::make_shared<const Vocabulary>(*world_);
    Situation situation{*world_, state, *vocabulary_, recall_, {}};
    if (takes_verbs(*world_, state)) collect_in_reach(*world_, state, situation.in_reach);
    recall_.seen.insert(situation.in_reach.begin(), situation.in_reach.end());
    const std::string line = std::move(rest_);
    Sentence sentence = first_sentence(situation, line);
    rest_ = sentence.rest;

    if (const auto asked = std::exchange(asked_, std::nullopt)) {
      if (auto command = with_answer(situation, *asked, sentence.tokens))
        return act(situation, *std::move(command), {});
    }
    if (const auto action = offered_as(state, line)) return chosen(*action, {});
    if (const auto action = offered_as(state, sentence.text)) return chosen(*action, sentence.rest);
    if (!sentence.tokens.empty()) return act(situation, std::move(sentence.tokens), line);
    const auto other = line.empty() ? std::nullopt : other_answer(*world_, state);
    return other ? chosen(*other, {}) : refuse(line.empty() ? Message::empty_line : Message::not_understood);
  }

  std::optional<Action> offered_as(const State& state, std::string_view text) const {
    auto action = numbered_choice(*world_, state, text);
    if (!action) action = named_page(*world_, state, text);
    return action ? action : typed_answer(*world_, state, *vocabulary_, text);
  }

  // `line` is what the command was typed in, if it was typed just so.
  Command act(const Situation& situation, Tokens command, std::string_view line) {
    const bool is_literal = (world_->implicit_open || world_->implicit_take) && command.size() > 1 &&
                            same(command.front().word, word_of(vocabulary_->language().entry("words.just")));
    Reading reading = read_command(situation, TokenSpan(command).subspan(is_literal ? 1 : 0));
    const auto misread = std::exchange(misread_, std::nullopt);
    // The words for the commands after `quit` are too likely a guess at a riddle.
    const auto* free = std::get_if<MetaCommand>(&reading.meaning);
    const bool is_free = free != nullptr && free->meta <= Meta::quit;
    if (const auto other = other_answer(*world_, situation.state); other && !is_free) {
      if (!std::holds_alternative<Plan>(reading.meaning)) return chosen(*other, {});
    }
    if (!is_command(reading.meaning)) {
      if (const auto choice = worded_choice(*world_, situation.state, *vocabulary_, line))
        return chosen(*choice, {});
    }
    const Overloaded carry_out{
        [&](const Complaint& complaint) -> Command {
          if (is_mere_scenery(situation, command, complaint)) return stop(answered({Message::mere_scenery}));
          const auto unknown = std::ranges::find(command, complaint.word, &Token::text);
          const auto slip = unknown == command.end() ? command.end() - 1 : unknown;
          misread_ = {{command.begin(), slip}, {slip + 1, command.end()}};
          return stop(refusal_for(situation, complaint));
        },
        [&](const Correction& correction) -> Command {
          if (!misread || correction.words.empty()) return refuse(Message::nothing_to_correct);
          Tokens mended = misread->before;
          for (const Tokens* part : {&correction.words, &misread->after})
            mended.insert(mended.end(), part->begin(), part->end());
          return act(situation, std::move(mended), {});
        },
        [&](const Answer& answer) -> Command {
          last_ = std::move(command);
          mention(answer.other);
          mention(answer.item);
          return answered(answer);
        },
        [&](const Asking& asking) -> Command {
          asked_ = asking;
          return stop(question_for(situation, asking));
        },
        [&](const Plan& plan) -> Command {
          last_ = std::move(command);
          remember_nouns(plan);
          agenda_ = Agenda(*world_, situation.state, plan, is_literal);
          free_text_ = plan.free_text;
          return *agenda_.next(*world_, situation.state);
        },
        [&](MetaCommand meta) -> Command {
          if (!takes_name(meta.meta)) {
            last_ = std::move(command);
          } else if (!line.empty()) {
            meta.argument =
                argument_in(*vocabulary_, line, reading.argument_from.value_or(command.back().end));
            if (!meta.argument.empty()) rest_.clear();
          }
          return meta;
        },
        [&](Again) -> Command { return repeat(situation); },
    };
    return std::visit(carry_out, reading.meaning);
  }

  Command repeat(const Situation& situation) {
    if (const auto* tokens = std::get_if<Tokens>(&last_)) return act(situation, *tokens, {});
    const auto* action = std::get_if<Action>(&last_);
    if (action != nullptr && is_offered(*world_, situation.state, *action)) return *action;
    return refuse(Message::nothing_to_repeat);
  }

  Command chosen(const Action& action, std::string_view rest) {
    // The line after a choice that asks for text is that text, so no command may come between.
    const bool asks = action.kind == Action::Kind::choice && world_->choices[ChoiceId{action.index}].asks;
    rest_ = asks ? std::string_view{} : rest;
    last_ = action;
    asked_.reset();
    return action;
  }

  Command stop(Command reply) {
    rest_.clear();
    return reply;
  }

  Command refuse(Message message) {
    return stop(Refusal{Writer(*world_).text(message, {{"limit", max_line_characters}})});
  }

  Command answered(const Answer& answer) const {
    return MetaCommand{
        Meta::answer, Writer(*world_).text(answer.message, {{"item", answer.item}, {"other", answer.other}})};
  }

  void mention(Noun noun) {
    if (!is_item(*world_, noun)) return;
    std::erase(recall_.mentioned, noun);
    recall_.mentioned.push_back(noun);
  }

  void remember_nouns(const Plan& plan) {
    mention(plan.sought);
    if (plan.kind == Plan::Kind::route) return;
    std::vector<Noun> group;
    for (const Step& step : plan.steps) {
      mention(step.action.noun2);
      mention(step.action.noun1);
      if (is_item(*world_, step.action.noun1) && std::ranges::count(group, step.action.noun1) == 0)
        group.push_back(step.action.noun1);
    }
    if (!group.empty()) recall_.group = group.size() > 1 ? group : std::vector<Noun>{};
  }

  void note_place(const State& state) {
    const auto place = place_at(*world_, here_of(*world_, state));
    if (place != place_) recall_.came_from = std::exchange(place_, place);
  }

  const World* world_;
  std::shared_ptr<const Vocabulary> vocabulary_;  // made when the first word is typed
  std::string rest_;
  bool is_fresh_ = false;
  Agenda agenda_;
  FreeText free_text_;
  std::optional<Asking> asked_;
  std::optional<Asking> misread_;  // around the word that `oops` replaces
  std::variant<std::monostate, Action, Tokens> last_;
  Recall recall_;
  std::optional<PlaceId> place_;
};

Parser::Parser(const World& world) : reader_(std::make_unique<Reader>(world)) {}
Parser::Parser(const Parser& other) : reader_(std::make_unique<Reader>(*other.reader_)) {}
Parser::~Parser() = default;

Parser& Parser::operator=(const Parser& other) {
  if (this != &other) *reader_ = *other.reader_;
  return *this;
}

void Parser::begin(std::string_view line) { reader_->begin(line); }
std::optional<Command> Parser::next(const State& state) { return reader_->next(state); }
const FreeText& Parser::free_text() const { return reader_->free_text(); }
void Parser::hear(const Events& events) { reader_->hear(events); }
void Parser::forget() { reader_->forget(); }

}  // namespace faden
