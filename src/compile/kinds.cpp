#include "compile/kinds.hpp"

#include <fmt/core.h>

#include "compile/effects.hpp"
#include "compile/expressions.hpp"
#include "compile/limits.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"

namespace faden::compiler {
namespace {

bool is_kind(const Compilation& c, const Token& word) {
  const Symbol* symbol = find_symbol(c.names, word.key);
  return symbol != nullptr ? symbol->kind == NameKind::kind : word.key == "item";
}

// How far ahead the kind stands that a condition is about. One that an outer loop has given a meaning counts
// only if there is no other.
std::optional<std::size_t> find_kind(const Compilation& c, const Tokens& tokens, const Scope& scope) {
  std::optional<std::size_t> taken;
  int brackets = 0;
  int inner_count = -1;  // the brackets around a `count` that is being skipped
  for (std::size_t at = 0; tokens.peek(at).kind != Token::Kind::end && brackets >= 0; ++at) {
    const Token& word = tokens.peek(at);
    const auto follows = [&](std::size_t back, std::string_view key) {
      return at >= back && tokens.peek(at - back).key == key;
    };
    if (word.key == "(" && follows(1, "count") && inner_count < 0) inner_count = brackets;
    brackets += word.key == "(" ? 1 : 0;
    if (word.key == ")" && --brackets == inner_count) inner_count = -1;
    const bool is_tested = follows(1, "is") || (follows(1, "not") && follows(2, "is"));
    if (inner_count >= 0 || is_tested || follows(1, ".") || !is_kind(c, word)) continue;
    if (find_let(scope, word.key) == nullptr) return at;
    if (!taken) taken = at;
  }
  return taken;
}

// An item or a kind, and what it is like.
struct Model {
  const Line* line;
  const std::optional<Token>* like;
  ItemKind* kind = nullptr;
  const Model* next = nullptr;
};

std::vector<Model> link_models(Compilation& c) {
  std::vector<Model> models;
  for (const ItemSource& item : c.items) models.push_back({item.line, &item.like});
  for (ItemKind& kind : c.kinds) models.push_back({kind.line, &kind.like, &kind});
  for (Model& model : models) {
    const std::optional<Token>& like = *model.like;
    if (!like) continue;
    Tokens name(Quoted{like->text, like->pos}, c);
    if (const Symbol* kind = accept_symbol(c, name, NameKind::kind))
      model.next = &models[c.items.size() + kind->index];
    else if (const auto item = expect_item(c, name))
      model.next = &models[number(*item)];
  }
  return models;
}

}  // namespace

void trace_lineages(Compilation& c) {
  const std::vector<Model> models = link_models(c);
  for (int index = 0; index < std::ssize(models); ++index) {
    const Model& own = models[index];
    std::vector<const Model*> lineage{&own};
    for (const Model* model = own.next; model != nullptr; model = model->next) {
      if (model == &own || std::ssize(lineage) > limits::nesting) {
        c.diagnostics.report(
            (*own.like)->pos,
            fmt::format("'like' goes round in a cycle here, or on past the limit of {} items",
                        limits::nesting),
            "remove one 'like'");
        lineage.resize(1);
        break;
      }
      if (!may_copy(c, *model->line, (*own.like)->pos)) break;
      lineage.push_back(model);
    }
    if (own.kind != nullptr) continue;
    for (const Model* model : lineage) {
      c.items[ItemId{index}].lineage.push_back(model->line);
      if (model->kind != nullptr) model->kind->members.push_back(ItemId{index});
    }
  }
}

std::optional<std::vector<ItemId>> accept_kind(Compilation& c, Tokens& tokens) {
  if (const Symbol* symbol = accept_symbol(c, tokens, NameKind::kind)) return c.kinds[symbol->index].members;
  if (!is_kind(c, tokens.peek())) return std::nullopt;
  tokens.next();
  std::vector<ItemId> all;
  for (const ItemId item : c.world.items.ids()) all.push_back(item);
  return all;
}

ExprId is_one_of(Compilation& c, ExprId noun, const std::vector<ItemId>& items) {
  std::vector<ExprId> fits;
  fits.reserve(items.size());
  for (const ItemId item : items) fits.push_back(c.code.is(noun, item));
  return c.code.any(fits);
}

void read_for_each(Compilation& c, Tokens& tokens, const Scope& scope, const MemberVisitor& visit) {
  const Token first = tokens.peek();
  const auto ahead = find_kind(c, tokens, scope);
  if (!ahead) {
    accept_kind(c, tokens);  // for an editor's cursor
    tokens.fail(first.pos, "this condition names no kind",
                "declare one with 'kind', or write 'item' for all");
    return;
  }
  if (!has_room_for_let(tokens, scope, first.pos)) return;
  const Tokens start = tokens;
  for (std::size_t skipped = 0; skipped < *ahead; ++skipped) tokens.next();
  Token name = tokens.peek();
  const Symbol* declared = find_symbol(c.names, name.key);
  name.pos = declared != nullptr ? declared->pos : SourcePos{};
  std::vector<ItemId> members = *accept_kind(c, tokens);
  const bool is_bare = *ahead == 0 && (tokens.at_end() || tokens.sees(")") || tokens.sees(":"));
  if (members.empty()) members.push_back(Noun::none);
  Scope inner = scope;
  inner.lets.push_back({name, free_local(scope), {}});
  for (const ItemId item : members) {
    const ExprId noun = c.code.constant(item);
    if (item != Noun::none) inner.lets.back().value = {Type::noun, noun};
    if (!is_bare) tokens = start;
    const ExprId condition = is_bare ? ExprId::one : read_condition(c, tokens, inner);
    if (!may_copy(c, std::ssize(tokens.source_since(first)), first.pos)) tokens.give_up();
    visit(noun, item == Noun::none ? ExprId::zero : condition, inner);
    if (tokens.failed()) return;
  }
}

Typed read_count(Compilation& c, Tokens& tokens, const Scope& scope) {
  std::vector<ExprId> terms;
  read_for_each(c, tokens, scope,
                [&](ExprId, ExprId condition, const Scope&) { terms.push_back(condition); });
  tokens.expect(")");
  if (terms.empty()) return {};
  return {Type::number, c.code.fold(Op::add, terms), 0, std::ssize(terms)};
}

}  // namespace faden::compiler
