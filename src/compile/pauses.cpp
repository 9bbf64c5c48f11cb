#include "compile/pauses.hpp"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "compile/limits.hpp"
#include "compile/numbers.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

// A noun is kept as a value of a list, which saves know by name. Its first value is for no noun.
// A command's number is kept with one more value below its range, which is for no number.
ExprId kept_value(Compilation& c, const Kept& kept) {
  const ExprId stored = c.code.variable(kept.variable);
  if (kept.slot == number_slot) {
    return c.code.apply(Op::choose, c.code.apply(Op::less, stored, c.code.constant(kept.value.low)),
                        c.code.constant(no_number), stored);
  }
  return kept.value.type == Type::noun ? c.code.apply(Op::subtract, stored, ExprId::one) : stored;
}

Value lowest_kept(const Kept& kept) {
  const Number value =
      kept.value.type == Type::number ? kept.value.low - (kept.slot == number_slot ? 1 : 0) : 0;
  return static_cast<Value>(std::clamp<Number>(value, -limits::value, limits::value));
}

void widen(Compilation& c, const Kept& kept) {
  Variable& variable = c.world.variables[kept.variable];
  variable.first = variable.low = lowest_kept(kept);
  if (kept.value.type == Type::noun) {
    variable.values = {""};
    for (int noun = 0; noun < noun_count(c.world); ++noun)
      variable.values.push_back(naming_of(c.world, Noun{noun}).name);
  } else if (kept.value.type == Type::list) {
    variable.values = c.world.variables[VarId{kept.value.variable}].values;
  }
  if (!variable.values.empty()) {
    variable.type = VarType::list;
    variable.high = static_cast<Value>(variable.values.size()) - 1;
  } else if (kept.value.type == Type::place) {
    variable.type = VarType::place;
    variable.high = c.world.places.size() - 1;
  } else {
    variable.high = static_cast<Value>(std::clamp<Number>(kept.value.high, -limits::value, limits::value));
  }
}

// Whether it keeps a value that nothing reads afterwards.
bool keeps_in_vain(const World& world, const Stmt& stmt) {
  if (stmt.op != Do::assign) return false;
  const Variable& variable = world.variables[VarId{stmt.subject}];
  return variable.name.starts_with("kept:") && variable.low == variable.high;
}

// The locals and variables that some code reads.
class Reads {
 public:
  explicit Reads(const World& world) : world_(world) {}

  bool has(const Kept& kept) const {
    return leaves_.contains({Op::local, number(kept.slot)}) ||
           leaves_.contains({Op::variable, number(kept.variable)});
  }

  void add(ExprId id) {
    if (!exprs_.insert(id).second) return;
    const Expr& expr = world_.code[id];
    leaves_.emplace(expr.op, expr.value);
    for (const ExprId operand : {expr.a, expr.b, expr.c}) add(operand);
  }

  void add(StmtId id) {
    if (!stmts_.insert(id).second) return;
    const Stmt& stmt = world_.code[id];
    if (keeps_in_vain(world_, stmt)) return;
    add(stmt.a);
    add(stmt.b);
    add(stmt.body);
    add(stmt.otherwise);
    for (const Case& one : stmt.cases) add(one.body);
  }

 private:
  const World& world_;
  std::unordered_set<ExprId> exprs_;
  std::unordered_set<StmtId> stmts_;
  std::set<std::pair<Op, Number>> leaves_;
};

// Where an item that never moves is in reach.
std::optional<std::vector<PlaceId>> fixed_places_of(const World& world, ItemId id) {
  const Variable& location = world.variables[world.items[id].field(Field::location)];
  const Location at{location.first};
  if (location.low != location.high || (at != Location::spread && !place_at(world, at))) return std::nullopt;
  std::set<PlaceId> places;
  for (const Location each : at == Location::spread ? world.items[id].spread : std::vector{at}) {
    if (const auto place = place_at(world, each)) places.insert(*place);
  }
  return std::vector(places.begin(), places.end());
}

}  // namespace

void Steps::add(StmtId step) {
  steps_.push_back(step);
  for (; next_pause_ < c_.pauses.size(); ++next_pause_) {
    if (Pause& pause = c_.pauses[next_pause_]; !pause.is_sealed) waiting_[steps_.size()].push_back(&pause);
  }
}

StmtId Steps::finish() {
  for (const auto& [next, pauses] : waiting_) {
    if (!may_copy(c_, static_cast<std::int64_t>(steps_.size() - next), pauses.front()->pos)) break;
    const StmtId rest = c_.code.sequence({steps_.begin() + static_cast<std::ptrdiff_t>(next), steps_.end()});
    for (Pause* pause : pauses) pause->rest.push_back(rest);
  }
  return c_.code.sequence(steps_);
}

Pause& add_pause(Compilation& c, const Line& line, const Scope& scope, std::string_view what) {
  std::string key = fmt::format("{}:{}", scope.owner, what);
  if (!scope.routines.empty() && scope.whereabouts.place)
    key += ":" + c.world.places[*scope.whereabouts.place].name;
  if (!scope.routines.empty() && scope.self != Noun::none) key += ":" + c.world.items[scope.self].name;
  if (const int count = ++c.pause_keys[key]; count > 1) key += fmt::format(":{}", count);
  Pause& pause = c.pauses.emplace_back(
      Pause{.key = key, .pos = line.pos, .whereabouts = scope.whereabouts, .is_unused = scope.lacks_caller});
  const auto keep = [&](Local slot, std::string_view name, const Typed& value) {
    const VarId variable = c.world.variables.add(
        {.name = fmt::format("kept:{}:{}:{}", key, name, number(slot)), .role = VarRole::system});
    pause.kept.push_back({slot, variable, value});
  };
  if (scope.has_nouns) {
    keep(Local::noun1, "noun", {Type::noun});
    keep(Local::noun2, "noun", {Type::noun});
  }
  for (const Let& let : scope.lets) {
    if (c.world.code[let.value.expr].op == Op::local) keep(let.slot, let.name.key, let.value);
  }
  return pause;
}

StmtId keep_values(Compilation& c, const Pause& pause) {
  std::vector<StmtId> steps;
  for (const Kept& kept : pause.kept) {
    const ExprId value = c.code.local(kept.slot);
    steps.push_back(c.code.assign(
        kept.variable, kept.value.type == Type::noun ? c.code.apply(Op::add, value, ExprId::one) : value));
  }
  return c.code.sequence(steps);
}

StmtId forget_values(Compilation& c, const Pause& pause) {
  std::vector<StmtId> steps;
  steps.reserve(pause.kept.size());
  for (const Kept& kept : pause.kept)
    steps.push_back(c.code.assign(kept.variable, c.code.constant(lowest_kept(kept))));
  return c.code.sequence(steps);
}

StmtId restore_values(Compilation& c, const Pause& pause) {
  std::vector<StmtId> steps;
  for (const Kept& kept : pause.kept) {
    if (kept.is_read) steps.push_back(c.code.bind(kept.slot, kept_value(c, kept)));
  }
  steps.push_back(forget_values(c, pause));
  return c.code.sequence(steps);
}

Scope while_paused(Compilation& c, const Pause& pause, Scope scope) {
  if (scope.has_nouns) scope.kept_nouns = {{kept_value(c, pause.kept[0]), kept_value(c, pause.kept[1])}};
  for (Let& let : scope.lets) {
    const auto kept = std::ranges::find(pause.kept, let.slot, &Kept::slot);
    if (kept == pause.kept.end()) continue;
    let.value.expr = kept_value(c, *kept);
    let.value.present =
        let.value.type == Type::noun ? c.code.negation(c.code.is(let.value.expr, Noun::none)) : ExprId::one;
    if (let.slot == number_slot) let.value.present = c.code.negation(c.code.is(let.value.expr, no_number));
  }
  return scope;
}

void settle_kept_values(Compilation& c) {
  // What a later pause keeps, an earlier one must keep for it.
  for (Pause& pause : std::views::reverse(c.pauses)) {
    if (pause.kept.empty()) continue;
    Reads reads(c.world);
    for (const StmtId step : pause.rest) reads.add(step);
    for (const Choice& choice : pause.choices) {
      for (const StmtId code : {choice.label, choice.reason, choice.program}) reads.add(code);
      reads.add(choice.offered);
    }
    for (Kept& kept : pause.kept) {
      kept.is_read = reads.has(kept);
      if (kept.is_read) widen(c, kept);
    }
  }
  // Or else the move would seem to differ for each noun and number.
  for (Stmt& stmt : c.world.code.stmts) {
    if (keeps_in_vain(c.world, stmt)) stmt = {};
  }
}

StmtId rest_of(Compilation& c, const Pause& pause) {
  return c.code.block(Label::rule, c.code.sequence(pause.rest));
}

Whereabouts whereabouts_of(const Compilation& c, const Rule& rule, const Scope& scope) {
  const auto is_going = [&](VerbId verb) { return c.world.verbs[verb].direction.has_value(); };
  if (rule.phase == Phase::after && std::ranges::any_of(rule.verbs, is_going)) return {};
  const auto may_be_far = [&](VerbId verb) {
    return std::ranges::any_of(c.world.verbs[verb].shapes, [&](Shape shape) {
      return (rule.owner == Rule::Owner::second_noun ? shape.second : shape.first) == Slot::anything;
    });
  };
  return {scope.whereabouts.place, true,
          std::ranges::any_of(rule.verbs, may_be_far) ? Noun::none : scope.self};
}

std::vector<PlaceId> places_of(Compilation& c, const Pause& pause) {
  const auto& [place, only_walkable, beside] = pause.whereabouts;
  if (pause.is_unused) return {};
  if (place) return {*place};
  if (auto fixed = beside != Noun::none ? fixed_places_of(c.world, beside) : std::nullopt)
    return *std::move(fixed);
  constexpr std::int64_t usual_line = 20;
  if (!may_copy(c, usual_line * c.world.places.size() * std::max<std::int64_t>(1, std::ssize(pause.choices)),
                pause.pos))
    return {};
  std::vector<PlaceId> places;
  for (const PlaceId id : c.world.places.ids()) {
    const PlaceKind kind = c.world.places[id].kind;
    if (is_walkable(kind) || (kind == PlaceKind::passage && !only_walkable)) places.push_back(id);
  }
  return places;
}

void precede_arrival(Compilation& c, PlaceId place, StmtId step) {
  Place& own = c.world.places[place];
  own.arrival = c.code.site(own.site, c.code.sequence({step, c.world.code[own.arrival].body}));
}

}  // namespace faden::compiler
