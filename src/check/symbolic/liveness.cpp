#include "check/symbolic/liveness.hpp"

#include <algorithm>

#include "check/usage.hpp"

namespace faden::check::symbolic {
namespace {

// Who may run whose code next. The places come first; the parts that many of them share follow.
class ReadGraph {
 public:
  explicit ReadGraph(const Space& space)
      : space_(space),
        world_(space.world),
        walking_(world_.places.size()),
        anywhere_(walking_ + 1),
        always_(walking_ + 2),
        turn_(walking_ + 3),
        sources_(turn_ + 1),
        readers_(space.variables.size()) {
    for (const PlaceId id : world_.places.ids()) add_place(id);
    for (const Verb& verb : world_.verbs) {
      add_program(walking_, verb.program);
      add_reads(walking_, verb.offered);
    }
    add_program(turn_, world_.end_of_turn);
    add_reads(always_, world_.dead_ends_allowed);
    for (const Claim& claim : world_.claims) add_reads(always_, claim.condition);
    for (const PlaceId page : world_.pages) sources_[number(page)].push_back(always_);
  }

  // By place.
  std::vector<bool> may_read(int level) const {
    std::vector<bool> found(sources_.size());
    for (std::vector<int> open = readers_[level]; !open.empty();) {
      const int node = open.back();
      open.pop_back();
      if (found[node]) continue;
      found[node] = true;
      open.insert(open.end(), sources_[node].begin(), sources_[node].end());
    }
    found.resize(world_.places.size());
    return found;
  }

 private:
  void add_place(PlaceId id) {
    const Place& place = world_.places[id];
    const int node = number(id);
    sources_[node].push_back(anywhere_);
    sources_[always_].push_back(node);
    if (place.kind == PlaceKind::room || place.kind == PlaceKind::map) {
      sources_[node].push_back(walking_);
      sources_[walking_].push_back(node);
    }
    add_program(node, place.arrival);
    add_reads(always_, place.dark);
    for (const ChoiceId choice : place.choices) {
      add_program(node, world_.choices[choice].program);
      add_reads(node, world_.choices[choice].offered);
    }
  }

  void add_reads(int node, ExprId expr) {
    for_each_operand(world_.code, expr, [&](const Expr& operand) {
      const int level = operand.op == Op::variable ? space_.levels[static_cast<VarId>(operand.value)] : -1;
      if (level >= 0) readers_[level].push_back(node);
    });
  }

  void add_program(int node, StmtId program) {
    for_each_statement(world_.code, program, [&](StmtId id) {
      const Stmt& stmt = world_.code[id];
      if (id == world_.end_of_turn && node != turn_) {
        sources_[turn_].push_back(node);
        return false;
      }
      add_reads(node, stmt.a);
      add_reads(node, stmt.b);
      const bool is_known = world_.code[stmt.a].op == Op::constant;
      if (stmt.op == Do::jump) sources_[is_known ? world_.code[stmt.a].value : anywhere_].push_back(node);
      if (stmt.op == Do::assign && VarId{stmt.subject} == world_.player.place && !is_known)
        sources_[walking_].push_back(node);
      return true;
    });
  }

  const Space& space_;
  const World& world_;
  int walking_;   // the verbs, and so all rooms and maps
  int anywhere_;  // the target of a computed jump
  int always_;    // claims, darkness and pages
  int turn_;
  std::vector<std::vector<int>> sources_;
  std::vector<std::vector<int>> readers_;  // by level
};

}  // namespace

Liveness::Liveness(const Space& space) : live_(space.variables.size()) {
  if (!space.assumptions.forgets) return;
  const ReadGraph graph(space);
  for (int level = 0; level < std::ssize(live_); ++level) {
    if (space.world.variables[space.variables[level]].role == VarRole::item_field) continue;
    std::vector<bool> places = graph.may_read(level);
    if (std::ranges::find(places, false) == places.end()) continue;
    live_[level] = std::move(places);
    mortal_.push_back(level);
  }
}

}  // namespace faden::check::symbolic
