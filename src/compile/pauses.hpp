#pragma once

#include "compile/scope.hpp"

// A program runs to its end within one move. So a block that waits for a choice or a `return` notes where it
// stopped and leaves, and what remains of it is a program of its own, which shares the block's statements.
namespace faden::compiler {

// The statements of one block. Each pause among them learns what follows it.
class Steps {
 public:
  explicit Steps(Compilation& c) : c_(c), next_pause_(c.pauses.size()) {}

  void add(StmtId step);
  bool has_paused() const { return !waiting_.empty(); }
  StmtId finish();

 private:
  Compilation& c_;
  std::size_t next_pause_;
  std::vector<StmtId> steps_;
  std::map<std::size_t, std::vector<Pause*>> waiting_;  // by the step that they go on with
};

Pause& add_pause(Compilation& c, const Line& line, const Scope& scope, std::string_view what);

// These move the pause's nouns and `let`s into their variables, empty those, and do the reverse.
StmtId keep_values(Compilation& c, const Pause& pause);
StmtId forget_values(Compilation& c, const Pause& pause);
StmtId restore_values(Compilation& c, const Pause& pause);
// The scope in which nouns and `let`s mean those variables.
Scope while_paused(Compilation& c, const Pause& pause, Scope scope);

// Such a variable is a constant, which costs a search nothing, unless what follows the pause reads it.
void settle_kept_values(Compilation& c);

StmtId rest_of(Compilation& c, const Pause& pause);

Whereabouts whereabouts_of(const Compilation& c, const Rule& rule, const Scope& scope);
// The places in which play can stop there. Ask when the items are settled.
std::vector<PlaceId> places_of(Compilation& c, const Pause& pause);

// Lets each arrival at the place run this first.
void precede_arrival(Compilation& c, PlaceId place, StmtId step);

}  // namespace faden::compiler
