#include "words/scene.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "engine/scope.hpp"
#include "words/writer.hpp"

namespace faden {
namespace {

// A paragraph that is made of several messages.
class Sentences {
 public:
  explicit Sentences(const World& world) : world_(world), writer_(world) {}

  const Writer& writer() const { return writer_; }
  bool empty() const { return paragraph_.text.empty(); }
  Paragraph paragraph() && { return std::move(paragraph_); }

  void add(Message message, Arguments arguments = {}, std::string_view gap = " ") {
    Paragraph sentence;
    writer_.write(sentence, message, arguments);
    if (!empty() && !sentence.text.empty()) append(paragraph_, gap);
    for (const Span& span : spans_of(sentence)) append(paragraph_, span.text, span.style);
  }

  void add_list(Message message, const std::vector<ItemId>& items) {
    if (!items.empty()) add(message, {{"items", std::span(items)}});
  }

  void add_contents(ItemId holder, std::vector<ItemId> items) {
    std::erase_if(items, [&](ItemId item) { return world_.items[item].is(Trait::scenery); });
    if (items.empty()) return;
    Message message = Message::contents_in;
    if (world_.items[holder].is(Trait::surface)) message = Message::contents_on;
    if (world_.items[holder].is(Trait::person)) message = Message::contents_held;
    add(message, {{"item", holder}, {"items", std::span(items)}});
  }

  // What is in or on these items, at any depth, as far as it shows.
  void add_nested(const State& state, const std::vector<ItemId>& outermost) {
    std::vector<ItemId> holders = outermost;
    for (std::size_t next = 0; next < holders.size(); ++next) {
      if (is_closed(world_, state, holders[next])) continue;
      const std::vector<ItemId> items = contents_of(world_, state, holders[next]);
      add_contents(holders[next], items);
      holders.insert(holders.end(), items.begin(), items.end());
    }
  }

 private:
  const World& world_;
  Writer writer_;
  Paragraph paragraph_{Role::scene};
};

// From the player to a thing on the same map, ordered by distance.
struct Offset {
  int steps = 0;
  int south = 0;
  int east = 0;
  auto operator<=>(const Offset&) const = default;
};

// Zero unless both are on one map. Of a door's several tiles, the nearest counts.
Offset offset_of(const World& world, Location here, const event::Sighted& sighted) {
  const Map* map = map_at(world, here);
  std::optional<Offset> nearest;
  const bool is_spread = sighted.location == Location::spread;
  for (const Location tile :
       is_spread ? std::span(world.items[sighted.item].spread) : std::span(&sighted.location, 1)) {
    if (map == nullptr || map_at(world, tile) != map) continue;
    const int south = map->point_of(tile).y - map->point_of(here).y;
    const int east = map->point_of(tile).x - map->point_of(here).x;
    const Offset offset{std::abs(south) + std::abs(east), south, east};
    nearest = std::min(offset, nearest.value_or(offset));
  }
  return nearest.value_or(Offset{});
}

std::string way_to(const Writer& writer, Offset offset) {
  std::vector<std::string> legs;
  const auto add = [&](int steps, Direction way) {
    if (steps == 0) return;
    const std::string_view direction = writer.toward(steps > 0 ? way : opposite(way));
    legs.push_back(writer.text(Message::steps_to, {{"count", std::abs(steps)}, {"direction", direction}}));
  };
  add(offset.south, Direction::south);
  add(offset.east, Direction::east);
  return writer.listed(legs);
}

void add_things(Sentences& sentences, const World& world, const State& state, const event::Scene& scene) {
  std::map<Offset, std::vector<ItemId>> loose;
  std::map<ItemId, std::vector<ItemId>> held;
  for (const event::Sighted& sighted : scene.items) {
    if (sighted.is_introduced) continue;
    if (const ItemId holder = holder_at(world, sighted.location); holder != Noun::none) {
      held[holder].push_back(sighted.item);
    } else if (!world.items[sighted.item].is(Trait::scenery)) {
      loose[offset_of(world, here_of(world, state), sighted)].push_back(sighted.item);
    }
  }
  for (const auto& [offset, items] : loose) {
    if (offset.steps == 0) {
      sentences.add_list(Message::things, items);
    } else {
      sentences.add(Message::things_at,
                    {{"items", std::span(items)}, {"where", way_to(sentences.writer(), offset)}});
    }
  }
  for (const auto& [holder, items] : held) sentences.add_contents(holder, items);
}

}  // namespace

Paragraph scene_paragraph(const World& world, const State& state, const event::Scene& scene) {
  Sentences sentences(world);
  add_things(sentences, world, state, scene);
  const bool has_introduced = std::ranges::any_of(scene.items, &event::Sighted::is_introduced);
  if (sentences.empty() && !has_introduced && !scene.dark && world.places[scene.place].kind != PlaceKind::map)
    sentences.add(Message::things_none);
  std::vector<std::string> exits;
  exits.reserve(scene.exits.size());
  for (const Direction direction : scene.exits) exits.emplace_back(sentences.writer().name(direction));
  sentences.add(exits.empty() ? Message::exits_none : Message::exits, {{"list", join(exits, ", ")}}, "\n");
  return std::move(sentences).paragraph();
}

Paragraph contents_paragraph(const World& world, const event::Contents& contents) {
  Sentences sentences(world);
  sentences.add_contents(contents.holder, contents.items);
  if (contents.items.empty() && world.items[contents.holder].is(Trait::container))
    sentences.add(Message::contents_none, {{"item", contents.holder}});
  return std::move(sentences).paragraph();
}

Paragraph inventory_paragraph(const World& world, const State& state) {
  const std::vector<ItemId> in_hands = items_in_hands(world, state);
  std::vector<ItemId> carried;
  std::vector<ItemId> worn;
  std::vector<ItemId> lit;
  for (const ItemId item : in_hands) {
    (where(world, state, item) == Location::worn ? worn : carried).push_back(item);
    if (item_is(world, state, item, Field::lit)) lit.push_back(item);
  }
  Sentences sentences(world);
  if (in_hands.empty()) sentences.add(Message::inventory_none);
  sentences.add_list(Message::inventory, carried);
  sentences.add_list(Message::inventory_worn, worn);
  sentences.add_list(Message::inventory_lit, lit);
  sentences.add_nested(state, in_hands);
  if (!in_hands.empty()) {
    sentences.add(world.carry ? Message::inventory_limit : Message::inventory_total,
                  {{"count", std::ssize(in_hands)}, {"limit", world.carry.value_or(0)}}, "\n");
  }
  return std::move(sentences).paragraph();
}

}  // namespace faden
