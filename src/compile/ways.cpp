#include "compile/ways.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/expressions.hpp"
#include "compile/operands.hpp"
#include "compile/passes.hpp"
#include "compile/prose.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

StmtId through(Compilation& c, std::optional<ItemId> door, StmtId passage) {
  if (!door) return passage;
  const ExprId item = c.code.constant(*door);
  return c.code.branch(c.code.field(item, Field::open), passage, c.code.message(Message::door_closed, item));
}

// A written exit beats a way back. That is seldom meant if it plainly leads somewhere else.
void note_clash(Compilation& c, const Exit& written, const Exit& way_back) {
  if (!written.target || !way_back.way_back_to || written.target == way_back.way_back_to) return;
  c.world.remarks.push_back({RemarkKind::note, written.pos, "",
                             fmt::format("this exit takes the place of the way back of the '<->' at {}",
                                         line_seen_from(c, written.pos, way_back.pos))});
}

void add_way_back(Compilation& c, Tokens& tokens, const Line& line, std::pair<Direction, PlaceId> way,
                  PlaceId to, StmtId code, std::optional<ItemId> door) {
  if (c.world.places[way.second].kind != PlaceKind::room) {
    tokens.fail(line.pos, fmt::format("'<->' joins rooms, but '{}' is none", c.world.places[way.second].name),
                "write '->'");
    return;
  }
  const Exit way_back{.code = code, .way_back_to = to, .pos = line.pos, .door = door};
  const auto [exit, is_new] = c.exits.try_emplace(way, way_back);
  note_clash(c, exit->second, way_back);
  if (!is_new && exit->second.way_back_to && exit->second.way_back_to != to) exit->second.rival = line.pos;
}

void read_answers(Tokens& tokens, Choice& choice) {
  choice.kind = tokens.accept("else") ? ChoiceKind::other_answer : ChoiceKind::answer;
  if (choice.kind == ChoiceKind::other_answer) return;
  do {
    const SourcePos pos = tokens.peek().pos;
    choice.answers.emplace_back(trim(tokens.expect_plain_string("an answer")));
    const std::string& answer = choice.answers.back();
    if (answer.empty() || answer.starts_with('@') || answer.find('\n') != std::string::npos) {
      tokens.fail(pos, "no player can type this answer", "write one line that does not start with @");
    }
  } while (tokens.accept(","));
}

// These can stand between any two parts of a choice's line.
void read_manner(Compilation& c, Tokens& tokens, Choice& choice) {
  while (choice.kind == ChoiceKind::listed) {
    if (tokens.accept("inline"))
      choice.is_inline = true;
    else if (!tokens.accept("asks"))
      return;
    else if (const Symbol* text = expect_symbol(c, tokens, c.names, {NameKind::text}))
      choice.asks = text->index;
  }
}

}  // namespace

void read_exit(Compilation& c, const Line& line, Tokens& tokens, PlaceId room, Scope scope) {
  const auto direction = static_cast<Direction>(*tokens.accept_one_of(direction_names));
  if (const PlaceKind kind = c.world.places[room].kind; kind != PlaceKind::room) {
    tokens.fail(line.pos, "only a room has exits",
                kind == PlaceKind::map ? "write a 'tile' line or 'on go'" : "write a 'choice'");
    return;
  }
  const SiteId site = enter_site(c, line, SiteKind::exit, scope);
  const bool both_ways = tokens.accept("<->");
  std::optional<ExprId> target;
  if (both_ways)
    target = c.code.constant(expect_place(c, tokens).value_or(room));
  else if (tokens.accept("->"))
    target = read_place(c, tokens, scope);
  const auto door = tokens.accept("through") ? expect_item(c, tokens) : std::nullopt;
  if (target) {
    tokens.expect_end();
    expect_no_block(c, line);
  }
  const StmtId body = target ? jump_to(c, *target, line.pos) : read_body(c, line, tokens, scope);
  if (tokens.failed()) return;

  Exit& exit = c.exits[{direction, room}];
  if (exit.code != StmtId::nothing && !exit.way_back_to) {
    tokens.fail(line.pos, fmt::format("this room has an exit '{}' already", name_of(direction)),
                "join the two in one block with 'if'");
  }
  const Exit earlier =
      std::exchange(exit, {.code = c.code.site(site, through(c, door, body)), .pos = line.pos});
  exit.door = door;
  if (door) make_door(c, *door, location_of(c.world, room));
  if (!target || c.world.code[*target].op != Op::constant) return;
  const auto other = static_cast<PlaceId>(c.world.code[*target].value);
  exit.target = other;
  note_clash(c, exit, earlier);
  if (door && c.world.places[other].kind == PlaceKind::room) make_door(c, *door, location_of(c.world, other));
  if (!both_ways) return;
  const StmtId back = c.code.site(site, through(c, door, jump_to(c, c.code.constant(room), line.pos)));
  add_way_back(c, tokens, line, {opposite(direction), other}, room, back, door);
}

WrittenChoice read_choice(Compilation& c, const Line& line, Tokens& tokens, const Scope& waiting,
                          Scope scope) {
  Builder& code = c.code;
  const std::optional<PlaceId> place = scope.whereabouts.place;
  const PlaceKind kind = place ? c.world.places[*place].kind : PlaceKind::room;
  scope.moment = kind == PlaceKind::page ? Scope::Moment::later : Scope::Moment::action;
  Choice choice;
  const Token label = tokens.peek(1);
  if (tokens.next().key == "answer") {
    if (kind != PlaceKind::passage && kind != PlaceKind::page)
      tokens.fail(line.pos, "an answer belongs in a passage", "jump to one that asks the question");
    read_answers(tokens, choice);
  } else if (kind == PlaceKind::ending) {
    tokens.fail(line.pos, "an ending has no choices", "make it a passage");
  } else if (const auto words = tokens.expect_string("a label")) {
    choice.label = read_caption(c, *words, waiting).code;
  }
  read_manner(c, tokens, choice);
  StmtId use_up{};
  if (tokens.accept("once")) {
    const VarId used = hidden_variable(c, line, scope, VarRole::once, label.text, 1);
    choice.offered = code.negation(code.variable(used));
    use_up = code.assign(used, ExprId::one);
  }
  read_manner(c, tokens, choice);
  const bool is_fallback = tokens.accept("otherwise");
  if (!is_fallback && tokens.accept("if")) {
    const ExprId condition = read_condition(c, tokens, waiting.without_dice("the condition of a choice"));
    if (choice.kind == ChoiceKind::listed && tokens.accept("else")) {
      choice.reason = read_caption(c, tokens.expect_string("a reason").value_or(Quoted{}), waiting).code;
      choice.closed = code.all({choice.offered, code.negation(condition)});
    }
    choice.offered = code.all({choice.offered, condition});
  }
  read_manner(c, tokens, choice);
  choice.site = enter_site(c, line, SiteKind::choice, scope);
  const bool only_asks = choice.asks && tokens.at_end() && line.block.empty();
  choice.program = code.site(
      choice.site, code.sequence({use_up, only_asks ? StmtId::nothing : read_body(c, line, tokens, scope)}));
  return {std::move(choice), is_fallback};
}

std::vector<Choice> settle_group(Compilation& c, std::vector<WrittenChoice> group) {
  std::vector<ExprId> offers;
  for (const auto& [choice, is_fallback] : group) {
    if (!is_fallback) offers.push_back(choice.offered);
  }
  std::vector<Choice> choices;
  for (auto& [choice, is_fallback] : group) {
    if (is_fallback) {
      const ExprId is_alone = c.code.negation(c.code.any(offers));
      offers.push_back(choice.offered);
      choice.offered = c.code.all({choice.offered, is_alone});
    }
    choices.push_back(std::move(choice));
  }
  return choices;
}

void add_choice(Compilation& c, PlaceId place, Choice choice) {
  choice.place = place;
  c.world.places[place].choices.push_back(c.world.choices.add(std::move(choice)));
}

void hide_shadowed_answers(Compilation& c, PlaceId place) {
  Builder& code = c.code;
  const std::vector<ChoiceId>& choices = c.world.places[place].choices;
  const auto is_listed = [&](ChoiceId id) { return c.world.choices[id].kind == ChoiceKind::listed; };
  if (std::ranges::all_of(choices, is_listed)) return;
  ExprId listed = ExprId::zero;
  for (const ChoiceId id : choices) {
    if (is_listed(id)) listed = code.apply(Op::add, listed, c.world.choices[id].offered);
  }
  std::map<std::string, std::vector<ExprId>> takers;  // by text; `answer else` has none
  for (const PlaceId page : c.world.pages) {
    for (const std::string& word : {c.world.places[page].key, c.world.places[page].name}) {
      if (!word.empty()) takers[fold_word(word)] = {ExprId::one};
    }
  }
  for (const ChoiceId id : choices) {
    if (is_listed(id)) continue;
    Choice& answer = c.world.choices[id];
    std::vector<ExprId> is_free;
    for (const std::string& text :
         answer.kind == ChoiceKind::answer ? answer.answers : std::vector<std::string>{""}) {
      std::vector<ExprId>& earlier = takers[fold_word(text)];
      const Number as_number = parse_integer(text).value_or(0);
      const ExprId is_no_choice =
          as_number > 0 ? code.apply(Op::less, listed, code.constant(as_number)) : ExprId::one;
      is_free.push_back(code.all({is_no_choice, code.negation(code.any(earlier))}));
      earlier.push_back(answer.offered);
    }
    answer.offered = code.all({answer.offered, code.any(is_free)});
  }
}

ExprId offers_a_choice(Compilation& c, PlaceId place) {
  std::vector<ExprId> offers;
  for (const ChoiceId choice : c.world.places[place].choices)
    offers.push_back(c.world.choices[choice].offered);
  return c.code.any(offers);
}

}  // namespace faden::compiler
