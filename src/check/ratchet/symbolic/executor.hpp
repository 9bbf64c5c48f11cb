#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/ratchet/symbolic/evaluator.hpp"
#include "engine/action.hpp"
#include "engine/machine.hpp"

namespace faden::check::ratchet::symbolic {

// One thing that a move can do, and the states in which it can.
struct Effect {
  Set guard;
  Progression result;
};

// All that a move does at one position, in every state.
struct Transition {
  std::vector<Effect> effects;
  std::vector<Set> loops;  // in each, some dice lead to jumps that go round for ever
};

// Runs the World's programs in all states at once, as engine/machine.cpp does in one.
class Executor {
 public:
  explicit Executor(Space& space) : space_(space), evaluator_(space) {}

  Evaluator& evaluator() { return evaluator_; }

  // While set, this statement is passed over.
  StmtId left_out = StmtId::nothing;
  // In one run. It gives up at more, since in play a move that passes the limit is taken back.
  std::size_t most_jumps = max_jumps_in_a_move;

  // Only in the states in which it is on offer.
  Transition move(const Position& position, const Action& action);
  Transition run(const Position& position, StmtId program, std::array<Noun, 2> nouns, Set states);

 private:
  // The first three leave the Label of the same name.
  enum class Flow : std::uint8_t { rule, action, travel, jumped, next };
  struct Course {
    Frame frame;
    Flow flow = Flow::next;
    PlaceId target{};
    SiteId jump{};
    auto operator<=>(const Course&) const = default;
  };
  struct Strand {
    Set states;
    Course course;
  };
  using Strands = std::vector<Strand>;
  // A jump that is about to be followed. With the state in which the move began, it fixes all that is to
  // come.
  struct Junction {
    Set entered = Set::none;
    Set leads_out = Set::none;
    std::vector<std::pair<Junction*, Set>> next;
  };

  Set offered(const Position& position, const Action& action);
  void execute(StmtId id, Strand strand, Strands& out);
  void execute_sequence(const Stmt& stmt, Strand strand, Strands& out);
  void assign(VarId variable, ExprId value, Strand strand, Strands& out);
  void write(Progression& done, VarId variable, Term term);
  void travel(StmtId body, Strand strand, Strands& out);
  void note_loops(std::map<Course, Junction>& junctions);
  void merge(Strands& strands);

  Space& space_;
  Evaluator evaluator_;
  Transition transition_;
  std::size_t jumps_ = 0;  // at most, on any way through this run
};

}  // namespace faden::check::ratchet::symbolic
