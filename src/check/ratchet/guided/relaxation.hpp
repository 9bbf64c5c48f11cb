#pragma once

#include <optional>
#include <vector>

#include "check/evidence.hpp"
#include "check/ratchet/guided/relaxed_code.hpp"
#include "check/ratchet/repertoire.hpp"

namespace faden::check::ratchet {

// The states in which a question begins, with the dice that give each.
struct Starts {
  std::vector<State> states;
  std::vector<Rolls> rolls;
  bool are_all = true;    // if not, there were too many
  bool may_loop = false;  // some dice of the opening lead to no state
};
Starts starts_of(const World& world, const Question& question, Table<SiteId, bool>* reached);

// The story as it would be if nothing were ever lost: what it cannot reach, no play can.
// It answers for the states that play can pass through from `starts`.
class Relaxation {
 public:
  Relaxation(const World& world, const Question& question, const Starts& starts, Moves& moves,
             Budget& budget);

  // False if the story is too large or the budget ran out. Everything may then be reached.
  bool is_whole() const { return is_whole_; }

  // Goals, for `Compass`.
  Gate win() const { return win_; }
  Gate way_out() const { return way_out_; }
  Gate witness(std::size_t claim) const { return witnesses_[claim]; }
  Gate reaching(SiteId site) const { return code_.may_run(site); }
  Gate reaching(VarId variable, Value value) const {
    return is_whole_ ? facts_.is(variable, value) : Gate::always;
  }
  Gate reaching(ItemId item) const { return is_whole_ ? items_[item] : Gate::always; }

  bool may_reach(Gate goal) const { return !is_whole_ || from_starts_->is_on(goal); }
  bool may_reach(SiteId site) const { return may_reach(reaching(site)); }
  bool may_reach(ItemId item) const { return may_reach(reaching(item)); }
  bool may_take(VarId variable, Value value) const { return may_reach(facts_.is(variable, value)); }

 private:
  friend class Compass;

  bool has_room(Budget& budget) const;
  bool add_moves(Moves& moves, Budget& budget);
  bool add_uses_of_items(const Repertoire& repertoire, Gate takes_verbs, Budget& budget);
  void add_action(Gate when, const Action& action, RelaxedCode::Setting setting = {});
  void add_step(PlaceId place, const Action& action);
  void add_goals(const Question& question);
  Gate is_shown(PlaceId place);

  const World& world_;
  Circuit circuit_;
  Facts facts_;
  RelaxedCode code_;
  bool is_whole_ = false;
  Gate win_ = Gate::always;
  Gate way_out_ = Gate::always;
  std::vector<Gate> witnesses_;
  Table<ItemId, Gate> items_;
  std::optional<Flood> from_starts_;
};

// How many facts must still come true in the relaxed story, those of where the player is aside.
struct Distance {
  int tasks = 0;
  std::uint64_t agenda = 0;  // a hash of the variables that the tasks must change
};

// A value that a variable must take on the way.
struct Task {
  VarId variable;
  Value value;
  auto operator<=>(const Task&) const = default;
};

// States that may be dead ends: those with all these facts, of which there is at least one, and without that
// one.
struct Lead {
  std::vector<Task> facts;
  std::optional<Task> lacking;
};

// Measures the way to one goal.
class Compass {
 public:
  Compass(const Relaxation& relaxation, Gate goal);

  // Nothing if the goal is proved to be out of reach.
  std::optional<Distance> distance_from(const State& state);
  // Those of the last distance. The relaxed player is everywhere at once, and so can use a thing where it
  // lies; this adds picking it up.
  std::vector<Task> tasks(const State& state) const;

 private:
  const Relaxation& relaxation_;
  Gate goal_;
  std::optional<Flood> flood_;
  std::vector<Gate> sources_;
  std::vector<Task> tasks_;
};

}  // namespace faden::check::ratchet
