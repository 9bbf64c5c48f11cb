#include "publish/book/front_matter.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/usage.hpp"
#include "publish/book/formulas.hpp"
#include "publish/book/instructions.hpp"
#include "publish/html.hpp"

namespace faden::publish {
namespace {

std::string opening_prose(Draft& draft) {
  const World& world = draft.world;
  Instructions prose(draft, std::nullopt);
  for (const Case& part : world.code[world.opening].cases) {
    if (world.code[part.body].op == Do::travel) break;
    if (part.body != world.setup) prose.add(part.body);
  }
  return std::move(prose).finish();
}

// The `every turn` or the `whenever` blocks. Each is a `travel` of its own.
std::string standing_rules(Draft& draft, SiteKind kind, std::string_view heading) {
  const World& world = draft.world;
  Instructions rules(draft, std::nullopt);
  check::for_each_statement(world.code, world.end_of_turn, [&](StmtId block) {
    if (world.code[block].op != Do::travel) return true;
    check::for_each_statement(world.code, block, [&](StmtId inner) {
      if (world.code[inner].op != Do::site) return true;
      const Site& site = world.sites[SiteId{world.code[inner].subject}];
      draft.pos = site.pos;
      if (site.kind == kind) rules.add(block);
      return false;
    });
    return false;
  });
  const std::string html = std::move(rules).finish();
  return html.empty()
             ? ""
             : fmt::format("<p>{}</p>\n<div class=\"case\">\n{}</div>\n", draft.phrases(heading), html);
}

std::string page_rules(Draft& draft) {
  std::string list;
  for (const PlaceId page : draft.world.pages) {
    list += fmt::format("<li><span>{}</span><span>{}</span></li>\n",
                        Instructions::caption(draft, draft.world.places[page].title),
                        draft.phrases("book_turn", {draft.section_of(page)}));
  }
  return list.empty() ? ""
                      : fmt::format("<p>{}</p>\n<ul class=\"choices\">\n{}</ul>\n",
                                    draft.phrases("book_rule_pages"), list);
}

std::string sheet_row(const std::string& term, const std::string& note, const std::string& first) {
  return fmt::format("<tr><th>{}<small>{}</small></th><td>{}</td></tr>\n", term, note, first);
}

// The first values that are rolled or worked out.
using Formulas = std::map<VarId, ExprId>;

Formulas first_formulas(const World& world) {
  Formulas formulas;
  check::for_each_statement(world.code, world.setup, [&](StmtId id) {
    if (world.code[id].op == Do::assign) formulas[VarId{world.code[id].subject}] = world.code[id].a;
    return true;
  });
  return formulas;
}

std::string variable_rows(Draft& draft, const Formulas& formulas) {
  const World& world = draft.world;
  std::string rows;
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    const bool is_worked_out = formulas.contains(id);
    if (variable.role != VarRole::declared || (variable.type == VarType::truth && !is_worked_out)) continue;
    draft.pos = variable.pos;
    std::vector<std::string> notes;
    if (variable.type == VarType::number)
      notes.push_back(draft.phrases(
          "book_range", {word_constant(draft, variable.low, id), word_constant(draft, variable.high, id)}));
    if (is_worked_out && variable.type == VarType::truth)
      notes.push_back(
          draft.phrases("book_tick_if", {draft.term(id), word_condition(draft, formulas.at(id))}));
    else if (is_worked_out)
      notes.push_back(draft.phrases("book_first", {word_value(draft, formulas.at(id), id)}));
    rows += sheet_row(draft.term(id), join(notes, " · "),
                      is_worked_out ? "" : word_constant(draft, variable.first, id));
  }
  for (const TextVariable& text : world.text_variables)
    rows += sheet_row(sheet_term(text.name), "", escaped(text.first));
  if (!draft.lets.empty()) rows += sheet_row(draft.phrases("book_notes"), "", "");
  return rows;
}

std::string tick_boxes(Draft& draft, const Formulas& formulas) {
  std::string boxes;
  const auto add_box = [&](const std::string& term, bool is_ticked) {
    boxes += fmt::format("<li>{} {}</li>\n", is_ticked ? "☑" : "☐", term);
  };
  for (const VarId id : draft.world.variables.ids()) {
    const Variable& variable = draft.world.variables[id];
    if (variable.role == VarRole::declared && variable.type == VarType::truth && !formulas.contains(id))
      add_box(draft.term(id), variable.first != 0);
  }
  for (std::size_t mark = 1; mark <= draft.marks.size(); ++mark)
    add_box(sheet_term(draft.phrases("book_mark", {std::to_string(mark)})), false);
  return boxes;
}

std::string write_sheet(Draft& draft) {
  const World& world = draft.world;
  const Formulas formulas = first_formulas(world);
  std::string sheet;
  if (const std::string rows = variable_rows(draft, formulas); !rows.empty())
    sheet += "<table>\n" + rows + "</table>\n";
  if (const std::string boxes = tick_boxes(draft, formulas); !boxes.empty())
    sheet += "<ul class=\"boxes\">\n" + boxes + "</ul>\n";
  std::vector<std::string> carried;
  for (const ItemId item : world.items.ids()) {
    if (is_in_hands(Location{world.variables[world.items[item].field(Field::location)].first}))
      carried.push_back(draft.item_term(item));
  }
  if (draft.has_items)
    sheet += fmt::format("<h3>{}</h3>\n<div class=\"lines\">{}</div>\n", draft.phrases("book_items"),
                         join(carried, ", "));
  return sheet.empty() ? ""
                       : fmt::format("<div class=\"sheet\">\n<h2>{}</h2>\n{}</div>\n",
                                     draft.phrases("book_sheet"), sheet);
}

}  // namespace

std::string write_front_matter(Draft& draft) {
  draft.pos = draft.world.pos;
  const std::string opening = opening_prose(draft);
  std::string standing = standing_rules(draft, SiteKind::every_turn, "book_rule_every_turn");
  standing += standing_rules(draft, SiteKind::whenever, "book_rule_whenever");
  const std::string pages = page_rules(draft);
  const std::string sheet = write_sheet(draft);

  std::string rules;
  for (const auto& [is_needed, key] : {std::pair{true, "book_rule_sections"},
                                       {!sheet.empty(), "book_rule_sheet"},
                                       {!draft.visits_asked.empty(), "book_rule_visits"},
                                       {draft.has_dice, "book_rule_dice"},
                                       {draft.has_division, "book_rule_division"}}) {
    if (is_needed) rules += fmt::format("<p>{}</p>\n", draft.phrases(key));
  }
  return fmt::format(R"(<header>
<h1>{}</h1>
<p class="author">{}</p>
</header>
<div class="rules">
<h2>{}</h2>
{}{}{}</div>
{}<div class="opening">
{}</div>
)",
                     escaped(draft.world.title), escaped(draft.world.author), draft.phrases("book_rules"),
                     rules, standing, pages, sheet, opening);
}

}  // namespace faden::publish
