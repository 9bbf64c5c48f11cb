#include "compile/compilation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/guesses.hpp"
#include "compile/limits.hpp"
#include "compile/offers.hpp"

namespace faden::compiler {
namespace {

std::string with_article(std::string_view noun) {
  return fmt::format("{} {}", noun.starts_with('i') ? "an" : "a", noun);
}

std::int64_t characters_in(const Line& line) {
  std::int64_t count = std::ssize(line.text);
  for (const Line& inner : line.block) count += characters_in(inner);
  return count;
}

void visit_lines(const Line& line, const std::function<void(const Line&)>& visit) {
  if (!line.is_prose()) visit(line);
  for (const Line& inner : line.block) visit_lines(inner, visit);
}

}  // namespace

Symbol* declare_name(Compilation& c, Namespace& space, const Token& name, NameKind kind, int index,
                     const std::string& prefix) {
  if (is_reserved(name)) {
    const Error error = reserved_word(name);
    c.diagnostics.report(name.pos, error.message, error.hint);
    return nullptr;
  }
  if (name.kind == Token::Kind::number && kind != NameKind::place) {
    c.diagnostics.report(name.pos, "only a place can be named by a number", "put a letter in the name");
    return nullptr;
  }
  const auto [entry, is_new] =
      space.try_emplace(prefix + name.key, Symbol{kind, index, name.pos, std::string(name.text)});
  c.index.mention(name, entry->second.pos);
  if (is_new) return &entry->second;
  const SourcePos first = entry->second.pos;
  c.diagnostics.report(name.pos, fmt::format("'{}' is declared twice", name.text),
                       fmt::format("rename it; the {} at {}:{} has that name", name_of(entry->second.kind),
                                   c.world.files[first.file].name, first.line));
  return nullptr;
}

const Symbol* find_symbol(const Namespace& space, const std::string& key) {
  const auto found = space.find(key);
  return found == space.end() ? nullptr : &found->second;
}

const Symbol* accept_symbol(Compilation& c, Tokens& tokens, NameKind kind) {
  offer_symbols(tokens, c.names, kind);
  const Symbol* symbol = find_symbol(c.names, tokens.peek().key);
  if (symbol == nullptr || symbol->kind != kind) return nullptr;
  c.index.mention(tokens.next(), symbol->pos);
  return symbol;
}

const Symbol* expect_symbol(Compilation& c, Tokens& tokens, const Namespace& space,
                            std::initializer_list<NameKind> kinds) {
  const auto is_wanted = [&](const Symbol& symbol) {
    return std::ranges::find(kinds, symbol.kind) != kinds.end();
  };
  const Symbol* symbol = tokens.peek().is_name() ? find_symbol(space, tokens.peek().key) : nullptr;
  if (symbol != nullptr) c.index.mention(tokens.peek(), symbol->pos);
  if (symbol != nullptr && is_wanted(*symbol)) {
    tokens.next();
    return symbol;
  }
  std::string wanted;
  for (const NameKind kind : kinds) {
    offer_symbols(tokens, space, kind);
    if (kind != NameKind::text || wanted.empty())
      wanted += fmt::format("{}{}", wanted.empty() ? "" : " or ", name_of(kind));
  }
  const auto name = tokens.expect_name(with_article(wanted));
  if (!name) return nullptr;
  if (symbol != nullptr) {
    tokens.fail(name->pos, fmt::format("'{}' is {}, but {} is needed here", name->text,
                                       with_article(name_of(symbol->kind)), with_article(wanted)));
    return nullptr;
  }
  std::vector<std::string> candidates;
  if (c.diagnostics.can_afford_suggestion(space.size())) {
    for (const auto& [key, other] : space) {
      if (is_wanted(other) && key.find('.') == std::string::npos) candidates.push_back(other.name);
    }
  }
  std::ranges::sort(candidates);
  tokens.fail(
      name->pos, fmt::format("no {} is called '{}'", wanted, name->text),
      hint_for_guess(GuessAt::name, name->key)
          .value_or(c.diagnostics.suggest(name->text, candidates, "declare it, or check the spelling")));
  return nullptr;
}

std::optional<PlaceId> expect_place(Compilation& c, Tokens& tokens) {
  const Symbol* symbol = expect_symbol(c, tokens, c.names, {NameKind::place});
  return symbol != nullptr ? std::optional(PlaceId{symbol->index}) : std::nullopt;
}

std::optional<ItemId> expect_item(Compilation& c, Tokens& tokens) {
  const Symbol* symbol = expect_symbol(c, tokens, c.names, {NameKind::item});
  return symbol != nullptr ? std::optional(ItemId{symbol->index}) : std::nullopt;
}

std::string line_seen_from(const Compilation& c, SourcePos from, SourcePos line) {
  return from.file == line.file ? fmt::format("line {}", line.line)
                                : fmt::format("{}:{}", c.world.files[line.file].name, line.line);
}

void expect_no_block(Compilation& c, const Line& line) {
  if (line.block.empty()) return;
  c.diagnostics.report(line.block.front().pos, "this line is indented, but the line above it takes no block",
                       "indent it as far as that line");
}

void for_each_line(const Compilation& c, const std::function<void(const Line&)>& visit) {
  for (const Declaration& declaration : c.declarations) visit_lines(*declaration.line, visit);
}

bool may_copy(Compilation& c, const Line& line, SourcePos where) {
  return c.copied_characters <= limits::copied_characters && may_copy(c, characters_in(line), where);
}

bool may_copy(Compilation& c, std::int64_t characters, SourcePos where) {
  if (c.copied_characters > limits::copied_characters) return false;
  c.copied_characters += characters;
  if (c.copied_characters <= limits::copied_characters) return true;
  c.diagnostics.report(where,
                       fmt::format("routines and copies of items expand past the limit of {} characters",
                                   limits::copied_characters),
                       "a passage is not copied: jump to one instead");
  return false;
}

}  // namespace faden::compiler
