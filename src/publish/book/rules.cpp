#include "publish/book/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "publish/book/formulas.hpp"
#include "publish/book/instructions.hpp"

namespace faden::publish {
namespace {

std::string rule_paragraph(const std::string& words) { return fmt::format("<p>{}</p>\n", words); }

struct Check {
  StmtId block;
  const Site* site;
};

// Each block is a `travel` of its own, which runs unless the story has ended.
std::vector<Check> checks_of(const World& world) {
  const Code& code = world.code;
  std::vector<Check> checks;
  for (const StmtId step : steps_of(code, world.end_of_turn)) {
    if (code[step].op != Do::branch) continue;
    const StmtId block = code[code[step].otherwise].body;
    StmtId inner = block;
    while (code[inner].op == Do::branch) inner = code[inner].body;
    if (code[inner].op == Do::site) checks.push_back({block, &world.sites[SiteId{code[inner].subject}]});
  }
  return checks;
}

// How to do without a die that no shop sells.
std::string substitute_die(const Draft& draft, int count, int sides) {
  constexpr std::array common{4, 6, 8, 10, 12, 20};
  if (sides == 1 || std::ranges::count(common, sides) > 0) return "";
  const std::string example = word_dice(draft, count, sides);
  if (sides > common.back()) return " " + draft.phrases("book_rule_slips", {std::to_string(sides), example});
  const int larger = *std::ranges::lower_bound(common, std::max(sides, 6));
  return " " +
         draft.phrases("book_rule_other_die", {std::to_string(sides), example, word_dice(draft, 1, larger)});
}

}  // namespace

std::string write_checks(Draft& draft) {
  const std::vector<Check> checks = checks_of(draft.world);
  const char* after_turns = draft.world.pages.empty() ? "book_checks_turn" : "book_checks_turn_not_page";
  std::string html;
  int count = 0;
  for (const auto& [kind, when] :
       {std::pair{SiteKind::every_turn, after_turns}, {SiteKind::whenever, "book_checks_whenever"}}) {
    const int first = count + 1;
    std::string list;
    for (const Check& check : checks) {
      if (check.site->kind != kind) continue;
      draft.pos = check.site->pos;
      Instructions text(draft, std::nullopt);
      text.add(check.block);
      list += fmt::format("<li>\n{}</li>\n", std::move(text).finish());
      ++count;
    }
    if (list.empty()) continue;
    html += fmt::format("<p class=\"when\">{}</p>\n<ol class=\"checks\" type=\"A\" start=\"{}\">\n{}</ol>\n",
                        draft.phrases(when), first, list);
  }
  if (html.empty()) return "";
  draft.needs.insert(Need::bookmark);
  return fmt::format("<h3>{}</h3>\n{}{}", draft.phrases("book_checks"),
                     rule_paragraph(draft.phrases("book_rule_checks")), html);
}

std::string write_page_rules(Draft& draft) {
  const World& world = draft.world;
  if (world.pages.empty()) return "";
  draft.needs.insert(Need::bookmark);
  std::string list;
  for (const PlaceId page : world.pages) {
    draft.pos = world.places[page].pos;
    list += fmt::format("<li><span>{}</span><span>{}</span></li>\n",
                        Instructions::caption(draft, world.places[page].title),
                        draft.phrases("book_turn", {draft.section_of(page)}));
  }
  return fmt::format("<h3>{}</h3>\n{}<ul class=\"choices\">\n{}</ul>\n", draft.phrases("book_pages"),
                     rule_paragraph(draft.phrases("book_rule_pages", {page_sign})), list);
}

std::string write_general_rules(const Draft& draft) {
  constexpr std::array keys{"book_rule_conditions", "book_rule_sheet",    "book_rule_first_values",
                            "book_rule_once",       "book_rule_visits",   "book_rule_bookmark",
                            "book_rule_division",   "book_rule_remainder"};
  std::string html = rule_paragraph(draft.phrases("book_rule_sections"));
  for (const Need need : draft.needs) html += rule_paragraph(draft.phrases(keys[number(need)], {place_sign}));
  if (draft.dice.empty()) return html;
  std::string dice = draft.phrases("book_rule_dice", {word_dice(draft, 2, 6)});
  for (const auto& [sides, count] : draft.dice) dice += substitute_die(draft, count, sides);
  return html + rule_paragraph(dice);
}

}  // namespace faden::publish
