#include "words/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "words/vocabulary.hpp"
#include "world/walkable.hpp"

namespace faden {
namespace {

// The rooms in which an item stays for ever, or none if it may get anywhere.
std::vector<Location> fixed_rooms(const World& world, const Item& item) {
  const Variable& location = world.variables[item.field(Field::location)];
  const Location first{location.first};
  if (location.low != location.high && !item.is(Trait::fixed) && !item.is(Trait::scenery)) return {};
  if (first == Location::spread) return item.spread;
  return place_at(world, first) && !item.is(Trait::person) ? std::vector{first} : std::vector<Location>{};
}

bool can_meet(const World& world, ItemId a, ItemId b) {
  const std::vector<Location> these = fixed_rooms(world, world.items[a]);
  const std::vector<Location> those = fixed_rooms(world, world.items[b]);
  return these.empty() || those.empty() || std::ranges::find_first_of(these, those) != these.end();
}

bool has_own_word(const Name& name, const Name& other) {
  return std::ranges::any_of(name.words, [&](const Word& word) { return !contains(other.words, word); });
}

// A whole name beats a part of another, so only items of one name can be in each other's way.
void note_twins(const World& world, const Vocabulary& vocabulary, std::vector<Remark>& notes) {
  std::map<std::string, std::vector<ItemId>> by_name;
  for (const ItemId item : world.items.ids()) {
    std::string key;
    for (const Word& word : vocabulary.name(item).wholes.front()) key += word.plain + " ";
    std::vector<ItemId>& earlier = by_name[key];
    const auto twin = std::ranges::find_if(earlier, [&](ItemId other) {
      const Name& a = vocabulary.name(item);
      const Name& b = vocabulary.name(other);
      return can_meet(world, item, other) && !(has_own_word(a, b) && has_own_word(b, a));
    });
    if (twin != earlier.end()) {
      const Item& later = world.items[item];
      notes.push_back(
          {RemarkKind::note, later.pos, later.name,
           fmt::format(
               "\"{}\" fits both {} and {}, and no words tell them apart; give each a word of its own",
               later.shown, world.items[*twin].name, later.name)});
    }
    earlier.push_back(item);
  }
}

bool is_whole_command(const World& world, const Vocabulary& vocabulary, const Tokens& line) {
  const bool has_rooms = has_walkable_place(world);
  if (has_rooms && vocabulary.direction(line)) return true;
  for (const std::span<const Pattern> group : vocabulary.patterns()) {
    for (const Pattern& pattern : group) {
      if (pattern.common != nullptr && !pattern.is_hook) continue;  // A default answer is no loss.
      // A story's help or statistics page is meant to take the built-in one's place.
      const bool is_meta = pattern.intent == Intent::meta;
      if (is_meta ? pattern.meta == Meta::help || pattern.meta == Meta::statistics : !has_rooms) continue;
      for (const Match& match : matches_of(pattern, line, {})) {
        if (!match.missing && match.literals == std::ssize(line)) return true;
      }
    }
  }
  return false;
}

void note_hiding_keys(const World& world, const Vocabulary& vocabulary, std::vector<Remark>& notes) {
  for (const PlaceId id : world.pages) {
    const Place& page = world.places[id];
    const Tokens key = tokenize(page.key);
    if (key.empty() || !is_whole_command(world, vocabulary, key)) continue;
    notes.push_back(
        {RemarkKind::note, page.pos, page.name,
         fmt::format("the key '{}' of the page {} hides the command '{}'", page.key, page.name, page.key)});
  }
}

}  // namespace

std::vector<Remark> word_notes(const World& world) {
  if (world.dialect) return {};
  const Vocabulary vocabulary(world);
  std::vector<Remark> notes;
  note_twins(world, vocabulary, notes);
  note_hiding_keys(world, vocabulary, notes);
  return notes;
}

}  // namespace faden
