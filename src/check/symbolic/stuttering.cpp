#include "check/symbolic/stuttering.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// The hands must stay as they are.
bool may_be_silent(Abstraction& a, std::size_t index) {
  const Transition& transition = a.model.transitions[index];
  const auto moves_thing = [&](const Update& update) {
    const ItemId item = a.model.item_located_by(update.variable);
    return item != Noun::none && a.model.can_be_held[item];
  };
  return transition.from != Control::opening && std::ranges::none_of(transition.updates, moves_thing) &&
         a.forest.changing_only(a.step(index), {a.control_slot, a.room_slot}) != Node::empty;
}

}  // namespace

// Those that the set reads, with the others that their blocks change.
Stuttering::Followed Stuttering::followed_for(Node set) {
  std::map<int, Followed> by_block;
  for (const Transition& transition : a_.model.transitions) {
    for (const Update& update : transition.updates) {
      const int slot = a_.encoder.slot_of(update.variable);
      if (const int block = a_.model.phases[transition.from].block; block >= 0 && a_.timed.has(slot))
        by_block[block].insert(slot);
    }
  }
  Followed followed;
  for (const auto& [block, slots] : by_block) {
    if (a_.timed.only(slots).merged(set, Quantifier::some) != set)
      followed.insert(slots.begin(), slots.end());
  }
  return followed;
}

const std::vector<Node>& Stuttering::silent_steps(const Followed& followed) {
  const auto [entry, is_new] = steps_.try_emplace(followed);
  std::vector<Node>& steps = entry->second;
  if (!is_new) return steps;
  std::map<std::pair<Control, std::optional<Action>>, Node> by_origin;
  for (std::size_t index = 0; index < a_.model.transitions.size(); ++index) {
    const Transition& transition = a_.model.transitions[index];
    if (!may_be_silent(a_, index)) continue;
    Node& step = by_origin[{transition.from, transition.action}];
    step = forest_.unite(step, a_.for_any_count(a_.timed_step(plain_, transition)));
  }
  steps = timing_relations(a_.model, forest_, plain_, a_.precision.relaxed);
  ValueClasses others = a_.timed.without(followed);
  for (const auto& [origin, step] : by_origin) steps.push_back(others.merged(step, Quantifier::all));
  const Node changes =
      forest_.combine(a_.timed.any_change(), forest_.any_change({a_.control_slot, a_.room_slot}));
  for (Node& step : steps) step = forest_.intersect(step, changes);
  return steps;
}

Saturation& Stuttering::search(const Followed& followed, int room) {
  if (const auto known = searches_.find({followed, room}); known != searches_.end()) return known->second;
  std::vector<Node> steps = silent_steps(followed);
  for (Node& step : steps) {
    if (room != any_room)
      step = forest_.changing_only(forest_.cofactor(step, a_.room_slot, room), a_.state_slots());
  }
  return searches_.try_emplace({followed, room}, a_.backward(std::move(steps))).first->second;
}

// The pairs of rooms are too many for one search, so for someone who walks about the player only waits.
Node Stuttering::by_waiting(Node set, const Followed& followed) {
  Forest::Builder found(forest_, level_before(a_.room_slot));
  for (int room = 0; room < forest_.size_of(a_.room_slot); ++room) {
    const Node there = forest_.cofactor(set, a_.room_slot, room);
    found.add(room + 1, there == Node::empty ? there : search(followed, room).closure(there));
  }
  return found.finish();
}

// A map is large, and seldom on the way from one room to another.
Node Stuttering::by_walking(Node set, const Followed& followed) {
  const std::vector<Map>& maps = a_.model.world->maps;
  const Node rooms =
      maps.empty() ? Node::all : forest_.holding(a_.room_slot, 0, number(maps.front().first_tile));
  return search(followed, any_room)
      .closure(set, forest_.subtract(set, rooms) == Node::empty ? rooms : Node::all);
}

Node Stuttering::leading_to(Node set) {
  const auto [entry, is_new] = known_.try_emplace(set = a_.in_own_zone(set));
  if (!is_new) return entry->second;
  Followed wanderers;
  for (const VarId variable : wandering_variables(a_.model)) wanderers.insert(a_.encoder.slot_of(variable));
  if (forest_.slot_of(set) > a_.room_slot) set = a_.timed.only(wanderers).merged(set, Quantifier::all);
  const Followed followed = followed_for(set);
  if (std::ranges::find_first_of(followed, wanderers) != followed.end() &&
      forest_.slot_of(set) <= a_.room_slot)
    set = by_waiting(set, followed);
  else if (!followed.empty())
    set = by_walking(set, followed);
  const Node somewhere =
      forest_.forget(a_.with_rooms(a_.timed.merged(set, Quantifier::all)), forest_.slot_list({a_.room_slot}));
  return entry->second = forest_.unite(forest_.intersect(mobile_, somewhere), a_.whatever_the_room(set));
}

Encoder& Stuttering::with_lids_opened() {
  if (opened_) return *opened_;
  Encoder& reader = opened_.emplace(plain_);
  for (const FreeLid& lid : a_.free_lids) {
    if (!lid.stays_open) continue;
    const Node is_open = reader.function(lid.open);
    reader.substitute(lid.open, Node::empty);
    Node opens = Node::empty;
    for (const Transition* opening : lid.openings)
      opens = forest_.unite(opens, a_.preimage(a_.idling.to_prompt, a_.timed_step(reader, *opening)));
    const Node can = a_.cofactor(leading_to(forest_.for_all(opens, a_.count_slots())), Control::prompt);
    reader.substitute(lid.open, reader.select(a_.simplified(can), Node::all, is_open));
  }
  return reader;
}

}  // namespace faden::check
