#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <vector>

#include "world/world.hpp"

namespace faden::check {

// A step's id is above those of all that follow it, but for the arrivals that jumps lead to.
enum class StepId : int { end };

using Locals = std::bitset<number(Local::count)>;

struct Step {
  enum class Kind : std::uint8_t {
    end,
    pause,    // a transition ends here
    inspect,  // a statement that can only reach sites
    // These have the statement of the same name, without what is inside it.
    branch,
    select,
    assign,
    set_field,
    bind,
    site,
    jump,
  };
  Kind kind = Kind::end;
  StmtId stmt{};
  StepId next{};               // of a branch or select: the `otherwise`; of a jump: the end of its `travel`
  std::vector<StepId> arms{};  // of a branch: its body; of a select: one for each case
  Locals live{};               // those that this step or a later one may read
};

// The World's programs as a control-flow graph without narration, in which programs share their common ends.
class FlowGraph {
 public:
  FlowGraph(const World& world, const Table<VarId, bool>& relevant);

  const Step& operator[](StepId id) const { return steps_[id]; }
  // Routines are copied to each call, which can be too much. The graph is then incomplete.
  bool is_too_large() const;

  StepId program(StmtId id) { return lower(id, StepId::end, {}); }
  StepId arrival(PlaceId place, StepId after);
  bool jumps_on(PlaceId place) { return effects_of(world_.places[place].arrival).jumps; }

  // The pauses around a turn block, by its index in the World. Those that change nothing have none.
  std::map<std::size_t, std::pair<StepId, StepId>> turn_blocks;

 private:
  // Where a `leave` of each Label goes on, and then where play does after a jump.
  using Exits = std::array<StepId, 4>;
  struct Effects {
    bool changes = false;
    bool jumps = false;
    bool steers = false;  // it binds or leaves
    bool has_sites = false;
    Locals reads{};
  };

  const Effects& effects_of(StmtId id);
  Locals reads_of(ExprId id) const;
  StepId lower(StmtId id, StepId next, const Exits& exits);
  StepId lower_statement(StmtId id, StepId next, const Exits& exits);
  StepId add(Step step);
  StepId pause_before(StepId next);

  const World& world_;
  const Table<VarId, bool>& relevant_;
  Table<StepId, Step> steps_;
  Table<StmtId, std::optional<Effects>> effects_;
  std::map<std::tuple<StmtId, StepId, Exits>, StepId> lowered_;
  std::map<StmtId, std::size_t> block_indices_;
  Locals read_on_arrival_;
  bool is_in_turn_ = false;
};

}  // namespace faden::check
