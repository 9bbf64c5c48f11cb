#include "publish/book/sheet.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "publish/book/formulas.hpp"
#include "publish/html.hpp"

namespace faden::publish {
namespace {

std::string sheet_row(const std::string& term, const std::string& note, const std::string& first) {
  return fmt::format("<tr><th>{}<small>{}</small></th><td>{}</td></tr>\n", term, note, first);
}

// The first values that are rolled or worked out.
using Formulas = std::map<VarId, ExprId>;

Formulas first_formulas(const World& world) {
  Formulas formulas;
  for (const StmtId id : steps_of(world.code, world.setup))
    formulas[VarId{world.code[id].subject}] = world.code[id].a;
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
    const std::string term = draft.terms.variable(id);
    if (is_worked_out && variable.type == VarType::truth)
      notes.push_back(draft.phrases("book_first_tick", {word_condition(draft, formulas.at(id))}));
    else if (is_worked_out)
      notes.push_back(draft.phrases("book_first", {word_value(draft, formulas.at(id), id)}));
    rows +=
        sheet_row(term, join(notes, " · "), is_worked_out ? "" : word_constant(draft, variable.first, id));
  }
  for (int index = 0; index < std::ssize(world.text_variables); ++index)
    rows += sheet_row(draft.terms.text(index), "", escaped(world.text_variables[index].first));
  if (draft.terms.has_notes()) rows += sheet_row(draft.phrases("book_notes"), "", "");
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
      add_box(draft.terms.variable(id), variable.first != 0);
  }
  for (const std::string& mark : draft.terms.marks()) add_box(mark, false);
  return boxes;
}

}  // namespace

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
    sheet += fmt::format("<div class=\"items\">\n<h3>{}</h3>\n<div class=\"lines\">{}</div>\n</div>\n",
                         draft.phrases("book_items"), join(carried, ", "));
  if (sheet.empty()) return "";
  draft.needs.insert(Need::sheet);
  if (!formulas.empty()) draft.needs.insert(Need::first_values);
  return fmt::format("<div class=\"sheet\">\n<h2>{}</h2>\n{}</div>\n", draft.phrases("book_sheet"), sheet);
}

}  // namespace faden::publish
