#include "check/model/path_state.hpp"

#include <algorithm>
#include <numeric>

#include "engine/scope_rules.hpp"

namespace faden::check {
namespace {

// The constant that the guard equates this term with.
std::optional<TermId> pinned_value(const Terms& terms, const Conjunction& guard, TermId id) {
  for (const TermId literal : guard) {
    const Term& term = terms[literal];
    const bool is_equality = term.kind == Term::Kind::arithmetic && term.value == number(Op::equal);
    if (is_equality && term.a == id && terms.constant_value(term.b)) return term.b;
  }
  return std::nullopt;
}

std::optional<bool> truth_under(const Terms& terms, const Conjunction& guard, TermId id, int depth) {
  if (const auto known = terms.constant_value(id)) return *known != 0;
  for (const TermId literal : guard) {
    if (literal == id) return true;
    if (terms[literal].kind == Term::Kind::negation && terms[literal].a == id) return false;
  }
  const Term& term = terms[id];
  if (term.kind == Term::Kind::arithmetic && term.value == number(Op::equal) &&
      terms.constant_value(term.b)) {
    const auto value = pinned_value(terms, guard, term.a);
    return value ? std::optional(*value == term.b) : std::nullopt;
  }
  const bool is_connective = term.kind == Term::Kind::both || term.kind == Term::Kind::either;
  if (depth == 0 || (!is_connective && term.kind != Term::Kind::negation)) return std::nullopt;
  const auto a = truth_under(terms, guard, term.a, depth - 1);
  if (!is_connective) return a ? std::optional(!*a) : std::nullopt;
  const auto b = truth_under(terms, guard, term.b, depth - 1);
  const bool decisive = term.kind == Term::Kind::either;
  if (a == decisive || b == decisive) return decisive;
  return a && b ? std::optional(!decisive) : std::nullopt;
}

// The condition that holds just when one of these is taken. They are sorted, and agree in their first `depth`
// decisions.
TermId disjunction(Terms& terms, std::span<const PathState> paths, std::size_t depth) {
  TermId result = TermId::no;
  while (!paths.empty()) {
    if (paths.front().decisions.size() == depth) return TermId::yes;
    const TermId literal = paths.front().decisions[depth];
    const auto differs = [&](const PathState& path) { return path.decisions[depth] != literal; };
    const auto count = static_cast<std::size_t>(std::ranges::find_if(paths, differs) - paths.begin());
    result = terms.either(result, terms.both(literal, disjunction(terms, paths.first(count), depth + 1)));
    paths = paths.subspan(count);
  }
  return result;
}

bool add_to_guard(Terms& terms, PathState& path, TermId condition) {
  const TermId open = settled(terms, path, condition);
  if (open == TermId::no || open == TermId::yes) return open == TermId::yes;
  const Term term = terms[open];
  if (term.kind == Term::Kind::both)
    return add_to_guard(terms, path, term.a) && add_to_guard(terms, path, term.b);
  if (term.kind == Term::Kind::negation && terms[term.a].kind == Term::Kind::either) {
    const Term inner = terms[term.a];
    return add_to_guard(terms, path, terms.negation(inner.a)) &&
           add_to_guard(terms, path, terms.negation(inner.b));
  }
  path.guard.push_back(open);
  return true;
}

}  // namespace

TermId settled(Terms& terms, const PathState& path, TermId condition) {
  constexpr int depth = 3;
  const auto truth = truth_under(terms, path.guard, condition, depth);
  return truth ? terms.constant(*truth ? 1 : 0) : condition;
}

bool assume(Terms& terms, PathState& path, TermId condition) {
  const std::size_t known = path.guard.size();
  if (!add_to_guard(terms, path, condition)) return false;
  if (path.guard.size() > known) path.decisions.push_back(condition);
  return true;
}

void merge_paths(Terms& terms, std::vector<PathState>& paths) {
  if (paths.size() < 2) return;
  const auto deeds = [](const PathState& path) { return std::tie(path.updates, path.locals); };
  std::ranges::sort(
      paths, {}, [](const PathState& path) { return std::tie(path.updates, path.locals, path.decisions); });
  std::vector<PathState> merged;
  for (std::span<PathState> rest = paths; !rest.empty();) {
    const auto differs = [&](const PathState& path) { return deeds(path) != deeds(rest.front()); };
    const auto alike = rest.first(std::ranges::find_if(rest, differs) - rest.begin());
    rest = rest.subspan(alike.size());
    PathState& first = alike.front();
    if (alike.size() > 1) {
      const auto shared =
          std::ranges::mismatch(first.decisions, alike.back().decisions).in1 - first.decisions.begin();
      const TermId remainder = disjunction(terms, alike, shared);
      Conjunction decisions = std::move(first.decisions);
      decisions.resize(shared);
      decisions.push_back(remainder);
      first.decisions = first.guard = {};
      for (const PathState& path : alike) first.luck |= path.luck;
      if (!std::ranges::all_of(decisions, [&](TermId decision) { return assume(terms, first, decision); }))
        continue;
    }
    merged.push_back(std::move(first));
  }
  paths = std::move(merged);
}

// All states at once, as `ScopeRules` asks about them.
struct TermWriter::Facts {
  using Truth = TermId;
  using Where = TermId;

  TermWriter& writer;
  const PathState& path;
  const World& world = writer.world_;
  Terms& terms = writer.terms_;

  static TermId truth(bool value) { return value ? TermId::yes : TermId::no; }
  TermId both(TermId first, auto second) const {
    return first == TermId::no ? first : terms.both(first, second());
  }
  TermId either(TermId first, auto second) const {
    return first == TermId::yes ? first : terms.either(first, second());
  }
  TermId negation(TermId value) const { return terms.negation(value); }
  TermId at(Location location) const { return terms.constant(number(location)); }
  // The room of an item is the greatest of the locations around it. That is compared case by case, since
  // an abstraction may know where an item is not, and not where it is.
  TermId same(TermId a, TermId b) const {
    const Term term = terms[b];
    if (term.kind == Term::Kind::choose && term.c == TermId::no) {
      const TermId is_first = both(term.a, [&] { return same(a, term.b); });
      return either(is_first, [&] { return both(negation(term.a), [&] { return same(a, term.c); }); });
    }
    if (term.kind != Term::Kind::arithmetic || term.value != number(Op::maximum)) return writer.equal(a, b);
    const auto is_greatest = [&](TermId one, TermId other) {
      return both(same(a, one), [&] { return negation(terms.arithmetic(Op::greater, other, one)); });
    };
    return either(is_greatest(term.a, term.b), [&] { return is_greatest(term.b, term.a); });
  }

  TermId here() const { return writer.read(path, world.player.here); }
  TermId where(ItemId item) const { return flag(item, Field::location); }
  TermId flag(ItemId item, Field field) const { return writer.read(path, world.items[item].field(field)); }
  TermId holds(ExprId condition) const { return writer.value(path, condition); }

  TermId in_holder(TermId location, auto test) const {
    const Term term = terms[location];
    const ItemId inner = term.kind == Term::Kind::variable
                             ? writer.model_.item_located_by(static_cast<VarId>(term.value))
                             : Noun::none;
    TermId found = TermId::no;
    for (const ItemId holder : world.items.ids()) {
      if (inner == Noun::none || writer.whereabouts_[inner].holders.contains(holder))
        found =
            terms.either(found, both(same(location, at(location_of(holder))), [&] { return test(holder); }));
    }
    return found;
  }
  TermId in_place(TermId location, auto test) const {
    TermId found = TermId::no;
    for (const PlaceId place : world.places.ids()) {
      const auto is_there = [&] {
        return terms.is(terms.property(Property::place, location), number(place));
      };
      found = terms.either(found, both(test(place), is_there));
    }
    return found;
  }
  TermId related(TileRelation relation, TermId from, TermId to) const {
    return terms.related(relation, from, to);
  }
  // Holders are followed only as deep as they can nest, since the terms cannot know that none is in itself.
  TermId outward(ItemId item, auto passes, auto test) const {
    std::map<std::pair<ItemId, int>, TermId> known;
    const auto follow = [&](const auto& self, ItemId inner, int depth) -> TermId {
      if (const auto entry = known.find({inner, depth}); entry != known.end()) return entry->second;
      TermId found = test(inner);
      for (const ItemId holder : writer.whereabouts_[inner].holders) {
        if (depth == 0 || found == TermId::yes) break;
        const TermId is_inside =
            both(same(where(inner), at(location_of(holder))), [&] { return passes(holder); });
        found = terms.either(found, both(is_inside, [&] { return self(self, holder, depth - 1); }));
      }
      return known[{inner, depth}] = found;
    };
    return follow(follow, item, writer.nesting_);
  }
};

TermWriter::TermWriter(Model& model, const AllWhereabouts& whereabouts, std::optional<int> forced_face)
    : model_(model),
      world_(*model.world),
      terms_(model.terms),
      whereabouts_(whereabouts),
      forced_face_(forced_face),
      telling_sums_(world_.code) {
  std::set<ItemId> enclosed_holders;
  for (const Whereabouts& one : whereabouts) {
    std::ranges::copy_if(one.holders, std::inserter(enclosed_holders, enclosed_holders.end()),
                         [&](ItemId holder) { return !whereabouts[holder].holders.empty(); });
  }
  nesting_ = static_cast<int>(enclosed_holders.size()) + 1;
}

TermId TermWriter::read(const PathState& path, VarId id) {
  const auto update = std::ranges::lower_bound(path.updates, id, {}, &Update::variable);
  if (update != path.updates.end() && update->variable == id) return update->value;
  return terms_.variable(id, model_.bounds[id]);
}

void TermWriter::write(PathState& path, VarId id, TermId value) {
  if (!model_.is_variable(id)) return;
  value = terms_.clamped(value, model_.bounds[id]);
  if (model_.item_located_by(id) != Noun::none) {
    const ScopeRules scope(world_, Facts{*this, path});
    const auto count = [&](TermId location) { return settled(terms_, path, scope.is_in_hands(location)); };
    const TermId change = terms_.arithmetic(Op::subtract, count(value), count(read(path, id)));
    write(path, model_.held, terms_.arithmetic(Op::add, read(path, model_.held), change));
  }
  std::erase_if(path.updates, [&](const Update& update) { return update.variable == id; });
  if (value != read(path, id))
    path.updates.insert(std::ranges::lower_bound(path.updates, id, {}, &Update::variable), {id, value});
}

std::map<TermId, Luck> TermWriter::outcomes(const PathState& path, ExprId id) {
  std::map<ExprId, std::vector<int>> dice;
  const auto collect = [&](const auto& self, ExprId part) -> void {
    const Expr& expr = world_.code[part];
    for (const ExprId operand : {expr.a, expr.b, expr.c}) {
      if (operand != ExprId::zero) self(self, operand);
    }
    if (expr.op == Op::roll) dice[part] = telling_sums_.worth_trying(part, forced_face_);
  };
  collect(collect, id);
  constexpr std::size_t most_outcomes = 100'000;
  std::size_t count = 1;
  for (const auto& [roll, sums] : dice) count = std::min(count * sums.size(), most_outcomes + 1);
  std::map<TermId, Luck> terms;
  for (std::size_t outcome = 0; outcome < count && count <= most_outcomes; ++outcome) {
    std::size_t digits = outcome;
    for (const auto& [roll, sums] : dice) {
      sums_[roll] = sums[digits % sums.size()];
      digits /= sums.size();
    }
    terms[value(path, id)] |= path.luck & Luck().set(0, outcome == 0).set(1, outcome + 1 == count);
  }
  return terms;
}

TermId TermWriter::value(const PathState& path, ExprId id) {
  const Expr& expr = world_.code[id];
  const auto operand = [&](ExprId part) { return value(path, part); };
  const Facts logic{*this, path};
  switch (expr.op) {
    case Op::constant: return terms_.constant(expr.value);
    case Op::variable: {
      const TermId term = read(path, static_cast<VarId>(expr.value));
      return pinned_value(terms_, path.guard, term).value_or(term);
    }
    case Op::local: {
      const auto local =
          std::ranges::find(path.locals, static_cast<Local>(expr.value), &std::pair<Local, TermId>::first);
      if (local == path.locals.end()) return TermId::no;
      return pinned_value(terms_, path.guard, local->second).value_or(local->second);
    }
    case Op::roll: return terms_.constant(sums_[id]);
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::remainder:
    case Op::minimum:
    case Op::maximum:
    case Op::bits_in_common:
    case Op::equal:
    case Op::greater:
    case Op::less: {
      const TermId a = operand(expr.a);
      const TermId b = operand(expr.b);
      if (expr.op != Op::equal) return terms_.arithmetic(expr.op, a, b);
      if (terms_[a].kind == Term::Kind::variable)
        note_test(model_.item_located_by(static_cast<VarId>(terms_[a].value)), b);
      return equal(a, b);
    }
    case Op::both: return logic.both(operand(expr.a), [&] { return operand(expr.b); });
    case Op::either: return logic.either(operand(expr.a), [&] { return operand(expr.b); });
    case Op::negation: return terms_.negation(operand(expr.a));
    case Op::choose: {
      const std::array parts{operand(expr.a), operand(expr.b), operand(expr.c)};
      return terms_.choose(parts[0], parts[1], parts[2]);
    }
    case Op::property: return terms_.property(static_cast<Property>(expr.value), operand(expr.a));
    case Op::field:
    case Op::lies_in:
    case Op::encloses:
    case Op::has:
    case Op::sees: return about_item(path, expr);
    case Op::dark: return is_dark(path);
    case Op::hand_count: return read(path, model_.held);
  }
  return TermId::no;
}

TermId TermWriter::equal(TermId a, TermId b) {
  const auto location = terms_.constant_value(b);
  const ItemId item = terms_[a].kind == Term::Kind::variable
                          ? model_.item_located_by(static_cast<VarId>(terms_[a].value))
                          : Noun::none;
  if (item != Noun::none && location && is_in_hands(static_cast<Location>(*location)) &&
      !whereabouts_[item].can_be_held)
    return TermId::no;
  const ItemId other = terms_[b].kind == Term::Kind::variable
                           ? model_.item_located_by(static_cast<VarId>(terms_[b].value))
                           : Noun::none;
  if (item != Noun::none && other != Noun::none && notes_tested_locations)
    model_.meetings.insert({{item, other}, {other, item}});
  return terms_.equal(a, b);
}

TermId TermWriter::about_item(const PathState& path, const Expr& expr) {
  const TermId noun = value(path, expr.a);
  const Bounds nouns = terms_.bounds(noun);
  TermId result = TermId::no;
  for (Number item = std::max<Number>(nouns.low, 0); item <= nouns.high && is_item(world_, item); ++item) {
    const TermId answer = about(path, expr, static_cast<ItemId>(item));
    result = terms_.choose(terms_.is(noun, item), answer, result);
  }
  return result;
}

TermId TermWriter::about(const PathState& path, const Expr& expr, ItemId item) {
  const ScopeRules scope(world_, Facts{*this, path});
  if (expr.op == Op::field) return read(path, world_.items[item].field(static_cast<Field>(expr.value)));
  if (expr.op == Op::has) return cached(path, Op::has, item, [&] { return scope.has(item); });
  if (expr.op == Op::sees)
    return cached(path, Op::sees, item, [&] { return scope.sees(item, terms_.negation(is_dark(path))); });
  const TermId location = value(path, expr.b);
  if (expr.op == Op::encloses) return scope.encloses(item, location);
  if (const auto known = terms_.constant_value(location); known && notes_tested_locations)
    model_.tested_locations[item].insert(static_cast<Location>(*known));
  return scope.lies_in(item, location);
}

void TermWriter::note_test(ItemId item, TermId location) {
  const auto known = terms_.constant_value(location);
  if (item != Noun::none && known && notes_tested_locations &&
      place_at(*model_.world, static_cast<Location>(*known)))
    model_.tested_locations[item].insert(static_cast<Location>(*known));
}

// These terms are large, and most are asked for before the path has changed anything.
template <class Make>
TermId TermWriter::cached(const PathState& path, Op op, ItemId item, Make make) {
  if (!path.updates.empty()) return make();
  if (const auto known = scope_terms_.find({op, item}); known != scope_terms_.end()) return known->second;
  const TermId term = make();
  return scope_terms_[{op, item}] = term;
}

TermId TermWriter::is_dark(const PathState& path) {
  // The guard is left out, so that the term serves every path.
  const PathState unguarded{.updates = path.updates};
  return cached(path, Op::dark, Noun::none,
                [&] { return ScopeRules(world_, Facts{*this, unguarded}).is_dark(); });
}

TermId TermWriter::in_reach(const PathState& path, ItemId item) {
  return cached(path, Op::field, item, [&] {
    return ScopeRules(world_, Facts{*this, path}).in_reach(item, terms_.negation(is_dark(path)));
  });
}

TermId TermWriter::may_be_seen(ItemId item) {
  const PathState path;
  const ScopeRules scope(world_, Facts{*this, path});
  return terms_.either(scope.has(item), scope.sees(item, terms_.negation(is_dark(path))));
}

}  // namespace faden::check
