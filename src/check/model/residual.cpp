#include "check/model/residual.hpp"

namespace faden::check {
namespace {

class Specialiser {
 public:
  Specialiser(const World& world, Noun noun1, Noun noun2, std::optional<PlaceId> place)
      : world_(world), nouns_{noun1, noun2}, place_(place) {}

  // False if control never comes out at the end.
  bool walk(StmtId id) {
    const Stmt& stmt = world_.code[id];
    if (id == world_.end_of_turn || stmt.op == Do::narrate) return true;
    if (stmt.op == Do::sequence) {
      for (const Case& part : stmt.cases) {
        if (!walk(part.body)) return false;
      }
      return true;
    }
    if (stmt.op == Do::branch || stmt.op == Do::select) return walk_choice(stmt);
    emit(number(stmt.op), stmt.subject);
    emit_value(stmt.a);
    emit_value(stmt.b);
    const bool is_structure =
        stmt.op == Do::block || stmt.op == Do::travel || stmt.op == Do::leave || stmt.op == Do::bind;
    if (stmt.op == Do::site) {
      residual.sites.push_back(SiteId{stmt.subject});
    } else if (!is_structure) {
      residual.is_idle = false;
      place_.reset();  // From here on the player may be elsewhere.
    }
    const bool comes_out = walk(stmt.body);
    emit(end_of_body, 0);
    if (stmt.op == Do::block || stmt.op == Do::travel) return true;
    return comes_out && stmt.op != Do::leave && stmt.op != Do::jump;
  }

  std::optional<Number> value_at_prompt(ExprId id) {
    menu_ = verb_menu(world_);
    return fold(id);
  }

  Residual residual;

 private:
  static constexpr Number end_of_body = -1;
  static constexpr Number first_operator = 100;

  void emit(Number kind, Number detail) { residual.tokens.insert(residual.tokens.end(), {kind, detail}); }

  bool walk_choice(const Stmt& stmt) {
    const auto key = fold(stmt.a);
    if (key && stmt.op == Do::select) return walk(selected(stmt, *key));
    if (key) return walk(*key != 0 ? stmt.body : stmt.otherwise);
    bool comes_out = false;
    const auto walk_arm = [&](Number label, StmtId arm) {
      emit(number(stmt.op), label);
      comes_out = walk(arm) || comes_out;
      emit(end_of_body, 0);
    };
    if (stmt.op == Do::branch) walk_arm(1, stmt.body);
    for (const Case& arm : stmt.cases) walk_arm(arm.key, arm.body);
    walk_arm(0, stmt.otherwise);
    emit(end_of_body, 1);
    return comes_out;
  }

  void emit_value(ExprId id) {
    if (const auto value = fold(id)) emit(first_operator, *value);
  }

  std::optional<Number> known_leaf(const Expr& expr) const {
    if (expr.op == Op::constant) return expr.value;
    if (expr.op == Op::local && expr.value <= number(Local::noun2)) return number(nouns_[expr.value]);
    if (expr.op != Op::variable) return std::nullopt;
    if (place_ && expr.value == number(world_.player.place)) return number(*place_);
    return menu_ && expr.value == number(*menu_) ? std::optional<Number>(0) : std::nullopt;
  }

  // Gives the value if it is known, and else emits what is left of the expression.
  std::optional<Number> fold(ExprId id) {
    const Expr& expr = world_.code[id];
    if (const auto value = known_leaf(expr)) return value;
    if (expr.op == Op::roll) residual.is_idle = false;
    const auto a = fold(expr.a);
    if (a && expr.op == Op::both) return *a != 0 ? fold(expr.b) : 0;
    if (a && expr.op == Op::either) return *a != 0 ? 1 : fold(expr.b);
    if (a && expr.op == Op::negation) return *a == 0 ? 1 : 0;
    if (a && expr.op == Op::choose) return fold(*a != 0 ? expr.b : expr.c);
    if (a && expr.op == Op::property) return property(world_, static_cast<Property>(expr.value), *a);
    if (a && expr.op == Op::field) return fold_field(expr, *a);
    // Any other operator is kept as it is, which is right whatever it means.
    const auto b = fold(expr.b);
    if (a && b && is_arithmetic(expr.op)) return arithmetic(expr.op, *a, *b);
    emit(first_operator + 1 + number(expr.op), expr.value);
    emit(a ? 1 : 0, a.value_or(0));
    emit(b ? 1 : 0, b.value_or(expr.sides));
    emit_value(expr.c);
    emit(end_of_body, expr.sides);
    return std::nullopt;
  }

  std::optional<Number> fold_field(const Expr& expr, Number noun) {
    if (!is_item(world_, noun)) return 0;
    const VarId id = world_.items[static_cast<ItemId>(noun)].field(static_cast<Field>(expr.value));
    if (world_.variables[id].low == world_.variables[id].high) return world_.variables[id].low;
    emit(first_operator + 1 + number(Op::field), number(id));
    return std::nullopt;
  }

  const World& world_;
  std::array<Noun, 2> nouns_;
  std::optional<PlaceId> place_;
  std::optional<VarId> menu_;
};

}  // namespace

std::optional<VarId> verb_menu(const World& world) {
  for (const VarId menu : world.menus) {
    if (world.variables[menu].name == "menu") return menu;
  }
  return std::nullopt;
}

std::optional<bool> known_offer(const World& world, const Action& action, std::optional<PlaceId> place) {
  const auto value = Specialiser(world, action.noun1, action.noun2, place)
                         .value_at_prompt(world.verbs[VerbId{action.index}].offered);
  return value ? std::optional(*value != 0) : std::nullopt;
}

Residual residual_of(const World& world, StmtId program, Noun noun1, Noun noun2,
                     std::optional<PlaceId> place) {
  Specialiser specialiser(world, noun1, noun2, place);
  specialiser.walk(program);
  return std::move(specialiser.residual);
}

}  // namespace faden::check
