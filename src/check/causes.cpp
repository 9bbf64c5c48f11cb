#include "check/causes.hpp"

namespace faden::check {
namespace {

class CauseFinder {
 public:
  explicit CauseFinder(const World& world) : world_(world), is_seen_(world.code.stmts.size()) {
    walk(world.end_of_turn);
    for (const Verb& verb : world.verbs) walk(verb.program);
    for (const PlaceId id : world.places.ids()) {
      context_.place = id;
      walk(world.places[id].arrival);
      for (const ChoiceId choice : world.places[id].choices) {
        walk_if(world.choices[choice].offered, true, world.choices[choice].program);
      }
    }
  }

  std::vector<Cause> causes;

 private:
  static constexpr SiteId no_site{-1};

  void walk(StmtId id) {
    const Stmt& stmt = world_.code[id];
    if (id == StmtId::nothing || stmt.op == Do::narrate || is_seen_[id]) return;
    is_seen_[id] = true;
    if (stmt.op == Do::branch) {
      walk_if(stmt.a, true, stmt.body);
      walk_if(stmt.a, false, stmt.otherwise);
      return;
    }
    if (stmt.op == Do::site) {
      const Cause outer = context_;
      context_.sites.push_back(SiteId{stmt.subject});
      for (Cause::Condition& condition : context_.conditions) {
        if (condition.site == no_site) condition.site = context_.sites.back();
      }
      walk(stmt.body);
      context_ = outer;
      return;
    }
    if (!context_.sites.empty()) note(stmt);
    walk(stmt.body);
    const Expr& key = world_.code[stmt.a];
    const bool is_by_place =
        stmt.op == Do::select && key.op == Op::variable && key.value == number(world_.player.place);
    const std::optional<PlaceId> outer = context_.place;
    for (const Case& part : stmt.cases) {
      if (is_by_place) context_.place = static_cast<PlaceId>(part.key);
      walk(part.body);
    }
    context_.place = outer;
    walk(stmt.otherwise);
  }

  void walk_if(ExprId condition, bool is_wanted, StmtId body) {
    context_.conditions.push_back({condition, is_wanted, no_site});
    walk(body);
    context_.conditions.pop_back();
  }

  void note(const Stmt& stmt) {
    const Expr& operand = world_.code[stmt.op == Do::set_field ? stmt.b : stmt.a];
    const bool is_known = operand.op == Op::constant;
    std::optional<VarId> variable;
    if (stmt.op == Do::assign && world_.variables[VarId{stmt.subject}].role != VarRole::system)
      variable = VarId{stmt.subject};
    if (stmt.op == Do::set_field && is_known && is_item(world_, operand.value)) {
      variable = world_.items[static_cast<ItemId>(operand.value)].field(Field::location);
    }
    if (!variable && stmt.op != Do::jump) return;
    Cause& cause = causes.emplace_back(context_);
    cause.variable = variable;
    if (stmt.op == Do::jump && is_known) cause.target = static_cast<PlaceId>(operand.value);
    for (Cause::Condition& condition : cause.conditions) {
      // A jump's own site is never marked as reached, so its condition counts as not met.
      if (condition.site == no_site)
        condition.site = stmt.op == Do::jump ? SiteId{stmt.subject} : cause.sites.back();
    }
  }

  const World& world_;
  Table<StmtId, bool> is_seen_;
  Cause context_;
};

}  // namespace

std::vector<Cause> find_causes(const World& world) { return CauseFinder(world).causes; }

}  // namespace faden::check
