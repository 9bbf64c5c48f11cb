#include "words/common.hpp"

#include <algorithm>

#include "engine/machine.hpp"
#include "words/commanding.hpp"
#include "words/nouns.hpp"

namespace faden {
namespace {

// Such a thing may matter, and so may one that is out of play until a rule reveals it.
bool names_a_movable(const Situation& situation, const Word& word) {
  const World& world = situation.world;
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    const Variable& location = world.variables[item.field(Field::location)];
    const bool stays = item.is(Trait::fixed) && !item.is(Trait::person) && location.low == location.high;
    if (!stays && situation.vocabulary.fit(situation.vocabulary.name(id), {word}) != Fit::none) return true;
  }
  return false;
}

}  // namespace

Answer default_answer(const Situation& situation, const CommonVerb& verb, Noun first, Noun second) {
  const World& world = situation.world;
  const auto is_person = [&](Noun noun) {
    return is_item(world, noun) && world.items[noun].is(Trait::person);
  };
  if (verb.name == "show" && !is_person(second)) return {Message::pointless};
  return {is_person(first) ? verb.about_person.value_or(verb.answer) : verb.answer, first, second};
}

std::optional<Answer> last_resort(const Situation& situation, TokenSpan command) {
  const Vocabulary& vocabulary = situation.vocabulary;
  if (command.size() < 2) return std::nullopt;
  if (vocabulary.begins_command(command.front().word)) {
    return contains(vocabulary.selves, command.back().word) ? std::optional(Answer{Message::pointless})
                                                            : std::nullopt;
  }
  const auto comma = std::ranges::find(command, Token::Kind::comma, &Token::kind);
  const Noun person = comma == command.end() ? Noun::none : person_named(situation, {command.begin(), comma});
  return person == Noun::none ? std::nullopt : std::optional(Answer{Message::order_plain, person});
}

bool is_mere_scenery(const Situation& situation, TokenSpan command, const Complaint& complaint) {
  const World& world = situation.world;
  const Vocabulary& vocabulary = situation.vocabulary;
  const bool is_unknown = complaint.message == Message::unknown_word;
  if (!is_unknown &&
      (complaint.message != Message::not_here || names_a_movable(situation, command.back().word)))
    return false;
  if (!takes_commands(world, situation.state) || !vocabulary.begins_command(command.front().word))
    return false;
  // What has just been told may well be about a real thing that is elsewhere.
  std::vector<TextId> texts = is_unknown ? situation.recall.prose : std::vector<TextId>{};
  const Place& place = world.places[place_of(world, situation.state)];
  add_prose(recite(world, situation.state, place.look), texts);
  Name prose{{}, words_of(place.plain_title)};
  for (const TextId text : texts)
    std::ranges::move(words_of(world.code.texts[text].words), std::back_inserter(prose.words));
  // The last word too, or else "take tall lamp" would call the lamp unimportant.
  const Word& last = command.back().word;
  const bool ends_in_thing = !best_fitting(situation, command.last(1), situation.in_reach).nouns.empty();
  return !ends_in_thing &&
         vocabulary.fit(prose, {is_unknown ? word_of(complaint.word) : last, last}) != Fit::none;
}

void add_prose(const Events& events, std::vector<TextId>& prose) {
  for (const Event& event : events) {
    if (const auto* said = std::get_if<event::Said>(&event)) prose.push_back(said->text);
  }
}

}  // namespace faden
