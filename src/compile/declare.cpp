#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "compile/guesses.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"

namespace faden::compiler {
namespace {

// The places come first, in the order of PlaceKind.
constexpr std::array<std::string_view, 29> declaration_keywords{
    "room",    "map",      "passage", "page",         "ending", "story", "var",      "item",
    "verb",    "topic",    "const",   "define",       "region", "kind",  "routine",  "on",
    "before",  "after",    "every",   "whenever",     "always", "never", "possible", "allow",
    "include", "messages", "faden",   "untranslated", "missing"};

bool has_room(Declaration& declaration, int count, int limit, std::string_view what) {
  if (count >= limit)
    declaration.rest.fail(declaration.line->pos,
                          fmt::format("the story passes the limit of {} {}", limit, what));
  return count < limit;
}

void declare_place(Compilation& c, Declaration& declaration, const Token& name, PlaceKind kind) {
  if (!has_room(declaration, c.world.places.size(), limits::places, "places")) return;
  // A place whose name is in error still gets an id, so that the errors inside it are found.
  declaration.index = c.world.places.size();
  declare_name(c, c.names, name, NameKind::place, declaration.index);
  Place place{.name = lower_case(name.text),
              .kind = kind,
              .pos = declaration.line->pos,
              .plain_title = std::string(name.text)};
  place.visited = c.world.variables.add({.name = place.name,
                                         .role = VarRole::visited,
                                         .type = VarType::truth,
                                         .high = 1,
                                         .is_fact = false,
                                         .pos = place.pos});
  const PlaceId id = c.world.places.add(std::move(place));
  if (kind == PlaceKind::page) c.world.pages.push_back(id);
}

Naming read_naming(Declaration& declaration, const Token& name) {
  Naming naming{.name = lower_case(name.text), .shown = std::string(name.text), .pos = declaration.line->pos};
  const SourcePos pos = declaration.rest.peek().pos;
  if (const auto shown = declaration.rest.accept_plain_string()) naming.shown = trim(*shown);
  if (naming.shown.empty())
    declaration.rest.fail(pos, "this name is empty", "write what the player calls it");
  return naming;
}

void declare_item(Compilation& c, Declaration& declaration, const Token& name) {
  if (!has_room(declaration, c.world.items.size(), limits::items, "items")) return;
  declaration.index = c.world.items.size();
  const bool is_named = declare_name(c, c.names, name, NameKind::item, declaration.index) != nullptr;
  Item item{read_naming(declaration, name)};
  item.first_field = VarId{c.world.variables.size()};
  for (const std::string_view field : {"location", "open", "locked", "lit"}) {
    c.world.variables.add({.name = fmt::format("{}.{}", item.name, field),
                           .role = VarRole::item_field,
                           .type = field == "location" ? VarType::location : VarType::truth,
                           .pos = item.pos});
  }
  c.world.items.add(std::move(item));
  ItemSource source{.line = declaration.line,
                    .key = is_named ? name.key : fmt::format("#{}", declaration.index)};
  if (declaration.rest.accept("like")) source.like = declaration.rest.expect_name("an item");
  if (const Token& word = declaration.rest.peek(); word.is_name())
    declaration.rest.fail(word.pos, "an item's name is one word",
                          R"(write what the player sees in quotes: item lamp "brass lamp")");
  declaration.rest.expect_end();
  c.items.add(std::move(source));
}

void declare_named(Compilation& c, Declaration& declaration, int keyword) {
  const auto name = declaration.rest.expect_name("a name");
  if (!name) return;
  declaration.key = name->key;
  if (keyword <= number(PlaceKind::ending)) {
    declare_place(c, declaration, *name, static_cast<PlaceKind>(keyword));
  } else if (declaration.keyword == "item") {
    declare_item(c, declaration, *name);
  } else if (declaration.keyword == "var") {
    if (declare_name(c, c.names, *name, NameKind::variable, -1) != nullptr) declaration.index = 0;
  } else if (declaration.keyword == "topic") {
    declaration.index = static_cast<int>(c.world.topics.size());
    declare_name(c, c.topics, *name, NameKind::topic, declaration.index);
    c.world.topics.push_back(read_naming(declaration, *name));
  } else if (declaration.keyword == "routine") {
    declare_name(c, c.routine_names, *name, NameKind::routine, static_cast<int>(c.routines.size()));
    c.routines.push_back({declaration.line, lower_case(name->text)});
    declaration.index = static_cast<int>(c.routines.size()) - 1;
  } else if (declaration.keyword == "const" || declaration.keyword == "define") {
    const NameKind kind = declaration.keyword == "const" ? NameKind::constant : NameKind::definition;
    if (declare_name(c, c.names, *name, kind, static_cast<int>(c.definitions.size())) == nullptr) return;
    declaration.index = static_cast<int>(c.definitions.size());
    declaration.rest.expect("=");
    expect_no_block(c, *declaration.line);
    c.definitions.push_back({declaration.rest});
  } else if (declaration.keyword == "region") {
    declaration.index = static_cast<int>(c.regions.size());
    declare_name(c, c.names, *name, NameKind::region, declaration.index);
    c.regions.emplace_back();
  } else if (declaration.keyword == "kind") {
    declare_name(c, c.names, *name, NameKind::kind, static_cast<int>(c.kinds.size()));
    declaration.index = static_cast<int>(c.kinds.size());
    declaration.rest.accept_string();
    c.kinds.push_back({declaration.line, declaration.rest.accept("like")
                                             ? declaration.rest.expect_name("an item")
                                             : std::nullopt});
    declaration.rest.expect_end();
  } else if (is_among(name->key, builtin_names)) {
    declaration.index = find_symbol(c.verbs, name->key)->index;
  } else if (name->key == "any") {
    declaration.rest.fail(name->pos, "'any' stands for all verbs", "choose another name");
  } else if (declare_name(c, c.verbs, *name, NameKind::verb, c.world.verbs.size()) != nullptr) {
    declaration.index = number(c.world.verbs.add({.name = lower_case(name->text)}));
  }
}

}  // namespace

void declare(Compilation& c, const Line& line, Tokens tokens) {
  if (const auto hint = hint_for_guess(GuessAt::margin, tokens.peek().text))
    tokens.fail(tokens.peek().pos, fmt::format("'{}' starts no declaration", tokens.peek().text), *hint);
  const auto keyword = tokens.expect_one_of(declaration_keywords, "a declaration");
  if (!keyword) return;
  Declaration declaration{&line, std::string(declaration_keywords[*keyword]), std::move(tokens)};
  const auto* last_named = std::ranges::find(declaration_keywords, "routine");
  const bool is_named =
      *keyword <= last_named - declaration_keywords.begin() && declaration.keyword != "story";
  c.index.add_section(line, is_named);
  if (is_named) declare_named(c, declaration, *keyword);
  if (!is_named || declaration.index >= 0) c.declarations.push_back(std::move(declaration));
}

}  // namespace faden::compiler
