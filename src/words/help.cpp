// The two pages that every story has.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "words/narrator.hpp"
#include "world/walkable.hpp"

namespace faden {
namespace {

// The first phrase of each verb that the story adds.
std::vector<std::string> own_verbs(const World& world) {
  std::vector<std::string> lines;
  for (const VerbId verb : world.verbs.ids()) {
    const auto phrase = std::ranges::find(world.phrases, verb, &Phrase::verb);
    if (world.verbs[verb].builtin || phrase == world.phrases.end()) continue;
    std::vector<std::string> words;
    words.reserve(phrase->parts.size());
    for (const PhrasePart& part : phrase->parts) words.push_back(part.word.empty() ? "…" : part.word);
    lines.push_back(join(words, " "));
  }
  return lines;
}

std::vector<std::string> page_keys(const World& world) {
  std::vector<std::string> lines;
  for (const PlaceId id : world.pages) {
    const Place& page = world.places[id];
    lines.push_back(fmt::format("{} ({})", page.key.empty() ? page.name : page.key, page.plain_title));
  }
  return lines;
}

}  // namespace

Prose Narrator::help() const {
  const auto has_choice = [&](ChoiceKind kind) {
    return std::ranges::count(world_->choices, kind, &Choice::kind) > 0;
  };
  Prose prose{{Role::heading, message(Message::help_title)}};
  const auto add = [&](bool applies, Message topic, const std::vector<std::string>& list = {}) {
    if (applies) prose.push_back(report(topic, {{"list", join(list, ", ")}}));
  };
  const std::vector<std::string> verbs = own_verbs(*world_);
  add(has_walkable_place(*world_), Message::help_commands);
  add(has_choice(ChoiceKind::listed), Message::help_choices);
  add(has_choice(ChoiceKind::answer), Message::help_answers);
  add(!world_->maps.empty(), Message::help_map);
  add(!verbs.empty(), Message::help_verbs, verbs);
  add(!world_->pages.empty(), Message::help_pages, page_keys(*world_));
  add(true, Message::help_general);
  std::erase_if(prose, [](const Paragraph& paragraph) { return paragraph.text.empty(); });
  return prose;
}

Prose Narrator::statistics(const State& state, int moves) const {
  int places = 0;
  int visited = 0;
  for (const Place& place : world_->places) {
    if (place.kind == PlaceKind::page || place.kind == PlaceKind::ending) continue;
    ++places;
    visited += state.values[place.visited] != 0 ? 1 : 0;
  }
  // The status line is the author's choice of what to show; other variables may be secrets.
  std::vector<std::string> lines{
      line(state, world_->status), message(Message::statistics_moves, {{"count", moves}}),
      message(Message::statistics_places, {{"count", visited}, {"total", places}})};
  if (const auto score = world_->score) {
    lines.insert(lines.begin() + 1,
                 message(Message::statistics_score,
                         {{"count", state.values[*score]}, {"total", world_->variables[*score].high}}));
  }
  std::erase(lines, "");
  return {{Role::heading, message(Message::statistics_title)}, {Role::report, join(lines, "\n")}};
}

}  // namespace faden
