#include "world/builder.hpp"

#include <algorithm>

namespace faden {

Builder::Builder(Code& code) : code_(code) {
  if (!code_.exprs.empty()) return;
  code_.exprs.add({.value = 0});
  code_.exprs.add({.value = 1});
  code_.stmts.add({});
}

ExprId Builder::constant(Number value) {
  if (value == 0 || value == 1) return value == 0 ? ExprId::zero : ExprId::one;
  return code_.exprs.add({.value = value});
}

ExprId Builder::variable(VarId variable) {
  return code_.exprs.add({.op = Op::variable, .value = number(variable)});
}

ExprId Builder::local(Local local) { return code_.exprs.add({.op = Op::local, .value = number(local)}); }

ExprId Builder::roll(int count, int sides) {
  return code_.exprs.add({.op = Op::roll, .sides = sides, .value = count});
}

ExprId Builder::apply(Op op, ExprId a, ExprId b, ExprId c) {
  if (code_[a].op == Op::constant) {
    const Number first = code_[a].value;
    if (op == Op::negation) return constant(first == 0 ? 1 : 0);
    if (op == Op::both) return first != 0 ? b : a;
    if (op == Op::either) return first != 0 ? a : b;
    if (op == Op::choose) return first != 0 ? b : c;
    if (is_arithmetic(op) && code_[b].op == Op::constant)
      return constant(arithmetic(op, first, code_[b].value));
  }
  if ((op == Op::both && b == ExprId::one) || (op == Op::either && b == ExprId::zero)) return a;
  return code_.exprs.add({.op = op, .a = a, .b = b, .c = c});
}

ExprId Builder::property(Property which, ExprId of) {
  return code_.exprs.add({.op = Op::property, .a = of, .value = number(which)});
}

ExprId Builder::field(ExprId item, Field which) {
  return code_.exprs.add({.op = Op::field, .a = item, .value = number(which)});
}

// A tree rather than a chain, so that a long list does not become a deep recursion.
ExprId Builder::fold(Op op, std::span<const ExprId> operands) {
  if (operands.empty()) return op == Op::both ? ExprId::one : ExprId::zero;
  if (operands.size() == 1) return operands.front();
  const std::size_t half = operands.size() / 2;
  const ExprId first = fold(op, operands.first(half));
  return apply(op, first, fold(op, operands.subspan(half)));
}

ExprId Builder::has_trait(ExprId item, unsigned bits) {
  const ExprId traits = property(Property::traits, item);
  return apply(Op::bits_in_common, traits, constant(bits));
}

ExprId Builder::in_hands(ExprId item) {
  const ExprId location = field(item, Field::location);
  return any({is(location, Location::carried), is(location, Location::worn)});
}

StmtId Builder::sequence(const std::vector<StmtId>& parts) {
  std::vector<Case> cases;
  for (const StmtId part : parts) {
    if (part != StmtId::nothing) cases.push_back({std::ssize(cases), part});
  }
  if (cases.size() < 2) return cases.empty() ? StmtId::nothing : cases.front().body;
  return code_.stmts.add({.op = Do::sequence, .cases = std::move(cases)});
}

StmtId Builder::branch(ExprId condition, StmtId body, StmtId otherwise) {
  if (code_[condition].op == Op::constant) return code_[condition].value != 0 ? body : otherwise;
  return code_.stmts.add({.op = Do::branch, .a = condition, .body = body, .otherwise = otherwise});
}

StmtId Builder::select(ExprId key, std::vector<Case> cases, StmtId otherwise) {
  std::erase_if(cases, [&](const Case& one) { return one.body == otherwise; });
  if (cases.empty()) return otherwise;
  std::ranges::sort(cases, {}, &Case::key);
  return code_.stmts.add({.op = Do::select, .a = key, .otherwise = otherwise, .cases = std::move(cases)});
}

StmtId Builder::assign(VarId variable, ExprId value) {
  return code_.stmts.add({.op = Do::assign, .subject = number(variable), .a = value});
}

StmtId Builder::set_field(ExprId item, Field which, ExprId value) {
  return code_.stmts.add({.op = Do::set_field, .subject = number(which), .a = value, .b = item});
}

StmtId Builder::bind(Local local, ExprId value) {
  return code_.stmts.add({.op = Do::bind, .subject = number(local), .a = value});
}

StmtId Builder::wrap(Do op, int subject, StmtId body) {
  return body == StmtId::nothing ? body : code_.stmts.add({.op = op, .subject = subject, .body = body});
}

StmtId Builder::block(Label label, StmtId body) { return wrap(Do::block, number(label), body); }

StmtId Builder::leave(Label label) { return code_.stmts.add({.op = Do::leave, .subject = number(label)}); }

StmtId Builder::jump(ExprId place, SiteId site) {
  return code_.stmts.add({.op = Do::jump, .subject = number(site), .a = place});
}

StmtId Builder::travel(StmtId body) { return wrap(Do::travel, 0, body); }

StmtId Builder::site(SiteId site, StmtId body) {
  return code_.stmts.add({.op = Do::site, .subject = number(site), .body = body});
}

StmtId Builder::narrate(StmtId body) { return wrap(Do::narrate, 0, body); }

StmtId Builder::tell(Telling telling, ExprId a, ExprId b) {
  code_.tellings.push_back(telling);
  return code_.stmts.add(
      {.op = Do::tell, .subject = static_cast<int>(code_.tellings.size()) - 1, .a = a, .b = b});
}

StmtId Builder::tell_text(std::string words, SourcePos pos, Style style) {
  return tell({Tell::text, number(code_.texts.add({std::move(words), pos})), style});
}

StmtId Builder::tell_typed(ExprId noun, Style style) {
  if (code_[noun].op != Op::local || code_[noun].value > number(Local::noun2)) return {};
  const TextId text = code_.texts.add({.pos = {}, .typed_noun = static_cast<int>(code_[noun].value) + 1});
  return tell({Tell::text, number(text), style});
}

StmtId Builder::message(Message message, std::optional<ExprId> item, std::optional<ExprId> other) {
  const ExprId none = constant(Noun::none);
  return narrate(tell({Tell::message, number(message)}, item.value_or(none), other.value_or(none)));
}

}  // namespace faden
