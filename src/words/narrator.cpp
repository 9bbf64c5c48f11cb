#include "words/narrator.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "engine/machine.hpp"
#include "words/inflection.hpp"
#include "words/scene.hpp"
#include "words/writer.hpp"
#include "world/walkable.hpp"

namespace faden {
namespace {

// Sets pieces of prose into paragraphs.
class Typesetter {
 public:
  void add(std::string_view words, Style style) {
    // What a false `{if}` leaves between its neighbours must not show as a second blank.
    if (gap_ || open_.text.empty() || open_.text.ends_with(' '))
      words.remove_prefix(std::min(words.find_first_not_of(' '), words.size()));
    if (words.empty() || is_hidden_) return;
    if (gap_) append(open_, " ", style == current_style() ? style : Style{});
    gap_ = false;
    append(open_, words, style);
  }

  void end_line() { gap_ = !open_.text.empty() && !open_.text.ends_with(' ') && !open_.text.ends_with('\n'); }

  void begin_heading(bool is_shown) {
    end_paragraph();
    open_.role = Role::heading;
    is_hidden_ = !is_shown;
  }

  void end_paragraph() {
    while (open_.text.ends_with(' ')) open_.text.pop_back();
    while (!open_.marks.empty() && open_.marks.back().at >= open_.text.size()) open_.marks.pop_back();
    if (!open_.text.empty()) push(std::move(open_));
    open_ = {};
    is_hidden_ = false;
    gap_ = false;
  }

  void add(Paragraph paragraph) {
    end_paragraph();
    if (!paragraph.text.empty()) push(std::move(paragraph));
  }

  bool at_sentence_start() const { return starts_sentence(gap_ ? open_.text + " " : open_.text); }

  Prose finish() && {
    end_paragraph();
    return std::move(prose_);
  }

 private:
  Style current_style() const { return open_.marks.empty() ? Style{} : open_.marks.back().style; }

  void push(Paragraph paragraph) {
    constexpr std::size_t usual_paragraphs = 4;
    prose_.reserve(usual_paragraphs);
    prose_.push_back(std::move(paragraph));
  }

  Prose prose_;
  Paragraph open_;
  bool gap_ = false;
  bool is_hidden_ = false;
};

// The name of an untitled passage is for its author, unless it is a gamebook's number.
bool shows_heading(const Place& place) {
  return place.has_title || is_walkable(place.kind) || parse_integer(place.name).has_value();
}

// A story that words the plain message, and not the one with a direction, means its own words.
Paragraph walk_report(const World& world, const event::Reported& told) {
  const bool comes = told.message == Message::walks_in;
  const Message directed = comes ? Message::walks_in_from : Message::walks_out_to;
  const auto is_own = [&](Message message) {
    return std::ranges::count(world.wordings, message, &Wording::message) > 0;
  };
  const Writer writer(world);
  const std::string_view way =
      writer.language().entry(comes ? "exits.coming" : "exits.going", number(*told.direction));
  Paragraph paragraph{Role::report};
  writer.write(paragraph, is_own(told.message) && !is_own(directed) ? told.message : directed,
               {{"item", told.item}, {"direction", way}});
  return paragraph;
}

}  // namespace

Prose Narrator::narrate(const State& state, const Events& events) const {
  Typesetter page;
  const Overloaded set{
      [&](const event::Said& said) { page.add(world_->code.texts[said.text].words, said.style); },
      [&](const event::Printed& printed) { page.add(printable(printed.words), printed.style); },
      [&](const event::Named& named) {
        // An author has no other way to get a capital for the article.
        const bool capital = named.article != Article::none && page.at_sentence_start();
        const std::string words = name(named.noun, named.grammar_case, named.article);
        page.add(capital ? capitalized(words) : words, named.style);
      },
      [&](const event::Listed& listed) {
        const std::string words =
            listed.items.empty() ? message(Message::list_none)
                                 : Writer(*world_).listed(listed.items, listed.grammar_case, listed.article);
        page.add(page.at_sentence_start() ? capitalized(words) : words, listed.style);
      },
      [&](event::LineEnded) { page.end_line(); },
      [&](event::ParagraphEnded) { page.end_paragraph(); },
      [&](event::Heading heading) { page.begin_heading(shows_heading(world_->places[heading.place])); },
      [&](event::Resumed) { page.end_paragraph(); },
      [&](event::Reported told) {
        page.add(told.direction ? walk_report(*world_, told)
                                : report(told.message, {{"item", told.item}, {"other", told.other}}));
      },
      [&](const event::Scene& scene) { page.add(scene_paragraph(*world_, state, scene)); },
      [&](const event::Contents& contents) { page.add(contents_paragraph(*world_, contents)); },
      [](event::Sounded) {},
      [](event::Ran) {},
      [](event::Missed) {},
  };
  for (const Event& event : events) std::visit(set, event);
  return std::move(page).finish();
}

std::string Narrator::line(const State& state, StmtId program) const {
  if (program == StmtId::nothing) return {};
  Prose prose = narrate(state, recite(*world_, state, program));
  return prose.size() == 1 ? std::move(prose.front().text) : plain_text(prose);
}

Paragraph Narrator::report(Message message, Arguments arguments) const {
  Paragraph paragraph{Role::report};
  Writer(*world_).write(paragraph, message, arguments);
  return paragraph;
}

std::string Narrator::message(Message message, Arguments arguments) const {
  return Writer(*world_).text(message, arguments);
}

std::string Narrator::name(Noun noun, GrammarCase grammar_case, Article article) const {
  return inflected(language_of(world_->language), *world_, noun, grammar_case, article);
}

std::string Narrator::name(Direction direction) const { return std::string(Writer(*world_).name(direction)); }

Prose Narrator::inventory(const State& state) const { return {inventory_paragraph(*world_, state)}; }

}  // namespace faden
