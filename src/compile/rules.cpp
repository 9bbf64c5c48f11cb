#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compile/expressions.hpp"
#include "compile/hooks.hpp"
#include "compile/kinds.hpp"
#include "compile/numbers.hpp"
#include "compile/offers.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"
#include "compile/pauses.hpp"
#include "compile/statements.hpp"
#include "world/common_verbs.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

std::vector<VerbId> read_verbs(Compilation& c, Tokens& tokens, bool& fits_any) {
  std::vector<VerbId> verbs;
  const auto add_all = [&](auto fits) {
    for (const VerbId id : c.world.verbs.ids()) {
      if (fits(c.world.verbs[id])) verbs.push_back(id);
    }
  };
  do {
    if (tokens.accept("any")) {
      fits_any = true;
      add_all([](const Verb&) { return true; });
    } else if (tokens.accept("go")) {
      const auto way = tokens.accept_one_of(direction_names);
      add_all([&](const Verb& verb) { return verb.direction && (!way || number(*verb.direction) == *way); });
    } else if (const auto common = accept_common_verb(c, tokens)) {
      verbs.push_back(*common);
    } else if (const Symbol* symbol = expect_symbol(c, tokens, c.verbs, {NameKind::verb})) {
      verbs.push_back(VerbId{symbol->index});
    }
  } while (tokens.accept(","));
  std::ranges::sort(verbs);
  verbs.erase(std::ranges::unique(verbs).begin(), verbs.end());
  return verbs;
}

// The nouns that a rule's word can mean: an item, a topic, or both if they share their name.
std::vector<Noun> read_rule_noun(Compilation& c, Tokens& tokens, const Scope& scope) {
  if (tokens.accept("_")) return {};
  std::vector<Noun> nouns;
  const Symbol* topic = find_symbol(c.topics, tokens.peek().key);
  offer_symbols(tokens, c.topics, NameKind::topic);
  if (topic != nullptr) {
    nouns.push_back(Noun{c.world.items.size() + topic->index});
    c.index.mention(tokens.peek(), topic->pos);
  }
  if (topic != nullptr && !sees_noun(c, tokens))
    tokens.next();
  else if (tokens.may_take("self"))
    nouns.push_back(known_item(c, read_noun(c, tokens, scope)).value_or(Noun{}));
  else
    nouns.push_back(expect_item(c, tokens).value_or(Noun{}));
  return nouns;
}

std::size_t count_noun_words(const Tokens& tokens) {
  std::size_t count = 0;
  while (tokens.peek(count).is_name() && tokens.peek(count).key != "if") ++count;
  return count;
}

// Reads `[NOUN] [with NOUN]`, and gives what they require of an action.
std::vector<Requirement> read_rule_nouns(Compilation& c, Tokens& tokens, const Scope& scope, Rule& rule) {
  static constexpr std::array<std::string_view, 6> links{"with", "on", "in", "to", "from", "about"};
  const std::size_t words = count_noun_words(tokens);
  const SourcePos pos = tokens.peek().pos;
  const bool starts_with_link = words == 2 && is_among(tokens.peek().key, links);
  std::array<std::vector<Noun>, 2> nouns;
  std::vector<Requirement> requirements;
  const auto read_noun_or_kind = [&](int which) {
    const Token word = tokens.peek();
    const auto kind = find_symbol(c.topics, word.key) == nullptr ? accept_kind(c, tokens) : std::nullopt;
    if (!kind) return read_rule_noun(c, tokens, scope);
    rule.names_kind = true;
    requirements.push_back(
        {is_one_of(c, c.code.local(Local{which}), *kind), fmt::format("noun{} = {}", which + 1, word.text)});
    return std::vector<Noun>{};
  };
  tokens.offer("if");
  if (words > 0 && !starts_with_link) nouns[0] = read_noun_or_kind(0);
  tokens.offer("if");
  const bool second_is_self = words > 1 && tokens.peek(1).key == "self";
  if (words > 1 && tokens.expect_one_of(links, "a word between the nouns")) nouns[1] = read_noun_or_kind(1);
  if (scope.self != Noun::none) {
    rule.owner = second_is_self ? Rule::Owner::second_noun : Rule::Owner::first_noun;
    rule.owner_index = number(scope.self);
    if (!second_is_self && !nouns[0].empty() && nouns[0].back() != scope.self) {
      tokens.fail(pos, "inside an item, a rule's first noun is that item",
                  "leave it out, or end the rule's nouns with 'to self'");
    }
    nouns[second_is_self ? 1 : 0] = {scope.self};
  }
  for (int which = 0; which < 2 && !tokens.failed(); ++which) {
    if (nouns[which].empty()) continue;
    (which == 0 ? rule.noun1 : rule.noun2) = nouns[which].front();
    if (scope.self != Noun::none && second_is_self == (which == 1))
      continue;  // The dispatch has seen to that.
    std::vector<ExprId> fits;
    for (const Noun noun : nouns[which]) fits.push_back(c.code.is(c.code.local(Local{which}), noun));
    requirements.push_back({c.code.any(fits), fmt::format("noun{} = {}", which + 1,
                                                          naming_of(c.world, nouns[which].front()).name)});
  }
  return requirements;
}

StmtId guarded(Compilation& c, SiteId site, const std::vector<Requirement>& requirements, StmtId body) {
  StmtId code = body;
  std::vector<std::string> sources(requirements.size());
  for (int index = static_cast<int>(requirements.size()) - 1; index >= 0; --index) {
    const StmtId missed = c.code.narrate(c.code.tell({Tell::missed, number(site)}, c.code.constant(index)));
    code = c.code.branch(requirements[index].holds, code, missed);
    sources[index] = requirements[index].source;
  }
  c.world.sites[site].requirements = std::move(sources);
  return code;
}

// With `player in X`, the block's choices need no copy in every other place.
std::optional<PlaceId> required_place(const World& world, const std::vector<Requirement>& requirements) {
  const Code& code = world.code;
  for (const Requirement& requirement : requirements) {
    const Expr& test = code[requirement.holds];
    if (test.op != Op::equal || code[test.a].op != Op::variable || code[test.b].op != Op::constant ||
        code[test.a].value != number(world.player.place))
      continue;
    const auto place = static_cast<PlaceId>(code[test.b].value);
    if (number(place) >= world.places.size()) continue;  // after an error
    const PlaceKind kind = world.places[place].kind;
    if (is_walkable(kind) || kind == PlaceKind::passage) return place;
  }
  return std::nullopt;
}

}  // namespace

Rule& read_rule(Compilation& c, const Line& line, const Scope& outer, std::optional<PlaceId> place) {
  Tokens tokens(line, c);
  Rule rule{.phase = static_cast<Phase>(*tokens.accept_one_of(rule_keywords)), .pos = line.pos};
  if (place) {
    rule.owner = Rule::Owner::place;
    rule.owner_index = number(*place);
  }
  if (tokens.sees("enter") && find_symbol(c.verbs, "enter") == nullptr) {
    tokens.fail(tokens.peek().pos, "'on enter' belongs in a room or map, and has no nouns",
                "for a command, declare: verb enter \"enter _\"");
  }
  if (outer.self != Noun::none && find_symbol(c.verbs, tokens.peek().key) == nullptr &&
      find_common_verb(tokens.peek().key) == nullptr && sees_noun(c, tokens) && tokens.peek(1).text.empty())
    tokens.fail(tokens.peek().pos, "a rule needs a verb here",
                "to put an item on a surface, write 'in' for 'on'");
  rule.verbs = read_verbs(c, tokens, rule.fits_any_verb);
  Scope scope = outer;
  scope.has_nouns = true;
  name_number(c, rule, scope);
  std::vector<Requirement> requirements = read_rule_nouns(c, tokens, scope, rule);
  scope.whereabouts = whereabouts_of(c, rule, scope);
  const bool is_conditional = tokens.accept("if");
  if (is_conditional)
    std::ranges::move(read_requirements(c, tokens, scope), std::back_inserter(requirements));

  const SiteId site = enter_site(c, line, SiteKind::rule, scope);
  const int continues_before = c.continues;
  const StmtId body = read_body(c, line, tokens, scope,
                                rule.phase == Phase::after ? StmtId::nothing : c.code.leave(Label::action));
  rule.continues = c.continues != continues_before;
  rule.always_decides = !is_conditional && !rule.names_kind && !rule.continues;
  rule.code = guarded(c, site, requirements, c.code.site(site, body));
  return c.rules.emplace_back(std::move(rule));
}

StmtId read_block_if(Compilation& c, const Line& line, Tokens& tokens, SiteKind kind, Scope scope) {
  const bool is_conditional = kind == SiteKind::whenever || tokens.accept("if");
  const auto requirements = is_conditional ? read_requirements(c, tokens, scope) : std::vector<Requirement>{};
  if (!scope.whereabouts.place) scope.whereabouts.place = required_place(c.world, requirements);
  const SiteId site = enter_site(c, line, kind, scope);
  return guarded(c, site, requirements, c.code.site(site, read_body(c, line, tokens, scope)));
}

}  // namespace faden::compiler
