#include "compile/hooks.hpp"

#include <algorithm>

#include "compile/props.hpp"
#include "world/common_verbs.hpp"

namespace faden::compiler {
namespace {

bool is_hooked(const Compilation& c, VerbId id) {
  const Verb& verb = c.world.verbs[id];
  return !verb.builtin && !verb.numbers && !has_phrase(c.world, id);
}

// Where a trait gives the verb something to do.
ExprId needed_by_traits(Compilation& c, std::string_view verb) {
  Builder& code = c.code;
  const ExprId item = code.local(Local::noun1);
  if (verb == "eat") return code.has_trait(item, bit(Trait::edible));
  if (verb.starts_with("switch_")) return code.has_trait(item, bit(Trait::switch_));
  if (verb == "enter") return code.has_trait(item, seat_traits);
  if (verb == "exit")
    return code.any({code.all({code.is(item, Noun::none), is_seated(c)}), is_seated_in(c, item)});
  return ExprId::zero;
}

// It may hold where the rule does not fit, but never fails where it does.
ExprId might_fit(Compilation& c, const Rule& rule) {
  Builder& code = c.code;
  std::vector<ExprId> tests;
  if (is_item(c.world, rule.noun1)) tests.push_back(code.is(code.local(Local::noun1), rule.noun1));
  if (is_item(c.world, rule.noun2)) tests.push_back(code.is(code.local(Local::noun2), rule.noun2));
  if (rule.owner == Rule::Owner::place)
    tests.push_back(code.is(code.variable(c.world.player.place), rule.owner_index));
  return code.all(tests);
}

}  // namespace

void hook_common_verb(Compilation& c, std::string_view name) {
  const std::string key(name);
  if (find_symbol(c.verbs, key) != nullptr) return;
  const VerbId id = c.world.verbs.add({.name = key, .shapes = find_common_verb(name)->shapes});
  c.verbs.emplace(key, Symbol{NameKind::verb, number(id), {}, key});
  for (Rule& rule : c.rules) {
    if (rule.fits_any_verb) rule.verbs.push_back(id);
  }
}

std::optional<VerbId> accept_common_verb(Compilation& c, Tokens& tokens) {
  // `on enter` is about places, unless a seat needs the verb.
  const auto can_hook = [](std::string_view name) { return name != "enter" && name != "exit"; };
  for (const CommonVerb& verb : common_verbs()) {
    if (can_hook(verb.name) && verb.name.find('_') == std::string_view::npos)
      tokens.offer(verb.name, NameKind::verb);
  }
  const std::string first = tokens.peek().key;
  const std::string second = tokens.peek(1).key;
  const bool is_switching = first == "switch" && find_symbol(c.verbs, first) == nullptr;
  const bool is_me = first == "examine" && find_symbol(c.names, second) == nullptr &&
                     find_symbol(c.topics, second) == nullptr;
  const bool has_two_words = (is_switching || is_me) && find_common_verb(first + "_" + second) != nullptr;
  if (!has_two_words &&
      (find_common_verb(first) == nullptr || !can_hook(first) || find_symbol(c.verbs, first) != nullptr))
    return std::nullopt;
  const std::string name = has_two_words ? first + "_" + second : first;
  tokens.next();
  if (has_two_words) tokens.next();
  hook_common_verb(c, name);
  return VerbId{find_symbol(c.verbs, name)->index};
}

void settle_common_verbs(Compilation& c) {
  Table<VerbId, std::vector<const Rule*>> rules(c.world.verbs.size());
  for (const Rule& rule : c.rules) {
    if (rule.fits_any_verb) continue;
    for (const VerbId id : rule.verbs) {
      rules[id].push_back(&rule);
      if (rule.noun1 != Noun::none) c.world.verbs[id].ruled[0].push_back(rule.noun1);
      if (rule.noun2 != Noun::none) c.world.verbs[id].ruled[1].push_back(rule.noun2);
    }
  }
  for (const VerbId id : c.world.verbs.ids()) {
    if (!is_hooked(c, id)) continue;
    std::vector<ExprId> uses{needed_by_traits(c, c.world.verbs[id].name)};
    for (const Rule* rule : rules[id]) uses.push_back(might_fit(c, *rule));
    c.world.verbs[id].offered = c.code.any(uses);
  }
}

}  // namespace faden::compiler
