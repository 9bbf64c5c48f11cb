#include "compile/compile.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "compile/awards.hpp"
#include "compile/calls.hpp"
#include "compile/definitions.hpp"
#include "compile/effects.hpp"
#include "compile/expressions.hpp"
#include "compile/followers.hpp"
#include "compile/habits.hpp"
#include "compile/hooks.hpp"
#include "compile/menus.hpp"
#include "compile/naming.hpp"
#include "compile/numbers.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"
#include "compile/pauses.hpp"
#include "compile/props.hpp"
#include "compile/routines.hpp"
#include "compile/statements.hpp"
#include "compile/timers.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

constexpr std::array<std::string_view, 3> claim_keywords{"always", "never", "possible"};

bool is_place(const Declaration& declaration) {
  const std::string& keyword = declaration.keyword;
  return keyword == "room" || keyword == "map" || keyword == "passage" || keyword == "page" ||
         keyword == "ending";
}

Player declare_player(World& world) {
  const auto add = [&](std::string name, VarType type) {
    return world.variables.add({.name = std::move(name), .role = VarRole::system, .type = type});
  };
  return {add("place", VarType::place), add("here", VarType::location), add("page", VarType::place),
          add("gave_up", VarType::truth)};
}

void settle_player(World& world) {
  Variable& place = world.variables[world.player.place];
  place.high = world.places.size() - 1;
  place.first = number(world.start);
  if (has_walkable_place(world)) world.variables[world.player.here].high = location_count(world) - 1;
  Variable& page = world.variables[world.player.page];
  page.first = page.low = no_page;
  page.high = world.pages.empty() ? no_page : number(world.pages.back());
  world.variables[world.player.gave_up].high = world.pages.empty() ? 0 : 1;
}

void read_allowance(Compilation& c, Tokens& tokens, const Scope& scope) {
  static constexpr std::array<std::string_view, 2> kinds{"dead_ends", "timing"};
  if (tokens.expect_one_of(kinds, "'dead_ends' or 'timing'") != 1) {
    const ExprId allowed = tokens.accept("if") ? read_condition(c, tokens, scope) : ExprId::one;
    c.world.dead_ends_allowed = c.code.any({c.world.dead_ends_allowed, allowed});
    return;
  }
  do {
    if (const auto hidden = accept_counter(c, tokens)) {
      c.world.timing_allowed.push_back(*hidden);
      continue;
    }
    const SourcePos pos = tokens.peek().pos;
    for (const auto& [item, counter] : read_variable(c, tokens, scope).options) {
      if (value_of(c, *counter).type == Type::number)
        c.world.timing_allowed.push_back(VarId{counter->index});
      else
        tokens.fail(pos, "only a number can run out", "name the variable that an 'every turn' block counts");
    }
  } while (tokens.accept(","));
}

bool allows_timing(const Declaration& declaration) {
  return declaration.keyword == "allow" && declaration.rest.sees("timing");
}

void read_claim(Compilation& c, Declaration& declaration) {
  Tokens& tokens = declaration.rest;
  const Scope scope{.no_dice = "a claim"};
  if (declaration.keyword == "allow") {
    read_allowance(c, tokens, scope);
  } else {
    const auto kind = static_cast<ClaimKind>(std::ranges::find(claim_keywords, declaration.keyword) -
                                             claim_keywords.begin());
    c.world.claims.push_back({kind, read_condition(c, tokens, scope), declaration.line->pos});
  }
  tokens.expect_end();
  expect_no_block(c, *declaration.line);
}

void read_code(Compilation& c, Declaration& declaration) {
  const std::string& keyword = declaration.keyword;
  const Line& line = *declaration.line;
  Tokens& rest = declaration.rest;
  if (is_place(declaration)) {
    read_place_block(c, declaration);
  } else if (keyword == "item") {
    read_item_rules(c, ItemId{declaration.index});
  } else if (keyword == "story") {
    read_story(c, declaration);
  } else if (keyword == "messages") {
    read_messages(c, declaration);
  } else if (is_among(keyword, rule_keywords)) {
    read_rule(c, line, {});
  } else if (keyword == "every") {
    rest.expect("turn");
    c.every_turn.push_back(
        {read_block_if(c, line, rest, SiteKind::every_turn, {.moment = Scope::Moment::later}), line.pos});
  } else if (keyword == "whenever") {
    c.whenever.push_back(read_block_if(c, line, rest, SiteKind::whenever, {.moment = Scope::Moment::later}));
  } else if (keyword == "untranslated" || keyword == "missing") {
    const bool is_link = keyword == "missing";
    add_gap(c, is_link ? RemarkKind::broken_link : RemarkKind::untranslated, line.pos, "",
            rest.expect_plain_string(is_link ? "a passage's name" : "the cause"));
    rest.expect_end();
    expect_no_block(c, line);
  } else if (keyword == "allow" || is_among(keyword, claim_keywords)) {
    read_claim(c, declaration);
  }
}

// People and timers act before the story's own blocks.
void add_clockwork(Compilation& c) {
  std::vector<TurnBlock> blocks = read_habits(c);
  name_timers(c);
  // Only now are all the counters there that such a line can name.
  for (Declaration& declaration : c.declarations) {
    if (allows_timing(declaration)) read_claim(c, declaration);
  }
  std::ranges::copy(timer_blocks(c), std::back_inserter(blocks));
  std::ranges::stable_sort(blocks, {}, &TurnBlock::pos);
  c.every_turn.insert(c.every_turn.begin(), blocks.begin(), blocks.end());
}

void run_passes(Compilation& c, const std::string& name, std::string_view bytes) {
  c.world.player = declare_player(c.world);
  declare_builtin_verbs(c);
  declare_all(c, name, bytes);
  if (c.declarations.empty() && !c.diagnostics.empty()) return;

  c.constant = [&c](const Token& word) { return constant_number(c, word); };
  trace_lineages(c);
  std::vector<PendingValue> first_values = declare_variables(c);
  declare_score(c);
  declare_calls(c);
  declare_followers(c);
  for (Declaration& declaration : c.declarations) {
    if (declaration.keyword == "map") lay_out_map(c, declaration);
    if (declaration.keyword == "item") describe_item(c, ItemId{declaration.index});
    if (declaration.keyword == "topic") describe_topic(c, declaration);
    if (declaration.keyword == "verb") read_verb(c, declaration);
    if (declaration.keyword == "region") read_region(c, declaration);
    if (declaration.keyword == "routine") read_parameters(c, declaration);
  }
  share_plurals(c.world);
  declare_props(c);

  read_first_values(c, first_values);
  for (Declaration& declaration : c.declarations) {
    if (!allows_timing(declaration)) read_code(c, declaration);
  }
  read_introductions(c);
  read_uncalled_routines(c);
  add_clockwork(c);
  read_unused_definitions(c);
  if (c.world.pos.line == 0)
    c.diagnostics.report({FileId{}, 1, 1}, "the file has no 'story'", "begin with: story \"Title\"");

  settle_score(c);
  settle_items(c);
  settle_player(c.world);
  settle_kept_values(c);
  split_numbered_verbs(c);
  settle_common_verbs(c);
  settle_calls(c);
  settle_menus(c);
  settle_seats(c);  // last, since its step must come first in every arrival
  assemble(c);
  hold_verbs_during_menus(c);
  add_notes(c);
}

// A kind's lines are read only for its items. So one without any is given an item, in a compilation that is
// kept only for its errors.
Errors errors_in_empty_kinds(const Compilation& c, const std::string& name, std::string_view bytes) {
  const std::string prefix = "an_item_like_";
  std::string source(bytes);
  std::size_t added = 0;
  for (const Declaration& declaration : c.declarations) {
    if (declaration.keyword != "kind" || !c.kinds[declaration.index].members.empty()) continue;
    source +=
        "\n" + join(std::vector<std::string>{"item", prefix + declaration.key, "like", declaration.key}, " ");
    ++added;
  }
  if (added == 0) return {};
  Compilation trial(c.resources, nullptr);
  run_passes(trial, name, source);
  if (trial.declarations.size() != c.declarations.size() + added) return {};
  Errors errors = trial.diagnostics.errors(trial.world.files);
  // What is wrong with such an item as a whole, a real one can put right.
  std::erase_if(errors,
                [&](const Error& error) { return error.source_line.find(prefix) != std::string::npos; });
  for (Error& error : errors) {
    for (std::string* text : {&error.message, &error.hint}) {
      if (const std::size_t at = text->find(prefix); at != std::string::npos) text->erase(at, prefix.size());
    }
  }
  return errors;
}

}  // namespace
}  // namespace faden::compiler

namespace faden {

Result<World, Errors> compile(const std::string& name, std::string_view bytes, const Resources& resources,
                              SourceIndex* index) {
  compiler::Compilation compilation(resources, index);
  compiler::run_passes(compilation, name, bytes);
  if (index != nullptr) index->files = std::move(compilation.paths);
  if (!compilation.diagnostics.empty()) return compilation.diagnostics.errors(compilation.world.files);
  if (Errors errors = compiler::errors_in_empty_kinds(compilation, name, bytes); !errors.empty())
    return errors;
  return std::move(compilation.world);
}

}  // namespace faden
