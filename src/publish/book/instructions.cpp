#include "publish/book/instructions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "publish/book/formulas.hpp"
#include "publish/html.hpp"
#include "words/narrator.hpp"

namespace faden::publish {
namespace {

bool is_variable(const Expr& expr, VarId variable) {
  return expr.op == Op::variable && expr.value == number(variable);
}

std::string styled(std::string html, Style style) {
  if (style.emphasis) html = "<em>" + html + "</em>";
  return style.strong ? "<strong>" + html + "</strong>" : html;
}

std::string with_line_breaks(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(escaped(line));
  return join(lines, "<br>");
}

}  // namespace

bool Instructions::add(StmtId id) {
  const Stmt& stmt = code_[id];
  switch (stmt.op) {
    case Do::sequence:
      for (const Case& part : stmt.cases) {
        if (!add(part.body)) return false;
      }
      return true;
    case Do::branch: return add_branch(stmt, "book_if");
    case Do::block: return add(stmt.body);
    case Do::site: return add_site(stmt);
    case Do::jump: instruct(capitalized(turn_to(draft_, stmt.a)) + "."); return false;
    case Do::leave: add_leave(static_cast<Label>(stmt.subject)); return false;
    case Do::assign: add_assignment(stmt); return true;
    case Do::set_field: add_item_change(stmt); return true;
    case Do::bind: add_let(stmt); return true;
    case Do::narrate: add_prose(stmt.body); return true;
    case Do::select:  // only the one that closes a page without choices
    case Do::travel:
    case Do::tell: break;
  }
  return true;
}

bool Instructions::add_site(const Stmt& stmt) {
  const Site& site = draft_.world.sites[SiteId{stmt.subject}];
  const SourcePos outer = std::exchange(draft_.pos, site.pos);
  const bool goes_on = add(stmt.body);
  draft_.pos = outer;
  return goes_on;
}

bool Instructions::add_branch(const Stmt& stmt, std::string_view key) {
  const Expr& test = code_[stmt.a];
  // The compiler's own tests. With the first, `back` asks for the page.
  if (test.op == Op::equal && is_variable(code_[test.a], draft_.world.player.page)) return true;
  if (stmt.body == StmtId::nothing && code_[stmt.otherwise].op == Do::assign) return true;  // a page closes
  if (stmt.body == StmtId::nothing && code_[stmt.otherwise].op == Do::set_field) return add(stmt.otherwise);

  const bool is_once =
      test.op == Op::variable && draft_.world.variables[static_cast<VarId>(test.value)].role == VarRole::once;
  const bool is_turned = is_once || stmt.body == StmtId::nothing;
  const StmtId first = is_turned ? stmt.otherwise : stmt.body;
  const StmtId second = is_turned ? stmt.body : stmt.otherwise;
  if (first == StmtId::nothing) return true;
  const SourcePos outer = draft_.pos;
  if (code_[first].op == Do::site) draft_.pos = draft_.world.sites[SiteId{code_[first].subject}].pos;
  const std::string condition = word_condition(draft_, stmt.a, !is_turned);
  draft_.pos = outer;

  const bool first_goes_on = add_block(draft_.phrases(key, {condition}), first);
  if (code_[second].op == Do::branch) return add_branch(code_[second], "book_else_if") || first_goes_on;
  return add_block(draft_.phrases("book_else"), second) || first_goes_on;
}

bool Instructions::add_block(const std::string& heading, StmtId body) {
  draft_.needs.insert(Need::conditions);
  Instructions inner(draft_, section_);
  const bool goes_on = inner.add(body);
  const bool is_short = inner.html_.empty() && trim(inner.paragraph_).empty();
  if (is_short && inner.sentences_.empty()) {
    if (code_[body].op == Do::site) add_line(heading + " –");
  } else if (is_short) {
    add_line(heading + " " + inner.sentences_);
  } else {
    add_line(heading);
    html_ += fmt::format("<div class=\"case\">\n{}</div>\n", std::move(inner).finish());
  }
  return goes_on;
}

void Instructions::add_assignment(const Stmt& stmt) {
  const VarId id{stmt.subject};
  const Variable& variable = draft_.world.variables[id];
  if (variable.role != VarRole::declared && variable.role != VarRole::once) return;
  const std::string term = draft_.terms.variable(id);
  const Expr& value = code_[written_out(draft_, stmt.a)];
  const bool is_box = variable.type == VarType::truth || variable.role == VarRole::once;
  if (is_box && value.op == Op::constant) {
    instruct(draft_.phrases(value.value != 0 ? "book_tick" : "book_untick", {term}));
  } else if (is_box) {
    instruct(draft_.phrases("book_tick_if", {term, word_condition(draft_, stmt.a)}));
  } else if ((value.op == Op::add || value.op == Op::subtract) && is_variable(code_[value.a], id)) {
    instruct(draft_.phrases(value.op == Op::add ? "book_add" : "book_subtract",
                            {term, word_value(draft_, value.b)}));
  } else {
    instruct(draft_.phrases("book_set", {term, word_value(draft_, stmt.a, id)}));
  }
}

void Instructions::add_let(const Stmt& stmt) {
  if (stmt.subject < number(Local::first_let)) return;
  const ExprId value = written_out(draft_, stmt.a);
  if (code_[value].op != Op::constant) {
    const std::string words = word_value(draft_, value);
    instruct(draft_.phrases("book_let", {draft_.terms.note(stmt.subject), words}));
  }
  draft_.lets[stmt.subject] = value;
}

void Instructions::add_item_change(const Stmt& stmt) {
  const Expr& to = code_[stmt.a];
  const bool is_move = stmt.subject == number(Field::location) && to.op == Op::constant;
  if (!is_move || !is_item(draft_.world, code_[stmt.b].value)) {
    draft_.refuse("keep track of this", "move items only to 'player' or 'nowhere', or use a variable");
    return;
  }
  const std::string item = draft_.item_term(static_cast<ItemId>(code_[stmt.b].value));
  instruct(draft_.phrases(is_in_hands(static_cast<Location>(to.value)) ? "book_gain" : "book_lose", {item}));
}

void Instructions::add_prose(StmtId id) {
  const Stmt& stmt = code_[id];
  if (stmt.op == Do::tell) {
    add_telling(stmt);
  } else if (stmt.op == Do::sequence) {
    for (const Case& part : stmt.cases) add_prose(part.body);
  } else if (stmt.op == Do::branch) {
    const auto add_option = [&](const std::string& heading, StmtId words) {
      if (words == StmtId::nothing) return;
      paragraph_ += fmt::format(R"(<span class="aside">[{}</span> )", heading);
      add_prose(words);
      paragraph_ += R"(<span class="aside">]</span>)";
    };
    draft_.needs.insert(Need::conditions);
    const bool is_turned = stmt.body == StmtId::nothing;
    const std::string heading = draft_.phrases("book_if", {word_condition(draft_, stmt.a, !is_turned)});
    add_option(heading, stmt.body);
    add_option(is_turned ? heading : draft_.phrases("book_else"), stmt.otherwise);
  }
}

std::string Instructions::place_title(ExprId place) {
  if (const Expr& fixed = code_[written_out(draft_, place)]; fixed.op == Op::constant)
    return caption(draft_, draft_.world.places[static_cast<PlaceId>(fixed.value)].title);
  draft_.asks_titles = true;
  return "[" + draft_.phrases("book_title_of", {word_value(draft_, place)}) + "]";
}

void Instructions::add_telling(const Stmt& stmt) {
  const World& world = draft_.world;
  const Telling& telling = code_.tellings[stmt.subject];
  const Expr& operand = code_[written_out(draft_, stmt.a)];
  const auto say = [&](std::string html) { paragraph_ += styled(std::move(html), telling.style); };
  const auto looked_up = [](const std::string& term) { return "[" + term + "]"; };
  const bool is_fixed = operand.op == Op::constant;
  switch (telling.what) {
    case Tell::text: say(with_line_breaks(code_.texts[TextId{telling.subject}].words)); break;
    case Tell::line_end: paragraph_ += ' '; break;
    case Tell::paragraph_end: end_paragraph(); break;
    case Tell::typed_text: say(looked_up(draft_.terms.text(telling.subject))); break;
    case Tell::item_name:
      say(escaped(
          Narrator(world).name(static_cast<Noun>(operand.value), telling.grammar_case, telling.article)));
      break;
    case Tell::place_name: say(place_title(stmt.a)); break;
    case Tell::bar: say(looked_up(draft_.terms.variable(VarId{telling.subject}))); break;
    case Tell::list_end: draft_.refuse("list items", "name each of them in an {if}"); break;
    case Tell::list_value:
    case Tell::number:
      say(is_fixed ? word_value(draft_, stmt.a) : looked_up(word_value(draft_, stmt.a)));
      break;
    default: break;
  }
}

void Instructions::instruct(const std::string& sentence) {
  if (!trim(paragraph_).empty()) end_paragraph();
  sentences_ += (sentences_.empty() ? "" : " ") + sentence;
}

void Instructions::add_line(const std::string& sentences) {
  end_paragraph();
  sentences_ = sentences;
  end_paragraph();
}

// `back` also closes a page, and `continue` only ends the statements.
void Instructions::add_leave(Label label) {
  const bool is_back = label == Label::travel;
  if (!section_) {
    instruct(draft_.phrases(is_back ? "book_back" : "book_skip_check"));
    return;
  }
  const World& world = draft_.world;
  const auto* choice = std::get_if<ChoiceId>(&*section_);
  const Place& place =
      world.places[choice != nullptr ? world.choices[*choice].place : std::get<PlaceId>(*section_)];
  if (is_back && place.kind == PlaceKind::page) {
    instruct(draft_.phrases("book_back"));
    return;
  }
  conclude();
  if (choice == nullptr) instruct(draft_.phrases("book_skip_text"));
}

void Instructions::conclude() {
  const World& world = draft_.world;
  if (const auto* choice = std::get_if<ChoiceId>(&*section_)) {
    instruct(draft_.phrases("book_choose_again", {draft_.section_of(world.choices[*choice].place)}));
    return;
  }
  const Place& place = world.places[std::get<PlaceId>(*section_)];
  const auto count_offered = [&](ExprId when) {
    return std::ranges::count(place.choices, when, [&](ChoiceId id) { return world.choices[id].offered; });
  };
  if (place.kind != PlaceKind::page || count_offered(ExprId::one) > 0) return;
  instruct(draft_.phrases(count_offered(ExprId::zero) == std::ssize(place.choices) ? "book_back"
                                                                                   : "book_back_if_none"));
}

void Instructions::end_paragraph() {
  if (!sentences_.empty()) html_ += fmt::format("<p class=\"do\">{}</p>\n", sentences_);
  if (!trim(paragraph_).empty()) html_ += fmt::format("<p>{}</p>\n", trim(paragraph_));
  sentences_.clear();
  paragraph_.clear();
}

std::string Instructions::finish() && {
  end_paragraph();
  return std::move(html_);
}

std::string Instructions::caption(Draft& draft, StmtId id) {
  Instructions words(draft, std::nullopt);
  words.add(id);
  return std::move(words.paragraph_);
}

std::string Instructions::turn_to(Draft& draft, ExprId place) {
  const bool is_fixed = draft.world.code[written_out(draft, place)].op == Op::constant;
  return draft.phrases(is_fixed ? "book_turn" : "book_turn_noted",
                       {word_value(draft, place, draft.world.player.place)});
}

}  // namespace faden::publish
