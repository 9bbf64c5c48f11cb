#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compile/effects.hpp"
#include "compile/naming.hpp"
#include "compile/passes.hpp"
#include "compile/paths.hpp"
#include "compile/props.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

// Those of Trait come first, in its order.
constexpr std::array<std::string_view, 21> trait_words{
    "fixed",    "scenery", "person", "wearable", "container", "surface", "openable",
    "lockable", "light",   "solid",  "proper",   "edible",    "switch",  "seat",
    "vehicle",  "open",    "locked", "lit",      "in",        "carried", "worn"};

constexpr std::array<std::string_view, 6> other_item_keywords{"picture", "var",     "patrols",
                                                              "wanders", "follows", "first"};

std::optional<Location> read_start(Compilation& c, Tokens& tokens, std::string_view word) {
  if (word != "in") return word == "worn" ? Location::worn : Location::carried;
  if (tokens.accept("nowhere")) return Location::nowhere;
  if (tokens.sees("player")) tokens.fail(tokens.peek().pos, "'player' is no place", "write 'carried'");
  const Symbol* symbol = expect_symbol(c, tokens, c.names, {NameKind::place, NameKind::item});
  if (symbol == nullptr) return std::nullopt;
  if (symbol->kind == NameKind::item) return location_of(ItemId{symbol->index});
  return location_of(c.world, PlaceId{symbol->index});
}

void read_trait(Compilation& c, Tokens& tokens, ItemId id, bool is_own) {
  Item& item = c.world.items[id];
  const auto index = tokens.expect_one_of(trait_words, "a trait");
  if (!index) return;
  const std::string_view word = trait_words[*index];
  if (*index <= number(Trait::vehicle)) item.traits |= bit(static_cast<Trait>(*index));
  if (word == "switch") declare_switch(c, id, tokens.accept("on"));
  if (word == "scenery" || word == "person") item.traits |= bit(Trait::fixed);
  if (word == "worn") item.traits |= bit(Trait::wearable);
  if (word == "open") first_of(c, id, Field::open) = 1;
  if (word == "lit") first_of(c, id, Field::lit) = 1;
  if (word == "locked") first_of(c, id, Field::locked) = 1;
  if (word == "locked" || word == "lockable") {
    item.traits |= bit(Trait::openable);
    const auto key = tokens.accept("with") ? expect_item(c, tokens) : std::nullopt;
    if (key && item.key == Noun::none) item.key = *key;
  }
  if (word == "in" || word == "carried" || word == "worn") {
    const auto start = read_start(c, tokens, word);
    if (start && is_own) c.items[id].starts.push_back(*start);
  }
}

}  // namespace

void describe_item(Compilation& c, ItemId id) {
  Item& item = c.world.items[id];
  for (const Line* ancestor : c.items[id].lineage) {
    const bool is_own = ancestor == c.items[id].line;
    for (const Line& line : ancestor->block) {
      const std::string keyword = keyword_of(line);
      if (!is_among(keyword, trait_words) && !is_among(keyword, naming_keywords) && keyword != "picture")
        continue;
      expect_no_block(c, line);
      Tokens tokens(line, c);
      if (is_among(keyword, naming_keywords)) {
        read_naming_line(tokens, item, is_own);
      } else if (tokens.accept("picture")) {
        if (!item.picture) item.picture = read_picture(c, tokens);
      } else {
        do read_trait(c, tokens, id, is_own);
        while (tokens.accept(","));
        tokens.expect_end();
      }
    }
  }
  if (item.is(Trait::lockable) && item.key == Noun::none) {
    c.diagnostics.report(item.pos, fmt::format("'{}' is lockable, but has no key", item.name),
                         "add 'locked with KEY', or write 'lockable with KEY'");
  }
}

void read_item_rules(Compilation& c, ItemId id) {
  const Scope scope{.owner = c.world.items[id].name, .self = id};
  bool is_described = false;
  for (const Line* ancestor : c.items[id].lineage) {
    Lines description;
    for (const Line& line : ancestor->block) {
      const std::string keyword = keyword_of(line);
      for (const Keywords parts :
           std::initializer_list<Keywords>{trait_words, naming_keywords, rule_keywords, other_item_keywords})
        c.index.offer_at(line, parts);
      if (is_among(keyword, rule_keywords))
        read_rule(c, line, scope).is_copied = ancestor != c.items[id].line;
      else if (!is_among(keyword, trait_words) && !is_among(keyword, naming_keywords) &&
               !is_among(keyword, other_item_keywords))
        description.push_back(&line);
    }
    if (!description.empty() && !std::exchange(is_described, true))
      c.items[id].description = read_description(c, description, scope);
  }
}

}  // namespace faden::compiler
