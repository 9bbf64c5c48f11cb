#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "compile/effects.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

// Those of Trait come first, in its order.
constexpr std::array<std::string_view, 17> trait_words{
    "fixed", "scenery", "person", "wearable", "container", "surface", "openable", "lockable", "light",
    "solid", "proper",  "open",   "locked",   "lit",       "in",      "carried",  "worn"};

constexpr std::array<std::string_view, 3> naming_keywords{"words", "gender", "forms"};
constexpr std::array<std::string_view, 2> other_item_keywords{"picture", "var"};

Value& first_of(Compilation& c, ItemId item, Field field) {
  return c.world.variables[c.world.items[item].field(field)].first;
}

void read_words(Tokens& tokens, Naming& naming) {
  do {
    const Token first = tokens.peek();
    if (tokens.sees_string()) {
      naming.words.push_back(tokens.expect_plain_string("a word"));
      continue;
    }
    if (tokens.at_end() || tokens.sees(",")) tokens.fail_expecting("a word");
    while (!tokens.at_end() && !tokens.sees(",")) tokens.next();
    naming.words.push_back(printable(tokens.source_since(first)));
  } while (tokens.accept(","));
}

// `is_own` is false for a line that is copied by `like`.
void read_naming_line(Tokens& tokens, Naming& naming, bool is_own) {
  static constexpr std::array<std::string_view, 4> genders{"m", "f", "n", "plural"};
  const Token keyword = tokens.next();
  if (keyword.key == "words") {
    read_words(tokens, naming);
  } else if (keyword.key == "gender") {
    const auto gender = static_cast<Gender>(tokens.expect_one_of(genders, "a gender").value_or(0) + 1);
    if (naming.gender == Gender::unknown) naming.gender = gender;
  } else {
    do {
      const int which = tokens.expect_one_of(case_names, "a case").value_or(0);
      std::string form = tokens.expect_plain_string("the name in that case");
      if (is_own) naming.forms[which] = std::move(form);
    } while (tokens.accept(","));
  }
  tokens.expect_end();
}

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
  if (*index <= number(Trait::proper)) item.traits |= bit(static_cast<Trait>(*index));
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

void settle_start(Compilation& c, ItemId id) {
  Item& item = c.world.items[id];
  std::vector<Location>& starts = c.items[id].starts;
  for (Location& start : starts) {
    const auto place = map_at(c.world, start) == nullptr ? place_at(c.world, start) : std::nullopt;
    if (place) start = static_cast<Location>(property(c.world, Property::landing, number(*place)));
  }
  std::ranges::sort(starts);
  starts.erase(std::ranges::unique(starts).begin(), starts.end());
  if (starts.size() == 2 && is_in_hands(starts[0]) && is_in_hands(starts[1])) starts = {Location::worn};
  const bool can_spread = item.is(Trait::fixed) && std::ranges::all_of(starts, [&](Location at) {
                            return place_at(c.world, at).has_value();
                          });
  if ((starts.size() > 1 && !can_spread) || (c.items[id].is_drawn && !starts.empty())) {
    c.diagnostics.report(item.pos, fmt::format("'{}' starts in several places", item.name),
                         "keep one of them; only scenery can be in several rooms");
  }
  if (starts.size() > 1) item.spread = starts;
  if (!starts.empty())
    first_of(c, id, Field::location) = number(starts.size() > 1 ? Location::spread : starts.front());
}

// What the built-in verbs can change.
void allow_builtin_changes(Compilation& c, ItemId id) {
  const Item& item = c.world.items[id];
  if (item.is(Trait::container) && !item.is(Trait::openable)) first_of(c, id, Field::open) = 1;
  if (!item.is(Trait::fixed) || is_in_hands(Location{first_of(c, id, Field::location)}))
    let_change(c, id, Field::location);
  if (item.is(Trait::openable)) let_change(c, id, Field::open);
  if (item.key != Noun::none) let_change(c, id, Field::locked);
  if (item.is(Trait::light) || first_of(c, id, Field::lit) != 0) let_change(c, id, Field::lit);
  for (int field = 0; field < number(Field::count); ++field) {
    Variable& variable = c.world.variables[item.field(Field{field})];
    if (variable.high == 0) variable.low = variable.high = variable.first;
  }
}

void check_not_inside_itself(Compilation& c, ItemId id) {
  ItemId holder = id;
  for (int steps = 0; holder != Noun::none && steps < c.world.items.size(); ++steps) {
    holder = holder_at(c.world, Location{first_of(c, holder, Field::location)});
    if (holder != id) continue;
    c.diagnostics.report(c.world.items[id].pos,
                         fmt::format("'{}' starts inside itself", c.world.items[id].name),
                         "put one of the items in a room");
    return;
  }
}

}  // namespace

void trace_lineages(Compilation& c) {
  Table<ItemId, ItemId> models(c.items.size(), Noun::none);
  for (const ItemId id : c.items.ids()) {
    if (!c.items[id].like) continue;
    Tokens name(Quoted{c.items[id].like->text, c.items[id].like->pos}, c);
    models[id] = expect_item(c, name).value_or(Noun::none);
  }
  for (const ItemId id : c.items.ids()) {
    ItemSource& item = c.items[id];
    item.lineage = {item.line};
    for (ItemId model = models[id]; model != Noun::none; model = models[model]) {
      if (model == id || std::ssize(item.lineage) > limits::nesting) {
        c.diagnostics.report(
            item.like->pos,
            fmt::format("'like' goes round in a cycle here, or on past the limit of {} items",
                        limits::nesting),
            "remove one 'like'");
        item.lineage.resize(1);
        break;
      }
      if (may_copy(c, *c.items[model].line, item.like->pos)) item.lineage.push_back(c.items[model].line);
    }
  }
}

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

void describe_topic(Compilation& c, Declaration& topic) {
  topic.rest.expect_end();
  for (const Line& line : topic.line->block) {
    expect_no_block(c, line);
    Tokens tokens(line, c);
    c.index.offer_at(line, naming_keywords);
    if (is_among(tokens.peek().key, naming_keywords))
      read_naming_line(tokens, c.world.topics[topic.index], true);
    else
      tokens.fail_expecting("'words', 'gender' or 'forms'",
                            "answer a topic with a rule in the person who is asked");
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

void make_door(Compilation& c, ItemId door, Location location) {
  c.world.items[door].traits |= bit(Trait::fixed) | bit(Trait::openable);
  c.items[door].starts.push_back(location);
}

void settle_items(Compilation& c) {
  for (const ItemId id : c.world.items.ids()) {
    settle_start(c, id);
    allow_builtin_changes(c, id);
  }
  for (const ItemId id : c.world.items.ids()) check_not_inside_itself(c, id);
}

}  // namespace faden::compiler
