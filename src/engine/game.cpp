#include "engine/game.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/scope.hpp"
#include "world/dialect.hpp"

namespace faden {
namespace {

class DiceRoller final : public Director {
 public:
  DiceRoller(Dice& dice, std::optional<int> forced_face) : dice_(dice), forced_face_(forced_face) {}

  int roll(int count, int sides) override {
    int sum = 0;
    for (int die = 0; die < count; ++die) sum += std::clamp(next_face(sides), 1, sides);
    return sum;
  }

 private:
  int next_face(int sides) {
    if (dice_.fixed.empty()) return forced_face_ ? *forced_face_ : dice_.random.between(1, sides);
    const int face = dice_.fixed.back();
    dice_.fixed.pop_back();
    return face;
  }

  Dice& dice_;
  std::optional<int> forced_face_;
};

std::optional<Dialect::Echo> echo_of(const World& world, const Action& action, std::string_view typed) {
  if (world.dialect) return world.dialect->echo_of(typed);
  if (action.kind != Action::Kind::choice) return std::nullopt;
  const auto asks = world.choices[ChoiceId{action.index}].asks;
  return asks ? std::optional(Dialect::Echo{*asks, std::string(typed)}) : std::nullopt;
}

}  // namespace

Game::Game(const World& world, std::uint64_t seed, std::optional<int> forced_face)
    : world_(&world), forced_face_(forced_face), state_(blank_state(world)) {
  state_.dice.random = Random{seed};
}

Events Game::start(std::span<const int> faces) {
  State blank = blank_state(*world_);
  blank.dice.random = state_.dice.random;
  if (const auto chance = world_->prose_chance)
    blank.values[*chance] = Random{~blank.dice.random.state}.between(1, world_->variables[*chance].high);
  remember(true);
  state_ = std::move(blank);
  fix_dice(faces);
  return play(world_->opening, {});
}

Events Game::step(const Action& action, std::string_view typed) {
  const auto echo = echo_of(*world_, action, typed);
  remember(echo.has_value());
  if (echo)
    state_.texts[echo->variable] = first_characters(printable(trim(echo->text)), max_typed_characters);
  if (action.kind == Action::Kind::verb) {
    if (const auto& run = world_->verbs[VerbId{action.index}].numbers) {
      changes_.push_back({run->typed, state_.values[run->typed]});
      state_.values[run->typed] = static_cast<Value>(
          std::clamp<Number>(parse_integer(typed).value_or(run->low), run->low, run->high));
    }
  }
  return play(program_of(*world_, action), {action.noun1, action.noun2});
}

void Game::fix_dice(std::span<const int> faces) { state_.dice.fixed.assign(faces.rbegin(), faces.rend()); }

void Game::restore(State state) {
  remember(true);
  state_ = std::move(state);
  explore();
}

bool Game::undo() {
  if (history_.empty()) return false;
  const Entry& entry = history_.back();
  revert(state_, changes_, entry.changes);
  for (; explored_.size() > entry.explored; explored_.pop_back())
    state_.explored[number(explored_.back())] = false;
  state_.dice = entry.dice;
  if (entry.whole) state_ = *entry.whole;
  history_.pop_back();
  return true;
}

void Game::remember(bool whole) {
  if (!std::exchange(begun_, true)) return;
  history_.push_back(
      {changes_.size(), explored_.size(), state_.dice, whole ? std::make_shared<State>(state_) : nullptr});
}

Events Game::play(StmtId program, Nouns nouns) {
  constexpr std::size_t usual_events = 16;
  Events events;
  events.reserve(usual_events);
  DiceRoller roller(state_.dice, forced_face_);
  const std::size_t before = changes_.size();
  if (!run(*world_, state_, program, nouns, roller, changes_, &events)) {
    revert(state_, changes_, before);
    return {event::Reported{Message::loop}};
  }
  explore();
  return events;
}

void Game::explore() {
  for (const Location tile : tiles_in_view(*world_, state_)) {
    if (!state_.explored[number(tile)]) explored_.push_back(tile);
    state_.explored[number(tile)] = true;
  }
}

State first_values(const World& world, Dice dice, std::optional<int> forced_face) {
  State state = blank_state(world);
  DiceRoller roller(dice, forced_face);
  Changes changes;
  run(world, state, world.setup, {}, roller, changes, nullptr);
  state.dice = std::move(dice);
  return state;
}

}  // namespace faden
