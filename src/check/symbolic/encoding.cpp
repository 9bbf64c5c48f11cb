#include "check/symbolic/encoding.hpp"

#include <algorithm>
#include <numeric>

#include "check/model/residual.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

Precision within_limits(const Model& model, Precision precision) {
  const Player& player = model.world->player;
  precision.is_concrete = precision.is_concrete || !model.is_variable(player.here) ||
                          !model.is_variable(player.place) ||
                          location_count(*model.world) > most_values_in_a_slot;
  return precision;
}

std::set<VarId> find_hidden_wanderers(const Model& model, const Precision& precision) {
  if (precision.is_concrete || !precision.hides_wanderers) return {};
  const std::set<VarId> wandering = wandering_variables(model);
  std::set<VarId> variables = wandering;
  for (const Block& block : model.blocks) {
    for (const Clock& clock : block.clocks) {
      if (clock.goes_round) variables.insert(clock.variable);
    }
  }
  std::set<std::vector<Update>> done_without;
  for (const Transition& transition : model.transitions) {
    if (std::ranges::find_first_of(transition.reads, wandering) == transition.reads.end())
      done_without.insert(transition.updates);
  }
  for (std::size_t count = 0; count != variables.size();) {
    count = variables.size();
    for (const Transition& transition : model.transitions) {
      const int block = model.phases[transition.from].block;
      const bool is_relaxed = block >= 0 && precision.relaxed[block];
      const auto matters = [&](const Update& update) {
        if (is_relaxed) return wandering.contains(update.variable) && !variables.contains(update.variable);
        return update.variable != model.control &&
               !(transition.action && done_without.contains(transition.updates));
      };
      if (std::ranges::none_of(transition.updates, matters)) continue;
      for (const VarId variable : transition.reads) variables.erase(variable);
    }
  }
  return variables;
}

}  // namespace

Encoding::Encoding(const Model& story, const CausalGraph& causes, Precision wanted, Values first_values,
                   Budget limit)
    : model(story),
      precision(within_limits(model, std::move(wanted))),
      start(std::move(first_values)),
      loose_items(precision.is_concrete ? std::vector<LooseItem>{}
                                        : find_loose_items(model, start, precision.splits)),
      free_lids(precision.is_concrete ? std::vector<FreeLid>{}
                                      : find_free_lids(model, start, precision.exact_lids)),
      hidden_wanderers(find_hidden_wanderers(model, precision)),
      budget(limit),
      layout_(lay_out(causes)),
      forest(layout_.sizes, budget, "proving"),
      encoder(make_encoder()),
      timed(forest, timed_classes()),
      steps_(forest, {}) {}

bool Encoding::is_part_of_state(VarId variable) const {
  const bool has_limit = model.world->carry.has_value();
  if (variable == model.held) return precision.is_concrete && has_limit;
  if (std::ranges::count(free_lids, variable, &FreeLid::open) > 0 || hidden_wanderers.contains(variable) ||
      model.left_out.contains(variable))
    return false;
  const ItemId item = model.item_located_by(variable);
  return steers_[variable] || (item != Noun::none && model.can_be_held[item] && !precision.is_concrete);
}

Layout Encoding::lay_out(const CausalGraph& causes) {
  const World& world = *model.world;
  std::map<VarId, int> extras;
  std::set<VarId> loose;
  for (const LooseItem& item : loose_items) {
    extras[item.variable] = item.groups + (item.is_coarse() ? 1 : 0);
    loose.insert(item.variable);
  }
  extras[world.player.place] = precision.is_concrete ? 0 : 1;
  Layout layout(model);
  const auto add_slot = [&] {
    layout.sizes.push_back(location_count(world));
    return static_cast<int>(layout.sizes.size()) - 1;
  };
  is_exact_ = precision.is_concrete;
  for (const VarId variable : order_variables(model, causes, loose)) {
    if (!precision.is_concrete && variable == world.player.here) {
      zone_slot = add_slot();
    } else if (is_part_of_state(variable)) {
      layout.add(model, variable, extras[variable]);
      is_exact_ = is_exact_ && layout.slots[variable] != hidden;
    }
  }
  control_slot = layout.slots[model.control];
  room_slot = static_cast<int>(layout.sizes.size());
  if (precision.is_concrete) return layout;
  layout.add(model, world.player.here);
  layout.add(model, model.held);
  item_slot = add_slot();
  return layout;
}

// Where no place has the room, any will do.
Node Encoding::place_of(Encoder& reader, Node room) const {
  return reader.mapped(room, [&](Number location) {
    return number(place_at(*model.world, static_cast<Location>(location)).value_or(PlaceId{}));
  });
}

Encoder Encoding::make_encoder() {
  Encoder plain(model, forest, layout_.slots, loose_items);
  if (precision.is_concrete) return plain;
  const Player& player = model.world->player;
  Encoder reader = plain;
  reader.substitute(player.place,
                    plain.select(plain.is(player.place, place_of_room_),
                                 place_of(plain, plain.function(player.here)), plain.function(player.place)));
  for (const FreeLid& lid : free_lids)
    reader.substitute(lid.open, plain.select(plain.function(lid.locked), Node::empty, Node::unknown));
  return reader;
}

std::vector<ValueClass> Encoding::timed_classes() const {
  std::vector<ValueClass> classes;
  for (const auto& [variable, values] : precision.timed) {
    if (!precision.is_concrete && encoder.slot_of(variable) != hidden)
      classes.push_back(
          {encoder.slot_of(variable), values.first, static_cast<int>(values.occurs.size()), values.occurs});
  }
  return classes;
}

// Play goes the same way for each value of a variable that does not steer it.
Encoder Encoding::sure_encoder() {
  Encoder reader = encoder;
  for (const VarId variable : steers_.ids()) {
    if (!steers_[variable] && model.is_variable(variable) && encoder.slot_of(variable) == hidden)
      reader.substitute(variable, forest.leaf(start[variable]));
  }
  return reader;
}

Node Encoding::step(Encoder& reader, const Transition& transition, bool is_sure) {
  const Player& player = model.world->player;
  Transition rest = transition;
  std::erase_if(rest.updates, [&](const Update& update) {
    return update.variable == player.place || update.variable == model.held;
  });
  Node relation = is_sure ? reader.must_relation(rest) : reader.may_relation(rest);
  if (relation != Node::empty && (transition.writes(player.place) || transition.writes(player.here))) {
    const auto after = [&](VarId variable) {
      const Update* update = transition.update_of(variable);
      return update != nullptr ? reader.function(update->value) : reader.function(variable);
    };
    const Node agrees = reader.compute(Op::equal, after(player.place), place_of(reader, after(player.here)));
    const Node place = reader.select(agrees, forest.leaf(place_of_room_), after(player.place));
    if (is_sure) relation = forest.combine(forest.subtract(Node::all, reader.is_unknown(place)), relation);
    relation = forest.combine(relation, reader.assignment(player.place, place));
  }
  return forest.normalise(relation);
}

// A coarse item is in hand for the whole guard or for none of it.
Node Encoding::may_step(const Transition& transition) {
  if (precision.is_concrete) return encoder.may_relation(transition);
  Node relation = timed.merged(step(known_hands_, transition, false), Quantifier::some);
  for (const LooseItem& item : loose_items) {
    if (!item.is_coarse() || !std::ranges::binary_search(transition.reads, item.variable)) continue;
    const Node in_hand = forest.cofactor(relation, encoder.slot_of(item.variable), item.in_hand());
    relation = forest.unite(relation, forest.combine(encoder.is(item.variable, item.taken()), in_hand));
  }
  return forest.normalise(relation);
}

std::vector<Node> Encoding::may_steps() {
  std::vector<Node> steps;
  steps.reserve(model.transitions.size());
  for (const Transition& transition : model.transitions) {
    steps.push_back(may_step(transition));
  }
  return steps;
}

bool Encoding::moves_coarse_item(const Transition& transition, ItemId besides) const {
  return std::ranges::any_of(loose_items, [&](const LooseItem& item) {
    return item.item != besides && item.is_coarse() && transition.writes(item.variable);
  });
}

Node Encoding::first_details() {
  const Player& player = model.world->player;
  Values values = start;
  const PlaceId place = place_at(*model.world, Location{values[player.here]}).value_or(PlaceId{});
  if (!precision.is_concrete && values[player.place] == number(place))
    values[player.place] = static_cast<Value>(place_of_room_);
  const Node state = encoder.state(values);
  return precision.is_concrete ? state : forest.cut_from(state, room_slot + 1);
}

Node Encoding::place_is(const std::function<bool(const Place&)>& test) {
  return encoder.may_hold(encoder.mapped(encoder.function(model.world->player.place), [&](Number place) {
    return test(model.world->places[static_cast<PlaceId>(place)]) ? 1 : 0;
  }));
}

Node Encoding::place_is(PlaceId place) {
  return encoder.where(encoder.function(model.world->player.place), number(place));
}

Node Encoding::takes_verbs() {
  if (takes_verbs_) return *takes_verbs_;
  const Player& player = model.world->player;
  Node walks = place_is([](const Place& place) { return is_walkable(place.kind); });
  walks = forest.intersect(walks, at(Control::prompt));
  if (const auto menu = verb_menu(*model.world)) walks = forest.intersect(walks, encoder.is(*menu, 0));
  return takes_verbs_.emplace(forest.intersect(
      forest.intersect(walks, encoder.is(player.place, place_of_room_)), encoder.is(player.page, no_page)));
}

std::vector<const LooseItem*> Encoding::items_read_by(Node node) const {
  const std::vector<bool> is_read = forest.support(node);
  std::vector<const LooseItem*> items;
  for (const LooseItem& item : loose_items) {
    if (is_read[encoder.slot_of(item.variable)]) items.push_back(&item);
  }
  return items;
}

std::vector<const LooseItem*> Encoding::coarse_bags() const {
  std::vector<const LooseItem*> bags;
  for (const LooseItem& item : loose_items) {
    if (item.is_coarse() && model.is_holder[item.item]) bags.push_back(&item);
  }
  return bags;
}

std::vector<int> Encoding::state_slots() const {
  std::vector<int> slots(room_slot);
  std::iota(slots.begin(), slots.end(), 0);
  return slots;
}

Node Encoding::count_slots() {
  const int slot = encoder.slot_of(model.held);
  return forest.slot_list(slot != hidden ? std::vector{slot} : std::vector<int>{});
}

Node Encoding::placed_in_hands() {
  if (placed_in_hands_) return *placed_in_hands_;
  Node count = Node::empty;
  for (const ItemId id : model.world->items.ids()) {
    const auto loose = std::ranges::find(loose_items, id, &LooseItem::item);
    const bool is_coarse = loose != loose_items.end() && loose->is_coarse();
    if (encoder.slot_of(model.world->items[id].field(Field::location)) == hidden) continue;
    if (!model.can_be_held[id] || (is_coarse && !loose->placed[number(Location::worn)])) continue;
    count = encoder.compute(Op::add, count,
                            encoder.is_between(model.world->items[id].field(Field::location),
                                               number(Location::carried), number(Location::worn)));
  }
  return placed_in_hands_.emplace(count);
}

Node Encoding::possible_counts() {
  const Node held = encoder.function(model.held);
  if (std::ranges::none_of(loose_items, &LooseItem::is_coarse) && model.left_out.empty())
    return encoder.compute(Op::equal, held, placed_in_hands());
  return forest.subtract(Node::all, encoder.compute(Op::less, held, placed_in_hands()));
}

Predicate Encoding::predicate(Node set, Groups extent) {
  if (precision.is_concrete) return encoder.predicate(set);
  const Player& player = model.world->player;
  Encoder plain(model, forest, layout_.slots);
  const Node agrees = plain.must_hold(
      plain.compute(Op::equal, plain.function(player.place), place_of(plain, plain.function(player.here))));
  const int slot = encoder.slot_of(player.place);
  const Node by_room = forest.cofactor(set, slot, forest.size_of(slot) - 1);
  return encoder.predicate(forest.unite(forest.subtract(set, agrees), forest.intersect(by_room, agrees)),
                           extent);
}

Node Encoding::inverted(Node relation) {
  const auto [entry, is_new] = inverses_.try_emplace(relation);
  if (is_new) entry->second = inverse(forest, relation);
  return entry->second;
}

Saturation Encoding::backward(std::vector<Node> relations) {
  for (Node& relation : relations) relation = inverted(relation);
  return {forest, relations};
}

Node Encoding::slots_outside(Node node) {
  const std::vector<bool> is_read = forest.support(node);
  std::vector<int> others;
  for (int slot = 0; slot < forest.slots(); ++slot) {
    if (!is_read[slot]) others.push_back(slot);
  }
  return forest.slot_list(others);
}

}  // namespace faden::check
