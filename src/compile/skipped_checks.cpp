#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "compile/effects.hpp"
#include "compile/passes.hpp"
#include "compile/survey.hpp"

// A rule runs in place of the built-in verb and all its checks, which its author easily forgets.
namespace faden::compiler {
namespace {

// What a built-in verb would have made sure of.
struct WantedCheck {
  Local noun;
  Field field;  // `location` for being in hand, or `locked`
};

Noun noun_of(const Rule& rule, Local which) { return which == Local::noun1 ? rule.noun1 : rule.noun2; }

std::optional<WantedCheck> wanted_check(Compilation& c, const Rule& rule, Builtin verb) {
  const auto is_portable = [&](Noun noun) {
    return is_item(c.world, noun) && !c.world.items[noun].is(Trait::fixed);
  };
  switch (verb) {
    case Builtin::give:
    case Builtin::put:
    case Builtin::drop:
    case Builtin::wear:
      if (rule.noun1 == Noun::none || is_portable(rule.noun1)) return {{Local::noun1, Field::location}};
      break;
    case Builtin::lock:
    case Builtin::unlock:
      if (is_portable(rule.noun2)) return {{Local::noun2, Field::location}};
      break;
    case Builtin::open:
      if (is_item(c.world, rule.noun1) && first_of(c, rule.noun1, Field::locked) != 0)
        return {{Local::noun1, Field::locked}};
      break;
    default: break;
  }
  return std::nullopt;
}

bool makes_check(const Code& code, const Survey& found, WantedCheck check, Noun noun) {
  const auto is_it = [&](ExprId id) {
    const Expr& expr = code[id];
    if (expr.op == Op::local) return expr.value == number(check.noun);
    return noun == Noun::none || (expr.op == Op::constant && expr.value == number(noun));
  };
  // A rule that unlocks the thing itself has thought of the lock.
  const auto sets_it = [&](const Stmt* stmt) {
    return check.field == Field::locked && stmt->op == Do::set_field &&
           stmt->subject == number(Field::locked) && is_it(stmt->b);
  };
  return std::ranges::any_of(found.stmts, sets_it) || std::ranges::any_of(found.exprs, [&](const Expr* expr) {
           const bool asks_where =
               check.field == Field::location && (expr->op == Op::has || expr->op == Op::lies_in);
           return (asks_where || (expr->op == Op::field && expr->value == number(check.field))) &&
                  is_it(expr->a);
         });
}

bool has_effects(const World& world, const Survey& found) {
  return std::ranges::any_of(found.stmts, [&](const Stmt* stmt) {
    return stmt->op == Do::set_field || stmt->op == Do::jump ||
           (stmt->op == Do::assign && world.variables[VarId{stmt->subject}].role != VarRole::once);
  });
}

bool is_guarded_earlier(const Compilation& c, const Rule& rule, VerbId verb, WantedCheck check) {
  return std::ranges::any_of(c.rules, [&](const Rule& other) {
    const auto covers = [](Noun general, Noun special) {
      return general == Noun::none || general == special;
    };
    return covers(other.noun1, rule.noun1) && covers(other.noun2, rule.noun2) &&
           std::tuple(other.phase, other.owner, &other) < std::tuple(rule.phase, rule.owner, &rule) &&
           std::ranges::binary_search(other.verbs, verb) &&
           makes_check(c.world.code, survey(c.world.code, other.code), check, noun_of(rule, check.noun));
  });
}

std::string skipped_check_message(const World& world, const Rule& rule, WantedCheck check) {
  const Noun noun = noun_of(rule, check.noun);
  const std::string name = noun == Noun::none ? "noun1" : world.items[noun].name;
  if (check.field == Field::locked)
    return fmt::format("this rule also runs while {0} is locked; add 'if {0} is not locked'", name);
  return fmt::format("this rule also runs when the player does not hold {0}; add 'if has {0}'", name);
}

}  // namespace

void note_skipped_checks(Compilation& c) {
  for (const Rule& rule : c.rules) {
    if (rule.phase == Phase::after || rule.fits_any_verb || rule.continues || rule.is_copied) continue;
    // Whoever lets `use` do it too does not mind where the thing is.
    if (std::ranges::binary_search(rule.verbs, *find_verb(c.world, Builtin::use))) continue;
    for (const VerbId verb : rule.verbs) {
      const auto builtin = c.world.verbs[verb].builtin;
      const auto check = builtin ? wanted_check(c, rule, *builtin) : std::nullopt;
      if (!check) continue;
      const Survey found = survey(c.world.code, rule.code);
      if (!has_effects(c.world, found) ||
          makes_check(c.world.code, found, *check, noun_of(rule, check->noun)) ||
          is_guarded_earlier(c, rule, verb, *check))
        continue;
      c.world.remarks.push_back(
          {RemarkKind::note, rule.pos, "", skipped_check_message(c.world, rule, *check)});
      break;
    }
  }
}

}  // namespace faden::compiler
