#include "check/ratchet/symbolic/order.hpp"

#include <algorithm>
#include <set>

#include "check/usage.hpp"

namespace faden::check::ratchet::symbolic {
namespace {

// A statement of the author's that jumps or changes something, with what must hold for it to run.
struct Cause {
  struct Condition {
    ExprId expr;
    bool is_wanted;  // rather than its opposite
  };
  std::vector<Condition> conditions;
  std::optional<SiteId> site;    // the innermost
  std::optional<PlaceId> place;  // where the player must be
  std::optional<PlaceId> target;
  std::optional<VarId> variable;  // an item's location stands for all its fields
};

// A statement that several moves share is listed once.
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
      const std::optional<SiteId> outer = context_.site;
      context_.site = SiteId{stmt.subject};
      walk(stmt.body);
      context_.site = outer;
      return;
    }
    if (context_.site) note(stmt);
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
    context_.conditions.push_back({condition, is_wanted});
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
  }

  const World& world_;
  Table<StmtId, bool> is_seen_;
  Cause context_;
};

Table<PlaceId, int> rank_places(const World& world, const std::vector<Cause>& causes) {
  Table<PlaceId, std::vector<PlaceId>> targets(world.places.size());
  for (const Cause& cause : causes) {
    if (cause.place && cause.target) targets[*cause.place].push_back(*cause.target);
  }
  // The reverse of the order in which a depth-first walk leaves them.
  Table<PlaceId, int> ranks(world.places.size(), -1);
  int next = world.places.size();
  std::vector<PlaceId> starts{world.start};
  for (const PlaceId place : world.places.ids()) starts.push_back(place);
  for (const PlaceId start : starts) {
    if (ranks[start] >= 0) continue;
    const int later = start == world.start ? 0 : world.places.size();
    ranks[start] = 0;
    for (std::vector<PlaceId> path{start}; !path.empty();) {
      std::vector<PlaceId>& rest = targets[path.back()];
      if (rest.empty()) {
        ranks[path.back()] = later + --next;
        path.pop_back();
        continue;
      }
      const PlaceId target = rest.back();
      rest.pop_back();
      if (ranks[target] >= 0) continue;
      ranks[target] = 0;
      path.push_back(target);
    }
  }
  return ranks;
}

// Plays depth first as if nothing were ever lost. A goal is a place entered, or a variable changed;
// an item counts as found when its location does.
class RelaxedPlay {
 public:
  RelaxedPlay(const World& world, const std::vector<Cause>& causes)
      : world_(world), is_listed_(world.variables.size()) {
    for (const Cause& cause : causes) add_cause(cause);
    for (const ItemId item : world.items.ids()) add_item(item);
    is_met_.resize(world.variables.size() + world.places.size());
    waiting_.resize(is_met_.size());
    for (int index = 0; index < std::ssize(steps_); ++index) {
      for (const int need : steps_[index].needs) waiting_[need].push_back(index);
      if (steps_[index].needs.empty()) ready_.push_back(index);
    }
  }

  std::vector<VarId> play() {
    meet(goal_of(world_.start));
    for (int forced = 0; forced <= std::ssize(steps_); ++forced) {
      while (!ready_.empty()) {
        const int index = ready_.back();
        ready_.pop_back();
        take(steps_[index]);
      }
      if (forced < std::ssize(steps_)) ready_.push_back(forced);
    }
    for (const VarId variable : world_.variables.ids()) list(variable);
    return std::move(order_);
  }

 private:
  struct Step {
    std::set<int> needs;
    std::vector<VarId> touches;
    int goal = 0;
  };

  int goal_of(PlaceId place) const { return world_.variables.size() + number(place); }
  int goal_of(ItemId item) const { return number(world_.items[item].field(Field::location)); }

  void touch(Step& step, ItemId id) {
    const Item& item = world_.items[id];
    const ItemId holder = holder_at(world_, Location{world_.variables[item.field(Field::location)].first});
    for (const ItemId other : {item.key, holder, id}) {
      if (other == Noun::none) continue;
      for (int field = 0; field < number(Field::count); ++field)
        step.touches.push_back(world_.items[other].field(Field{field}));
      is_mentioned_.insert(other);
    }
  }

  // Only what a condition plainly demands counts as needed.
  void add_condition(Step& step, ExprId id, bool is_needed) {
    const Expr& expr = world_.code[id];
    const bool names_item =
        expr.op >= Op::field && expr.op <= Op::sees && world_.code[expr.a].op == Op::constant;
    if (expr.op == Op::variable) {
      step.touches.push_back(static_cast<VarId>(expr.value));
      const Variable& variable = world_.variables[step.touches.back()];
      if (is_needed && variable.role == VarRole::declared && variable.first == 0)
        step.needs.insert(static_cast<int>(expr.value));
    } else if (names_item && is_item(world_, world_.code[expr.a].value)) {
      const auto item = static_cast<ItemId>(world_.code[expr.a].value);
      touch(step, item);
      if (is_needed)
        step.needs.insert(goal_of(
            expr.op == Op::field && world_.items[item].key != Noun::none ? world_.items[item].key : item));
    }
    for (const ExprId operand : {expr.a, expr.b, expr.c}) {
      if (operand != ExprId::zero) add_condition(step, operand, is_needed && expr.op == Op::both);
    }
  }

  void add_cause(const Cause& cause) {
    if (!cause.target && !cause.variable) return;
    Step step{.goal = cause.target ? goal_of(*cause.target) : number(*cause.variable)};
    for (const Cause::Condition& condition : cause.conditions)
      add_condition(step, condition.expr, condition.is_wanted);
    if (cause.place) step.needs.insert(goal_of(*cause.place));
    if (const ItemId owner = world_.sites[*cause.site].item; owner != Noun::none)
      step.needs.insert(goal_of(owner));
    if (cause.variable) step.touches.push_back(*cause.variable);
    steps_.push_back(std::move(step));
  }

  void add_item(ItemId id) {
    const Item& item = world_.items[id];
    const Location first{world_.variables[item.field(Field::location)].first};
    if (first == Location::nowhere) return;
    for (const Location location : item.spread.empty() ? std::vector{first} : item.spread) {
      Step step{.goal = goal_of(id)};
      if (const auto place = place_at(world_, location)) step.needs.insert(goal_of(*place));
      if (const ItemId holder = holder_at(world_, location); holder != Noun::none)
        step.needs.insert(goal_of(holder));
      // An item that a rule needs stands beside that rule's effect instead.
      if (!is_mentioned_.contains(id)) touch(step, id);
      steps_.push_back(std::move(step));
    }
  }

  void list(VarId variable) {
    if (!is_listed_[variable]) order_.push_back(variable);
    is_listed_[variable] = true;
  }

  void take(const Step& step) {
    for (const VarId variable : step.touches) list(variable);
    meet(step.goal);
  }

  void meet(int goal) {
    if (is_met_[goal]) return;
    is_met_[goal] = true;
    for (const int index : waiting_[goal]) {
      steps_[index].needs.erase(goal);
      if (steps_[index].needs.empty()) ready_.push_back(index);
    }
  }

  const World& world_;
  std::vector<Step> steps_;
  std::set<ItemId> is_mentioned_;
  std::vector<bool> is_met_;
  std::vector<std::vector<int>> waiting_;
  std::vector<int> ready_;
  Table<VarId, bool> is_listed_;
  std::vector<VarId> order_;
};

}  // namespace

PlayOrder play_order(const World& world) {
  const std::vector<Cause> causes = CauseFinder(world).causes;
  PlayOrder order{RelaxedPlay(world, causes).play(), rank_places(world, causes)};
  const Table<VarId, bool> relevant = relevant_variables(world);
  const Player& player = world.player;
  std::erase_if(order.variables, [&](VarId id) {
    const bool is_position =
        id == player.place || id == player.here || id == player.page || id == player.gave_up;
    return is_position || !relevant[id] || world.variables[id].low == world.variables[id].high;
  });
  std::ranges::reverse(order.variables);
  std::ranges::stable_partition(order.variables, [&](VarId id) {
    const Variable& variable = world.variables[id];
    return variable.type == VarType::number && Number{variable.high} - variable.low > 3;
  });
  return order;
}

}  // namespace faden::check::ratchet::symbolic
