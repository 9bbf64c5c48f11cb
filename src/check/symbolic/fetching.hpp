#pragma once

#include <map>
#include <vector>

#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// Indices into `Abstraction::loose_items`, rising.
using Items = std::vector<int>;

// Searches the details alone, with the real locations of a few loose items in the registers, the real carry
// limit, and only moves that work wherever the other loose items are.
class Fetching {
 public:
  explicit Fetching(Abstraction& abstraction);

  // The loose items that a transition reads or writes.
  const Items& touched_by(std::size_t transition) const { return touched_[transition]; }
  // Those that it asks for in one of these abstract states.
  Items needed_by(std::size_t transition, Node states) const;

  // A search has few moves, since each makes it dearer. It can always walk, open doors, pick up and light.
  struct Scope {
    Items items;                // that are in hand throughout
    std::set<VarId> changes{};  // it also has the moves that change these
    bool is_quiet = true;       // it holds only in the plots in which no `whenever` fires
    auto operator<=>(const Scope&) const = default;
  };
  // The variables, with the clocks and lights that decide how they change.
  std::set<VarId> with_causes(std::set<VarId> variables) const;

  // All that a search with these items in the registers needs.
  struct Focus {
    std::vector<LooseItem> loose_items;  // those of the scope are known to be in hand
    std::optional<Encoder> any_hands;    // these two read the registers, and write the plot
    std::optional<Encoder> empty_hands;  // no other loose item is in them
    Node hands_are_empty{};
    Node bounds = Node::all;    // the registers and `held` make sense
    Node states = Node::all;    // also, the items are loose, and where play may bring them
    Node unknowns{};            // the slots of the registers and of `held`
    std::vector<Node> moves;    // that change only details
    std::vector<bool> support;  // of those
    std::map<int, Node> can_take;
    Saturation* backward = nullptr;
  };
  Focus& focus_on(const Scope& scope);

  // The plots in which no `whenever` fires, so that a search need not ask after each step.
  Node quiet() const { return quiet_; }

  // For an item that is not in the scope, with its location in the last register: the states in which it can
  // surely be taken, and those that play may bring about.
  Node can_take(Focus& focus, int item);
  Node possible_locations(int item, int slot);

  // The pairs of the transition that are sure.
  Node sure_relation(Focus& focus, const Transition& transition);

 private:
  // A relation for any hands, and one more if no loose item is in them.
  struct Sure {
    Node always;
    Node with_empty_hands;
  };

  std::vector<Sure> sure_moves(const std::vector<std::size_t>& transitions, const Encoder::Options& options);
  std::vector<Node> moves_in(const Scope& scope, const Focus& focus, const Slots& slots, Node holds_more);
  Node guard_with(Encoder::Options options, const LooseItem& real,
                  const std::vector<const Transition*>& transitions);
  bool is_basic(const Transition& transition) const;
  Node dropping();
  Node known_count(Encoder& encoder, const Items& items);

  Abstraction& a_;
  const Model& model_;
  Forest& forest_;
  Encoder encoder_;
  std::vector<Items> touched_;
  std::vector<bool> is_basic_;  // by transition
  std::vector<Sure> sure_;      // by transition
  Node quiet_ = Node::all;
  std::map<std::size_t, Node> quiet_moves_;  // by transition: what it is in those plots
  Node drop_;                                // of any loose item
  std::vector<VarId> holdable_;              // the locations that can be in the hands without being loose
  std::map<std::pair<int, int>, Node> possible_locations_;
  std::unordered_map<Node, std::vector<bool>> supports_;
  std::map<Scope, Focus> foci_;
  std::map<std::vector<Node>, Saturation> saturations_;  // most items have the same moves
};

}  // namespace faden::check
