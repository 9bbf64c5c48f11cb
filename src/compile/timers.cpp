#include "compile/timers.hpp"

#include <fmt/core.h>

#include <set>

#include "compile/expressions.hpp"
#include "compile/limits.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

// `Local::succeeded` once the action is over, or in a move that is no turn.
constexpr int past_the_action = 2;

Timer& timer_for(Compilation& c, const std::string& key) {
  const auto [entry, is_new] = c.timer_keys.try_emplace(key, static_cast<int>(c.timers.size()));
  if (is_new) {
    c.timers.push_back({c.world.variables.add({.role = VarRole::system}),
                        c.world.variables.add({.name = "alarm:" + key, .role = VarRole::system})});
  }
  return c.timers[entry->second];
}

Timer* read_timer_name(Compilation& c, Tokens& tokens) {
  for (const Timer& timer : c.timers) {
    if (tokens.at_cursor() && !timer.mentions.empty())
      tokens.offer(timer.mentions.front().text, NameKind::timer);
  }
  const auto name = tokens.expect_name("a name");
  if (!name) return nullptr;
  Timer& timer = timer_for(c, name->key);
  timer.mentions.push_back(*name);
  return &timer;
}

// Saves and `check` know a timer without a name by its owner and its place among that owner's.
Timer& unnamed_timer(Compilation& c, const Line& line, const Scope& scope) {
  // A routine's name comes after its keyword.
  std::string owner = scope.owner.empty() ? "story" : scope.owner.substr(scope.owner.find(' ') + 1);
  if (scope.self != Noun::none && !scope.routines.empty()) owner += "." + c.world.items[scope.self].name;
  for (int ordinal = 1;; ++ordinal) {
    Timer& timer = timer_for(c, fmt::format("{}.timer{}", owner, ordinal > 1 ? std::to_string(ordinal) : ""));
    if (timer.alarms.empty() || timer.alarms.front().line == &line) return timer;
  }
}

// 1 if the timer will still count at the end of this turn, which is not one of its turns.
ExprId counts_this_turn(Compilation& c, const Timer& timer, const Scope& scope) {
  Builder& code = c.code;
  if (scope.timer != nullptr) return code.constant(scope.timer->pos < timer.pos ? 1 : 0);
  if (scope.has_nouns || scope.moment == Scope::Moment::action) return ExprId::one;
  if (scope.moment == Scope::Moment::later) return ExprId::zero;
  c.after_action = code.bind(Local::succeeded, code.constant(past_the_action));
  return code.negation(code.is(code.local(Local::succeeded), past_the_action));
}

// The block is read once, however often its line is, since it sees nothing of the move that set it.
int alarm_of(Compilation& c, Timer& timer, const Line& line, Tokens& tokens, const Scope& outer) {
  const auto is_this = [&](const Alarm& alarm) { return alarm.line == &line && alarm.self == outer.self; };
  const auto index = std::ranges::find_if(timer.alarms, is_this) - timer.alarms.begin();
  if (index < std::ssize(timer.alarms)) {
    while (!tokens.at_end()) tokens.next();
    return static_cast<int>(index);
  }
  timer.alarms.push_back({&line, outer.self});
  Scope scope{.owner = outer.owner,
              .site = outer.site,
              .self = outer.self,
              .depth = outer.depth,
              .timer = &timer,
              .lacks_caller = outer.lacks_caller};
  if (descend(c, scope, line.pos)) {
    const SiteId site = enter_site(c, line, SiteKind::every_turn, scope);
    const std::size_t first_pause = c.pauses.size();
    const StmtId code = c.code.site(site, read_body(c, line, tokens, scope));
    for (std::size_t pause = first_pause; pause < c.pauses.size(); ++pause) c.pauses[pause].is_sealed = true;
    timer.alarms[index].code = code;
  }
  return static_cast<int>(index);
}

StmtId stop_timer(Compilation& c, const Timer& timer) {
  return c.code.sequence({c.code.assign(timer.left, ExprId::zero), c.code.assign(timer.which, ExprId::zero)});
}

}  // namespace

bool is_timer(const Tokens& line) {
  for (std::size_t ahead = 1; line.peek(ahead).kind != Token::Kind::end; ++ahead) {
    const std::string& key = line.peek(ahead).key;
    if (key == "turns" || key == "turn" || key == cursor_mark || line.peek(ahead).kind == Token::Kind::number)
      return true;
  }
  return false;
}

StmtId read_timer(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope) {
  Builder& code = c.code;
  const SourcePos pos = tokens.peek().pos;
  const Typed turns = read_value_like(c, tokens, scope, {Type::number});
  if (turns.type == Type::number && turns.high < 1) tokens.fail(pos, "a timer takes at least one turn");
  if (!tokens.accept("turn")) tokens.expect("turns");
  Timer* timer = tokens.accept("as") ? read_timer_name(c, tokens) : &unnamed_timer(c, line, scope);
  if (timer == nullptr) return {};
  if (timer->alarms.empty()) c.world.variables[timer->left].pos = timer->pos = line.pos;
  const ExprId extra = counts_this_turn(c, *timer, scope);
  const Number most = std::clamp<Number>(turns.high, 1, limits::value) + (extra == ExprId::zero ? 0 : 1);
  Value& high = c.world.variables[timer->left].high;
  high = std::max(high, static_cast<Value>(most));
  const ExprId count = turns.low < 1 ? code.apply(Op::maximum, turns.expr, ExprId::one) : turns.expr;
  const int alarm = alarm_of(c, *timer, line, tokens, scope);
  return code.sequence({code.assign(timer->left, code.apply(Op::add, count, extra)),
                        code.assign(timer->which, code.constant(alarm + 1))});
}

StmtId read_cancel(Compilation& c, Tokens& tokens) {
  const Timer* timer = read_timer_name(c, tokens);
  return timer != nullptr ? stop_timer(c, *timer) : StmtId::nothing;
}

void name_timers(Compilation& c) {
  std::set<std::string> taken;
  for (const Variable& variable : c.world.variables) {
    if (variable.role == VarRole::declared || variable.role == VarRole::system) taken.insert(variable.name);
  }
  for (const auto& [key, index] : c.timer_keys) {
    std::string name = key;
    while (!taken.insert(name).second) name += ".timer";
    c.world.variables[c.timers[index].left].name = name;
  }
}

std::optional<VarId> accept_counter(Compilation& c, Tokens& tokens) {
  const std::string first = tokens.peek().key;
  std::string name = first;
  std::size_t length = 1;
  for (; tokens.peek(length).key == "."; length += 2) name += "." + tokens.peek(length + 1).key;
  for (const VarId id : c.world.variables.ids()) {
    const Variable& counter = c.world.variables[id];
    if (counter.role != VarRole::system || counter.name != name) continue;
    if (!name.ends_with(".patrol") && std::ranges::count(c.timers, id, &Timer::left) == 0) continue;
    // An editor renames the first word with what it names.
    if (c.timer_keys.contains(first) && name.find('.') == std::string::npos)
      read_timer_name(c, tokens);
    else if (const Symbol* owner = find_symbol(c.names, first))
      accept_symbol(c, tokens, owner->kind);
    else
      tokens.next();
    while (--length > 0) tokens.next();
    return id;
  }
  return std::nullopt;
}

std::vector<TurnBlock> timer_blocks(Compilation& c) {
  Builder& code = c.code;
  std::vector<TurnBlock> blocks;
  for (const Timer& timer : c.timers) {
    const auto declaration =
        std::ranges::find(timer.mentions, timer.pos.line, [](const Token& name) { return name.pos.line; });
    for (const Token& name : timer.mentions) {
      if (declaration != timer.mentions.end())
        c.index.mention(name, declaration->pos);
      else
        c.diagnostics.report(name.pos, fmt::format("no timer is called '{}'", name.text),
                             "start it with 'in N turns as NAME'");
    }
    if (timer.alarms.empty()) continue;
    c.world.variables[timer.which].high = static_cast<Value>(timer.alarms.size());
    std::vector<Case> alarms;
    alarms.reserve(timer.alarms.size());
    for (const Alarm& alarm : timer.alarms)
      alarms.push_back(
          {std::ssize(alarms) + 1, code.sequence({code.assign(timer.which, ExprId::zero), alarm.code})});
    const ExprId which = code.variable(timer.which);
    const ExprId left = code.variable(timer.left);
    const StmtId count =
        code.sequence({code.assign(timer.left, code.apply(Op::subtract, left, ExprId::one)),
                       code.branch(code.is(left, 0), code.select(which, std::move(alarms)))});
    // `check` sets counters back to give the player more time, which must not start a timer that stands
    // still.
    blocks.push_back({code.branch(code.is(which, 0), {}, count), timer.pos});
  }
  return blocks;
}

}  // namespace faden::compiler
