#include "publish/book/book.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "publish/book/formulas.hpp"
#include "publish/book/instructions.hpp"
#include "publish/book/rules.hpp"
#include "publish/book/sheet.hpp"
#include "publish/html.hpp"
#include "words/narrator.hpp"
#include "world/walkable.hpp"

namespace faden::publish {
namespace {

// What shows in the declarations. The rest is refused as it is met in the rules.
void refuse_declarations(Draft& draft) {
  const World& world = draft.world;
  const auto refuse = [&](SourcePos pos, std::string_view what, std::string hint) {
    draft.pos = pos;
    draft.refuse(what, std::move(hint));
  };
  for (const Place& place : world.places) {
    if (is_walkable(place.kind))
      refuse(place.pos, fmt::format("take the typed commands of a {}", name_of(place.kind)),
             "write a passage with choices");
  }
  if (!draft.refusals.empty()) return;
  for (const Choice& choice : world.choices) {
    if (choice.kind != ChoiceKind::listed)
      refuse(world.sites[choice.site].pos, "hide a typed answer", "write a 'choice'");
  }
  for (const Variable& variable : world.variables) {
    if (variable.role == VarRole::cycle)
      refuse(variable.pos, "show its lines in turn", "keep one of them, or write 'once' and 'else'");
    // The player's whereabouts have no line. The others serve what stands at theirs.
    if (variable.role == VarRole::system && variable.pos.line != 0)
      refuse(variable.pos, "keep track of this", "write it out with passages and variables");
  }
  for (const Item& item : world.items) {
    if (holder_at(world, Location{world.variables[item.field(Field::location)].first}) != Noun::none)
      refuse(item.pos, "keep one item inside another", "let it start 'carried', or nowhere");
  }
  for (const Remark& remark : world.remarks) {
    if (remark.kind == RemarkKind::broken_link || remark.kind == RemarkKind::untranslated)
      refuse(remark.pos, "leave a gap in the story: " + remark.message, "");
  }
}

// What the choice needs, besides not being used up.
ExprId requirement_of(const World& world, const Choice& choice) {
  if (!used_flag_of(world, choice)) return choice.offered;
  const Expr& offered = world.code[choice.offered];
  return offered.op == Op::both ? offered.b : ExprId::one;
}

std::string write_choice(Draft& draft, ChoiceId id) {
  const World& world = draft.world;
  const Choice& choice = world.choices[id];
  draft.pos = world.sites[choice.site].pos;
  const ExprId requirement = requirement_of(world, choice);
  if (requirement == ExprId::zero) return "";
  std::vector<std::string> notes;
  if (requirement != ExprId::one)
    notes.push_back(draft.phrases("book_only_if", {word_condition(draft, requirement)}));
  if (used_flag_of(world, choice)) {
    draft.needs.insert(Need::once);
    notes.push_back(draft.phrases("book_only_once"));
  }
  const std::string note =
      notes.empty() ? "" : fmt::format(R"( <span class="aside">({})</span>)", join(notes, "; "));
  const std::string turn =
      draft.numbers.contains(id)
          ? draft.phrases("book_turn", {draft.section_of(id)})
          : Instructions::turn_to(draft, world.code[effects_of(world, choice).front()].a);
  return fmt::format("<li><span>{}{}</span><span>{}</span></li>\n",
                     Instructions::caption(draft, choice.label), note, turn);
}

std::string write_section(Draft& draft, PlaceId id, const PictureData& pictures) {
  const World& world = draft.world;
  const Place& place = world.places[id];
  draft.pos = place.pos;
  std::string html;
  if (place.has_title) html += fmt::format("<h3>{}</h3>\n", Instructions::caption(draft, place.title));
  if (place.picture)
    html += fmt::format("<img src=\"{}\" alt=\"{}\">\n", pictures.at(place.picture->path),
                        escaped(place.picture->alt));
  Instructions text(draft, id);
  if (text.add(place.arrival)) text.conclude();
  html += std::move(text).finish();

  std::string choices;
  for (const ChoiceId choice : place.choices) choices += write_choice(draft, choice);
  if (!choices.empty()) html += "<ul class=\"choices\">\n" + choices + "</ul>\n";
  if (place.kind != PlaceKind::ending) return html;
  constexpr std::array endings{Message::ending_end, Message::ending_win, Message::ending_lose};
  return html + fmt::format("<p class=\"end\">{}</p>\n",
                            escaped(Narrator(world).message(endings[number(place.outcome)])));
}

std::string write_section(Draft& draft, ChoiceId id, const PictureData& /*pictures*/) {
  const Choice& choice = draft.world.choices[id];
  draft.pos = draft.world.sites[choice.site].pos;
  Instructions text(draft, id);
  if (choice.asks) text.instruct(draft.phrases("book_ask", {draft.terms.text(*choice.asks)}));
  bool goes_on = true;
  for (const StmtId effect : effects_of(draft.world, choice)) goes_on = goes_on && text.add(effect);
  if (goes_on) text.conclude();
  return std::move(text).finish();
}

std::string write_opening(Draft& draft) {
  const World& world = draft.world;
  draft.pos = world.pos;
  Instructions prose(draft, std::nullopt);
  for (const Case& part : world.code[world.opening].cases) {
    if (world.code[part.body].op == Do::travel) break;
    if (part.body != world.setup) prose.add(part.body);
  }
  return std::move(prose).finish();
}

// It holds only what the sections need, so write those first.
std::string write_front_matter(Draft& draft) {
  const std::string opening = write_opening(draft);
  const std::string pages = write_page_rules(draft);
  const std::string checks = write_checks(draft);
  const std::string sheet = write_sheet(draft);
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
                     write_general_rules(draft), pages, checks, sheet, opening);
}

// The number, with what the rest of the book asks of this section.
std::string write_heading(Draft& draft, const Draft::Section& section) {
  std::string heading = std::to_string(draft.numbers.at(section));
  std::string name;
  if (const auto* id = std::get_if<PlaceId>(&section)) {
    const Place& place = draft.world.places[*id];
    if (draft.needs.contains(Need::bookmark))
      heading += fmt::format(" <small>{}</small>", place.kind == PlaceKind::page ? page_sign : place_sign);
    if (draft.visits_asked.contains(*id)) heading += " ☐";
    if (draft.asks_titles && !place.has_title)
      name = fmt::format("<h3>{}</h3>\n", Instructions::caption(draft, place.title));
  }
  return fmt::format("<h2>{}</h2>\n{}", heading, name);
}

Errors refusals_of(const Draft& draft) {
  Errors errors;
  for (const auto& [pos, error] : draft.refusals) errors.push_back(error);
  return errors;
}

}  // namespace

Result<std::string, Errors> write_book(const World& world, const StorySource& source,
                                       std::string_view authors_css) {
  Draft draft(world);
  refuse_declarations(draft);
  if (!draft.refusals.empty()) return refusals_of(draft);
  const auto pictures = read_pictures(world, *source.files);
  if (!pictures) return Errors{pictures.error()};

  std::vector<std::string> bodies;
  bodies.reserve(draft.sections.size());
  for (const Draft::Section& section : draft.sections)
    bodies.push_back(std::visit([&](auto id) { return write_section(draft, id, *pictures); }, section));
  const std::string front_matter = write_front_matter(draft);
  if (!draft.refusals.empty()) return refusals_of(draft);

  std::string sections;
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    sections += fmt::format("<section id=\"s{}\">\n{}{}</section>\n", index + 1,
                            write_heading(draft, draft.sections[index]), bodies[index]);
  }
  return fmt::format(R"(<!doctype html>
<html lang="{}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
{}
{}<main>
{}</main>
</html>
)",
                     language_tag(world, source), escaped(world.title),
                     style_element("book.css", authors_css), front_matter, sections);
}

}  // namespace faden::publish
