#include "check/symbolic/refinement.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// A step that the upper bound makes from these states into the sure ones, and the lower bound does not.
struct Gap {
  const Transition* transition;
  Node states;
  std::vector<const LooseItem*> items;  // that it reads
  Node sources = Node::empty;           // all from which it leads there
};

std::set<Location> dark_rooms(const World& world) {
  std::set<Location> rooms;
  for (const PlaceId place : world.places.ids()) {
    if (world.places[place].dark != ExprId::zero) rooms.insert(location_of(world, place));
  }
  return rooms;
}

// The keys with which the player can lock a door again, and the bags that they may be in.
std::set<ItemId> keys_and_their_bags(const Model& model) {
  std::set<ItemId> items;
  for (const Item& door : model.world->items) {
    if (!door.is(Trait::lockable) || door.spread.empty() || door.key == Noun::none) continue;
    items.insert(door.key);
    for (const ItemId bag : model.world->items.ids()) {
      if (model.can_be_held[bag] && model.locations[door.key][number(location_of(bag))]) items.insert(bag);
    }
  }
  return items;
}

// Whether other items can be reached depends on just where these are.
std::set<ItemId> tools_of(const Model& model) {
  std::set<ItemId> tools = keys_and_their_bags(model);
  for (const ItemId id : model.world->items.ids()) {
    if (model.gives_light(id)) tools.insert(id);
  }
  return tools;
}

bool needs_in_hand(const Model& model, const Transition& transition, VarId location) {
  return excludes(model, transition, location, number(location_of(*model.world, model.world->start))) &&
         !excludes(model, transition, location, number(Location::carried));
}

// It does more than light a lamp or change what can be changed back.
bool makes_progress(const Model& model, const Transition& transition, const std::set<VarId>& reversible) {
  return std::ranges::any_of(transition.updates, [&](const Update& update) {
    const ItemId item = model.item_of(update.variable);
    if (item != Noun::none) return update.variable != model.world->items[item].field(Field::lit);
    return update.variable != model.control && !reversible.contains(update.variable);
  });
}

std::ptrdiff_t hands_told_apart(const Precision& precision) {
  return std::ranges::count_if(precision.splits,
                               [](const auto& entry) { return entry.second.contains({Location::carried}); });
}

void add_to(Precision& precision, const Precision& more) {
  for (const auto& [item, sets] : more.splits) precision.splits[item].insert(sets.begin(), sets.end());
  if (precision.seeds) precision.seeds->insert(more.seeds->begin(), more.seeds->end());
  precision.exact_lids.insert(more.exact_lids.begin(), more.exact_lids.end());
  precision.hides_wanderers = precision.hides_wanderers && more.hides_wanderers;
}

// The locations of a group in which an item may lie, and from which it can be fetched in none of some states.
struct Obstacle {
  const LooseItem* item;
  int value;
  std::set<Location> locations;
  bool is_a_zone;  // a whole one is among them
};

class Refiner {
 public:
  Refiner(Abstraction& abstraction, LowerBound& lower) : a_(abstraction), forest_(a_.forest), lower_(lower) {}

  // Refines at the gaps nearest to some of the doubtful states. Each gap has all states that the player can
  // surely bring about, with the lamp in hand and without, so what is in the way in all is the real obstacle.
  void run(Node doubts, const Bracket& bracket, Precision& precision) {
    const Node open = forest_.subtract(forest_.intersect(bracket.upper, bracket.risky), bracket.lower);
    const Node targets = forest_.subtract(bracket.lower, bracket.risky);
    constexpr int most_samples = 5;
    constexpr int few_items = 2;
    Precision costly = precision;  // an obstacle to many items mostly goes when one to a key or a light does
    for (int sample = 0; sample < most_samples && doubts != Node::empty && !forest_.is_spent(); ++sample) {
      const Node state = one_of(doubts);
      const Node sure = forest_.intersect(lower_.following(state), open);
      std::vector<Gap> gaps = find_gaps(sure, bracket.winnable);
      if (gaps.empty()) gaps = find_gaps(a_.following(state, open), bracket.winnable);
      if (gaps.empty()) gaps = find_gaps(a_.following(state, open), targets);
      const Precision& finer = closing(gaps);
      add_to(hands_told_apart(finer) > hands_told_apart(a_.precision) + few_items ? costly : precision,
             finer);
      Node explained = state;
      for (const Gap& gap : gaps) explained = forest_.unite(explained, gap.sources);
      doubts = forest_.subtract(doubts, a_.leading_to(explained, forest_.unite(open, state)));
    }
    if (precision == a_.precision) precision = costly;
  }

  // The dark is no lasting obstacle, though it seems one to a step that makes light.
  Precision without_lost_zones(Node states) {
    const std::set<Location> dark = dark_rooms(*a_.model.world);
    const std::set<VarId> reversible = reversible_variables(a_.model);
    for (const std::size_t deed : a_.deeds()) {
      const Transition& transition = a_.model.transitions[deed];
      const std::vector<const LooseItem*> items = a_.items_read_by(a_.step(deed));
      if (!transition.action || items.empty() || !makes_progress(a_.model, transition, reversible)) continue;
      const Node sources = forest_.intersect(a_.preimage(Node::all, a_.relation(deed)), states);
      for (const Obstacle& obstacle :
           obstacles({&transition, forest_.intersect(sources, lower_.mobile()), items})) {
        if (obstacle.is_a_zone && !std::ranges::includes(dark, obstacle.locations)) split_off(obstacle);
      }
    }
    return precision_;
  }

 private:
  // By the cheapest means that changes anything.
  const Precision& closing(const std::vector<Gap>& gaps) {
    precision_ = a_.precision;
    for (const auto means :
         {&Refiner::widen_cone, &Refiner::make_doors_exact, &Refiner::split_off_obstacles,
          &Refiner::split_off_obstacles_of_one_state, &Refiner::split_off_hands, &Refiner::show_wanderers,
          &Refiner::make_lids_exact, &Refiner::split_off_each_location}) {
      if (precision_ != a_.precision) break;
      for (const Gap& gap : gaps) (this->*means)(gap);
    }
    return precision_;
  }

  std::vector<Obstacle> obstacles(const Gap& gap) {
    std::vector<Obstacle> found;
    for (const LooseItem* item : gap.items) {
      const Node in_need = needing(*item, gap);
      for (int value = item->first_group(); value < item->in_hand(); ++value) {
        const Node states = forest_.intersect(in_need, a_.encoder.is(item->variable, value));
        if (states != Node::empty) found.push_back(obstacle_in(*item, value, states));
      }
    }
    std::erase_if(found, [](const Obstacle& obstacle) { return obstacle.locations.empty(); });
    return found;
  }

  // Where a whole zone is out of reach, it matters what the player carries as they leave it.
  void split_off(const Obstacle& obstacle) {
    const LooseItem& item = *obstacle.item;
    if (obstacle.is_a_zone && obstacle.value == item.taken())
      precision_.splits[item.item].insert({Location::carried});
    if (std::ssize(obstacle.locations) < std::ranges::count(item.values, obstacle.value))
      precision_.splits[item.item].insert(obstacle.locations);
  }

  void split_off_obstacles(const Gap& gap) {
    for (const Obstacle& obstacle : obstacles(gap)) split_off(obstacle);
  }

  void split_off_obstacles_of_one_state(const Gap& gap) {
    split_off_obstacles({gap.transition, one_of(gap.states), gap.items});
  }

  // Tells apart whether an item is in hand, if the step asks about it, or it cannot be put down, or may set
  // off a `whenever`.
  void split_off_hands(const Gap& gap) {
    const Node state = one_of(gap.states);
    std::vector<const LooseItem*> items = gap.items;
    if (forest_.intersect(state, lower_.mobile()) == Node::empty)
      std::ranges::copy(a_.items_read_by(a_.idling.can_wait), std::back_inserter(items));
    for (const LooseItem& item : a_.loose_items) {
      const Node is_loose = forest_.intersect(state, a_.encoder.is(item.variable, item.taken()));
      if (!item.is_coarse() || is_loose == Node::empty) continue;
      const Node is_stuck =
          forest_.subtract(forest_.intersect(state, lower_.mobile()), lower_.fetching().can_put_down(item));
      if (std::ranges::count(items, &item) > 0 || is_stuck != Node::empty)
        precision_.splits[item.item].insert({Location::carried});
    }
  }

  void widen_cone(const Gap& gap) {
    for (const VarId variable : gap.transition->reads) {
      if (a_.model.left_out.contains(variable) && a_.model.is_variable(variable))
        precision_.seeds->insert(variable);
    }
  }

  void show_wanderers(const Gap& gap) {
    const auto is_read = [&](VarId id) { return std::ranges::binary_search(gap.transition->reads, id); };
    if (std::ranges::any_of(a_.hidden_wanderers, is_read)) precision_.hides_wanderers = false;
  }

  void make_doors_exact(const Gap& gap) {
    if (gap.transition->writes(a_.model.world->player.here)) make_lids_exact(gap);
  }

  // Of those that the step reads, the ones that might be in its way.
  void make_lids_exact(const Gap& gap) {
    const Node states =
        forest_.intersect(a_.with_rooms(gap.states), a_.encoder.may_hold(gap.transition->guard));
    for (const FreeLid& lid : a_.free_lids) {
      if (!std::ranges::binary_search(gap.transition->reads, lid.open)) continue;
      const Node unsure = forest_.subtract(states, a_.encoder.must_hold(a_.any_hands->function(lid.open)));
      for (const Node value : {Node::empty, Node::all}) {
        Encoder reader = a_.encoder;
        reader.substitute(lid.open, value);
        if (forest_.subtract(unsure, reader.may_hold(gap.transition->guard)) != Node::empty)
          precision_.exact_lids.insert(lid.open);
      }
    }
  }

  void split_off_each_location(const Gap& gap) {
    const std::vector<int> values = forest_.any_state(gap.states);
    for (const LooseItem* item : gap.items) {
      const int value = values[a_.encoder.slot_of(item->variable)];
      for (int location = 0; location < item->first_group() && value >= item->first_group(); ++location) {
        if (item->values[location] == value) precision_.splits[item->item].insert({Location{location}});
      }
    }
  }

  std::vector<Gap> find_gaps(Node states, Node targets) {
    std::vector<Gap> gaps;
    for (const std::size_t deed : a_.deeds()) {
      if (a_.preimage(targets, a_.relation(deed), states) == Node::empty) continue;
      const Node sources = a_.preimage(targets, a_.relation(deed), a_.reachable());
      gaps.push_back({&a_.model.transitions[deed], forest_.intersect(sources, states),
                      a_.items_read_by(a_.step(deed)), sources});
    }
    // "Dig with the lamp" does as "dig" does, and is no reason to look at the lamp.
    std::erase_if(gaps, [all = gaps](const Gap& gap) {
      return std::ranges::any_of(all, [&](const Gap& other) {
        return other.transition->updates == gap.transition->updates &&
               other.items.size() < gap.items.size() && std::ranges::includes(gap.items, other.items);
      });
    });
    return gaps;
  }

  Node one_of(Node states) {
    const std::vector<int> values = forest_.any_state(states);
    Node state = Node::all;
    for (int slot = 0; slot < a_.room_slot; ++slot)
      state = forest_.intersect(forest_.holding(slot, values[slot], values[slot] + 1), state);
    return state;
  }

  Node needing(const LooseItem& item, const Gap& gap) {
    // An exit may take the item away, and lead on without it too.
    const Update* move = gap.transition->update_of(a_.model.world->player.here);
    Node guard = a_.encoder.may_hold(gap.transition->guard);
    for (const Transition& other : a_.model.transitions) {
      if (move != nullptr && other.action == gap.transition->action &&
          std::ranges::binary_search(other.updates, *move))
        guard = forest_.unite(guard, a_.encoder.may_hold(other.guard));
    }
    const Node without =
        forest_.cofactor(guard, a_.encoder.slot_of(item.variable), number(Location::nowhere));
    return forest_.subtract(gap.states, a_.with_some(without));
  }

  Obstacle obstacle_in(const LooseItem& item, int value, Node states) {
    const auto locations_in = [&](Node by_location) {
      std::set<Location> locations;
      for (int location = 0; location < item.first_group(); ++location) {
        if (item.values[location] == value && Location{location} != Location::carried &&
            forest_.overlap(forest_.cofactor(by_location, a_.item_slot, location), states))
          locations.insert(Location{location});
      }
      return locations;
    };
    const std::set<Location> sure = locations_in(lower_.fetching().sure_locations(item, Hands::empty));
    std::set<Location> obstacles = locations_in(lower_.fetching().possible_locations(item));
    std::erase_if(obstacles, [&](Location location) { return sure.contains(location); });
    const auto is_cut_off = [&](const std::set<Location>& zone) {
      return std::ranges::find_first_of(zone, obstacles) != zone.end() &&
             std::ranges::find_first_of(zone, sure) == zone.end();
    };
    // Fetching from a bag needs it coarse.
    const bool is_a_zone = std::ranges::any_of(zones_, is_cut_off) && !a_.model.is_holder[item.item];
    return {&item, value, std::move(obstacles), is_a_zone};
  }

  Abstraction& a_;
  Forest& forest_;
  LowerBound& lower_;
  Precision precision_ = a_.precision;
  std::vector<std::set<Location>> zones_ = a_.zones();
};

}  // namespace

// A tool matters wherever it lies, and nothing can be fetched before a choice.
void add_first_splits(const Model& model, const CausalGraph& causes, const Values& start,
                      const Budget& budget, Precision& precision) {
  const World& world = *model.world;
  for (const ItemId id : world.items.ids()) {
    const VarId location = world.items[id].field(Field::location);
    const auto needs_it_to_choose = [&](const Transition& transition) {
      return transition.action && transition.action->kind == Action::Kind::choice &&
             needs_in_hand(model, transition, location);
    };
    if (!model.left_out.contains(location) && std::ranges::any_of(model.transitions, needs_it_to_choose))
      precision.splits[id].insert({Location::carried});
  }
  const std::set<ItemId> tools = tools_of(model);
  for (const ItemId tool : tools) precision.splits[tool].insert({dark_rooms(world), {Location::carried}});
  const std::set<ItemId> keys_and_bags = keys_and_their_bags(model);
  for (const ItemId item : keys_and_bags) {
    for (const ItemId bag : keys_and_bags) {
      if (model.is_holder[bag]) precision.splits[item].insert({location_of(bag)});
    }
  }
  if (tools.empty()) return;
  Encoding encoding(model, causes, precision, start, budget);
  for (const std::set<Location>& zone : find_zoning(encoding, encoding.may_steps()).rooms_by_zone()) {
    for (const ItemId tool : tools) precision.splits[tool].insert(zone);
  }
}

bool split_off_lasting_obstacles(Abstraction& abstraction, LowerBound& lower, Node states,
                                 Precision& precision) {
  precision = Refiner(abstraction, lower).without_lost_zones(states);
  return precision != abstraction.precision;
}

bool refine_scenery(const Abstraction& abstraction, Precision& precision) {
  for (const FreeLid& lid : abstraction.free_lids) precision.exact_lids.insert(lid.open);
  precision.seeds.reset();
  if (!abstraction.hidden_wanderers.empty()) precision.hides_wanderers = false;
  return precision != abstraction.precision;
}

bool refine(Abstraction& abstraction, LowerBound& lower, Node doubts, const Bracket& bracket,
            Precision& precision) {
  Refiner(abstraction, lower).run(doubts, bracket, precision);
  if (precision != abstraction.precision) return true;
  if (!refine_scenery(abstraction, precision)) precision.merges_rooms = false;
  return precision != abstraction.precision;
}

}  // namespace faden::check
