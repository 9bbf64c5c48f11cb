#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "check/budget.hpp"
#include "odds/dice_sums.hpp"
#include "odds/mdp.hpp"

namespace faden::odds {

// Runs a move through the engine once for each way that its dice can fall, and weighs the outcomes.
class Transitions final : Director {
 public:
  using Numbering = std::function<Node(const State&, const Changes&)>;

  Transitions(const World& world, const check::Packer& packer, const check::Budget& budget)
      : world_(world), packer_(packer), budget_(budget), sums_(world.code) {}

  // Has one branch for each number that the outcomes get. Afterwards `state` is as it was.
  const Distribution& of(State& state, StmtId program, Nouns nouns, const Numbering& number_of);

 private:
  struct Throw {
    const std::vector<Sum>* sums;
    std::size_t index = 0;
  };
  // Jumps and dice can go round within one move, as in a fight that asks nothing. So a move is cut at its
  // jumps into a Markov chain. A junction is come to again by repeating its first throws.
  struct Junction {
    std::vector<Throw> throws;
    Distribution ends{};
    Distribution onward{};  // to junctions
  };
  struct Run {
    ExprId next_dice{};
    std::size_t rolled = 0;
    int jumps = 0;
    bool has_met_gap = false;
    std::optional<Node> cut_at{};  // a junction
  };

  void expand(std::size_t junction, StmtId program, Nouns nouns, const Numbering& number_of);
  bool may_go_on(const Junction& junction);
  bool turn_dice();
  std::vector<bool> junctions_with_a_way_out() const;
  void flow_through_junctions(const Numbering& number_of);

  void comes_to(ExprId dice) override { run_.next_dice = dice; }
  int roll(int count, int sides) override;
  bool enters(SiteId site) override;
  bool follows(const Leg& leg) override;

  const World& world_;
  const check::Packer& packer_;
  check::Budget budget_;
  DiceSums sums_;
  State* state_ = nullptr;
  Changes changes_;
  std::vector<Junction> junctions_;
  std::map<check::Key, Node> junction_numbers_;
  std::int64_t work_ = 0;
  std::int64_t looks_ = 0;  // at the clock
  Distribution result_;

  // An odometer, whose first throws are fixed: those of the junction that is being expanded.
  std::vector<Throw> throws_;
  std::size_t fixed_ = 0;
  Run run_;
};

}  // namespace faden::odds
