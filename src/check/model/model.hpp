#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "check/evidence.hpp"
#include "check/model/term.hpp"

// The story as guarded transitions over finite variables. Every search but the exhaustive one reads this.
namespace faden::check {

// Where a move has got to. A move is cut into several transitions, so that an `every turn` block, or a
// passage that sends the player on, is one relation and not a part of every move that runs it.
enum class Control : int { prompt, opening };

struct Phase {
  bool is_after_move = false;  // the player's own action is over
  int block = -1;              // the index of the `every turn` block that is running
};

struct Update {
  VarId variable;
  TermId value;
  auto operator<=>(const Update&) const = default;
};

// Two ways for all dice to fall, as bits: each shows its least, or each its most.
using Luck = std::bitset<2>;

// Dice count as any outcome, so several transitions may be enabled for one action.
struct Transition {
  Control from{};
  Control to{};
  std::optional<Action> action;  // only from the prompt
  Conjunction guard;             // with the test of `Model::control`
  std::vector<Update> updates;   // simultaneous, by variable, with that of `Model::control`
  Luck luck{};                   // with which it may be the one that is made
  std::vector<VarId> reads{};

  bool is_command() const { return action && action->kind == Action::Kind::verb; }
  const Update* update_of(VarId variable) const;  // or null
  bool writes(VarId variable) const { return update_of(variable) != nullptr; }
};

// One way in which a site runs.
struct Trigger {
  Conjunction guard;
  std::optional<Action> action;
};

// A number that an `every turn` block counts while the player does nothing.
struct Clock {
  VarId variable;
  int direction = 0;            // 1 if it counts up, -1 if down
  std::vector<VarId> lights{};  // the `lit` fields that its block puts out
  bool goes_round = false;      // its block sets it back
  bool is_deadline = false;     // its block can end the story, and never sets it back
};

// An `every turn` block that changes something.
struct Block {
  SourcePos pos;
  Control entry{};
  Control exit{};
  std::vector<Clock> clocks{};
};

struct Model {
  explicit Model(const World& story) : world(&story), terms(story) {}

  const World* world;
  Terms terms;
  // The World's variables, then `control` and `held`. One that cannot steer play has a single value.
  Table<VarId, Bounds> bounds;
  VarId control{};
  VarId held{};  // the number of items in the player's hands

  std::vector<Transition> transitions;
  std::map<Action, Conjunction> offers;  // of the choices
  std::set<VarId> left_out;              // they may have any value at any time
  std::vector<Block> blocks;
  Table<Control, Phase> phases;
  std::optional<Control> after_waiting;  // where an idle move goes on, if one is on offer wherever verbs are
  Table<SiteId, std::vector<Trigger>> triggers;
  Table<ItemId, bool> can_be_held;
  Table<ItemId, bool> is_holder;                       // another item may be in or on it
  Table<ItemId, std::set<Location>> tested_locations;  // those in which a rule looks for the item
  std::set<std::pair<ItemId, ItemId>> meetings;        // a rule asks whether the two are in one place

  std::map<VarId, std::set<Number>>
      jump_targets;  // all values of a variable that only ever gets named places

  Table<ItemId, std::vector<bool>> locations;  // by location: whether the item starts or is ever moved there
  std::vector<bool> positions;                 // by location: whether the player may be there

  // Conditions on states.
  Conjunction takes_verbs;
  TermId at_prompt{};
  Table<ItemId, TermId> may_be_seen;    // seen or had
  std::vector<TermId> claim_witnesses;  // the claim is broken, or a `possible` is met
  TermId dead_ends_allowed{};

  bool looks_small() const;
  bool looks_huge() const;
  bool is_after_move(Control at) const { return phases[at].is_after_move; }
  bool is_variable(VarId id) const { return bounds[id].low < bounds[id].high; }
  // Whether it only says where the player is, how far the move has got, or how much is held.
  bool is_bookkeeping(VarId id) const;
  bool has_lock(ItemId item) const { return is_variable(world->items[item].field(Field::locked)); }
  bool gives_light(ItemId item) const { return bounds[world->items[item].field(Field::lit)].high != 0; }
  bool is_verb(const Transition& transition, Builtin builtin) const;
  // Whether it goes on as waiting does, so that only its updates can make it matter.
  bool ends_like_waiting(const Transition& transition) const;
  // The place that it leads to, if that is of this kind.
  std::optional<PlaceId> leads_to(const Transition& transition, PlaceKind kind) const;
  bool only_puts_down(const Transition& transition) const;
  // The value that the clock is set back to.
  Number first_count(const Clock& clock) const {
    return clock.direction > 0 ? bounds[clock.variable].low : bounds[clock.variable].high;
  }
  Number last_count(const Clock& clock) const {
    return clock.direction > 0 ? bounds[clock.variable].high : bounds[clock.variable].low;
  }
  bool is_here(TermId location) const;
  ItemId item_of(VarId field) const;  // or none
  // The item whose location this is, or none.
  ItemId item_located_by(VarId id) const;
};

// Whether this value alone keeps the transition from being made.
bool excludes(const Model& model, const Transition& transition, VarId variable, Number value);

// The variables that can steer play, excuse a dead end, or bear on a `watched` condition. The others are read
// only by prose and claims.
Table<VarId, bool> steering_variables(const Model& model, std::vector<TermId> watched);

// The locations of the people and fixed things that move as turns pass.
std::set<VarId> wandering_variables(const Model& model);
// An update that keeps the transition from being made again, unless it is undone. Null if there is none.
const Update* mark_of(const Model& model, const Transition& transition, const std::set<VarId>& reversible);
// The variables that can change back, but for lids, lights and the locations of portable things.
std::set<VarId> reversible_variables(const Model& model);
// Those of them that walking about sets and sets again, such as a flag for being underground.
std::set<VarId> walking_variables(const Model& model);

// Nothing if the budget runs out, or if one move has more outcomes than can be listed.
std::optional<Model> ground(const World& world, const Question& question, Budget& budget);

// The value of each of the model's variables in a state of play.
using Values = Table<VarId, Value>;
Values values_of(const Model& model, const State& state, Control control = Control::prompt);

// Those before the opening, or of the state that the question begins in.
Values first_values(const Model& model, const Question& question);

}  // namespace faden::check
