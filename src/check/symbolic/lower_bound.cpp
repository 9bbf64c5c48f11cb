#include "check/symbolic/lower_bound.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// The arrival is a transition of its own if it may send the player on.
bool may_walk(const Model& model, const Transition& transition) {
  return transition.writes(model.world->player.here) ||
         (model.is_verb(transition, Builtin::go) && !model.ends_like_waiting(transition));
}

}  // namespace

LowerBound::Role LowerBound::role_of(const Transition& transition) const {
  const auto is_reversible = [&](const Update& update) {
    return std::ranges::count(a_.invariants.reversible, a_.encoder.slot_of(update.variable)) > 0;
  };
  if (transition.is_command() && !may_walk(a_.model, transition) &&
      std::ranges::none_of(transition.updates, is_reversible))
    return Role::command;
  return a_.moves_coarse_item(transition) ? Role::unloading : Role::walking;
}

LowerBound::LowerBound(Abstraction& abstraction)
    : a_(abstraction), forest_(a_.forest), known_hands_(a_.any_hands->with_known_hands()) {
  const Node asks = a_.with_only(a_.takes_verbs());
  asked_ = forest_.intersect(a_.reachable(), asks);
  can_wait_ = forest_.simplify(a_.with_only(a_.idling.can_wait), asked_);
  mobile_ = forest_.intersect(asks, can_wait_);

  relations_.steps = a_.freedoms();
  add_steps_with_any_hands(Role::walking);
  std::vector<Node> more_steps = walks_with_empty_hands();
  std::ranges::copy(relations_.steps, std::back_inserter(more_steps));
  fetching_.emplace(a_, stuttering_.emplace(a_, mobile_), mobile_, std::array{more_steps, relations_.steps});
}

void LowerBound::add_steps_with_fetching() {
  add_steps_with_any_hands(Role::unloading);
  for (const LooseItem& item : a_.loose_items) {
    if (!item.is_coarse()) continue;
    const Node can = a_.cofactor(fetching_->can_put_down(item), Control::prompt);
    const Node care = forest_.forget(forest_.intersect(asked_, can_wait_), a_.slots_outside(can));
    can_empty_hands_ = forest_.intersect(can_empty_hands_, forest_.simplify(can, care));
  }
  for (const Node step : fetches()) relations_.steps.push_back(forest_.combine(can_empty_hands_, step));
  for (const std::size_t deed : a_.deeds()) {
    const Node step =
        after_walking(deed, after_fetching(a_.sure_step(known_hands_, a_.model.transitions[deed])));
    relations_.add(a_.model, a_.model.transitions[deed], forest_.combine(can_empty_hands_, step));
  }
  if (forest_.subtract(asked_, forest_.intersect(can_wait_, can_empty_hands_)) != Node::empty)
    add_steps_with_any_hands(Role::command);
}

const Relations& LowerBound::relations() {
  if (!has_all_steps_) add_steps_with_fetching();
  has_all_steps_ = true;
  return relations_;
}

Node LowerBound::leading_to(Node target, Node within) {
  if (!backward_) backward_.emplace(a_, relations(), Towards::past);
  for (;;) {
    const Node known = backward_->closure(target, within);
    const Node rest = forest_.subtract(within, known);
    if (rest == Node::empty || forest_.is_spent()) return known;
    if (options_.empty()) options_ = options_of(a_);
    target = attractor(a_, options_, known, rest);
    if (target == known && !a_.timed.empty() && add_options_with_stuttering(known, rest))
      target = attractor(a_, options_, known, rest);
    if (target == known) return known;
  }
}

// A deed that needs some timing, or that the player cannot walk to at will, is an option once silent steps
// lead to it. That is dear to find out, so it is asked only of those that may lead from the states into the
// target.
bool LowerBound::add_options_with_stuttering(Node target, Node states) {
  Encoder& any_hands = stuttering_->with_lids_unknown();
  Encoder known_hands = any_hands.with_known_hands();
  std::map<Node, std::array<Node, 2>> guards;  // by what they lead to; with any hands, and with known ones
  for (const std::size_t deed : a_.deeds()) {
    const Node hopeful = a_.preimage(target, a_.relation(deed), states);
    const Transition& transition = a_.model.transitions[deed];
    for (const bool fetches : {false, true}) {
      const Node sources = fetches ? forest_.intersect(hopeful, mobile_) : forest_.subtract(hopeful, mobile_);
      if (sources == Node::empty || !stuttered_.emplace(deed, fetches).second) continue;
      const Node step = fetches ? a_.timed_step(known_hands, transition)
                                : a_.for_any_count(a_.timed_step(any_hands, transition));
      const Node rooms = a_.rooms_of(a_.preimage(Node::all, a_.relation(deed), a_.reachable()));
      const Node guard = forest_.intersect(a_.preimage(Node::all, step), rooms);
      if (fetches && a_.timed.merged(guard, Quantifier::some) == guard) continue;
      const Node effect = forest_.forget(a_.cofactor(a_.whole_relation(deed), transition.from),
                                         forest_.slot_list({a_.control_slot}));
      Node& alike = guards[forest_.combine(
          effect, a_.encoder.becomes(a_.model.control, number(transition.to)))][fetches ? 1 : 0];
      alike = forest_.unite(alike, guard);
    }
  }
  for (const auto& [effect, guard] : guards) {
    const Node fetched = forest_.intersect(forest_.intersect(mobile_, can_empty_hands_),
                                           after_fetching(stuttering_->leading_to(guard[1])));
    options_.push_back({forest_.unite(stuttering_->leading_to(guard[0]), fetched), effect});
  }
  return !guards.empty();
}

Node LowerBound::following(Node states) {
  if (!forward_) forward_.emplace(a_, relations(), Towards::future);
  for (Node known = Node::empty; states != known && !forest_.is_spent();) {
    states = known = forward_->closure(states, Node::all);
    for (const auto& [offered, relation] : options_)
      states = forest_.unite(states, a_.image(forest_.intersect(known, offered), relation));
  }
  return states;
}

Node LowerBound::after_walking(std::size_t deed, Node step) {
  return forest_.combine(can_wait_, a_.in_some_room(a_.as_move(deed, step), deed));
}

// Where the player cannot choose the room, each room may have its own transition for the same step.
void LowerBound::add_steps_with_any_hands(Role role) {
  std::map<std::tuple<Control, std::optional<Action>, bool>, std::pair<const Transition*, Node>> in_place;
  for (const std::size_t deed : a_.deeds()) {
    const Transition& transition = a_.model.transitions[deed];
    if (role_of(transition) != role) continue;
    const Node step = a_.for_any_count(a_.timed_step(*a_.any_hands, transition));
    if (a_.accelerated(deed, step) != step) continue;
    if (transition.action)
      relations_.add(a_.model, transition, after_walking(deed, a_.timed.merged(step, Quantifier::all)));
    auto& alike = in_place[{transition.from, transition.action,
                            a_.model.leads_to(transition, PlaceKind::ending).has_value()}];
    alike = {&transition, forest_.unite(alike.second, step)};
  }
  for (const auto& [origin, alike] : in_place)
    relations_.add(a_.model, *alike.first, a_.in_each_room(a_.timed.merged(alike.second, Quantifier::all)));
}

std::vector<Node> LowerBound::walks_with_empty_hands() {
  std::vector<Node> steps;
  for (const std::size_t deed : a_.deeds()) {
    const Transition& transition = a_.model.transitions[deed];
    if (transition.action && may_walk(a_.model, transition) && role_of(transition) == Role::walking)
      steps.push_back(after_walking(deed, a_.for_any_count(a_.sure_step(known_hands_, transition))));
  }
  return steps;
}

// The states in which so many things can be fetched besides what is in hand.
Node LowerBound::fits_in_hands(Node count) {
  const auto limit = a_.model.world->carry;
  if (!limit) return Node::all;
  const Node total = known_hands_.compute(Op::add, count, a_.placed_in_hands());
  return known_hands_.compute(Op::less, total, forest_.leaf(*limit - fetching_->spare_hands() + 1));
}

// The step, with each coarse item that it wants in hand loose instead, where it can be fetched.
Node LowerBound::after_fetching(Node step) {
  std::vector<const LooseItem*> items = a_.items_read_by(step);
  std::erase_if(items, [](const LooseItem* item) { return !item->is_coarse(); });
  Node count = Node::empty;
  for (const LooseItem* item : items)
    count = known_hands_.compute(Op::add, count, a_.encoder.is(item->variable, item->in_hand()));
  if (forest_.slot_of(step) > a_.room_slot) {
    const Node held = known_hands_.compute(Op::add, count, a_.placed_in_hands());
    const Node is_counted = known_hands_.compute(Op::equal, known_hands_.function(a_.model.held), held);
    step = forest_.cut_from(forest_.combine(is_counted, step), a_.room_slot + 1);
  }
  step = forest_.combine(forest_.unite(known_hands_.where(count, 0), fits_in_hands(count)), step);
  // Only the first item is fetched with empty hands.
  Node with_some = Node::empty;
  for (const LooseItem* item : items) {
    const Node is_not_wanted = forest_.subtract(Node::all, a_.encoder.is(item->variable, item->in_hand()));
    const auto fetched = [&](Node rest, Hands hands) {
      const Node wanted = forest_.cofactor(rest, a_.encoder.slot_of(item->variable), item->in_hand());
      const Node is_loose = a_.encoder.is(item->variable, item->taken());
      const Node gain = forest_.subtract(forest_.combine(is_loose, wanted), rest);
      if (gain == Node::empty) return gain;
      return forest_.combine(fetching_->can_fetch(*item, item->taken(), hands), gain);
    };
    with_some = forest_.unite(forest_.unite(fetched(step, Hands::empty), fetched(with_some, Hands::any)),
                              forest_.combine(is_not_wanted, with_some));
    step = forest_.combine(is_not_wanted, step);
  }
  return forest_.unite(step, with_some);
}

// From a group that does not include the hands, fetching is a step of its own.
std::vector<Node> LowerBound::fetches() {
  std::vector<Node> steps;
  for (const LooseItem& item : a_.loose_items) {
    for (int value = item.first_group(); value < item.in_hand(); ++value) {
      if (value == item.taken()) continue;
      const Node can =
          forest_.intersect(fetching_->can_fetch(item, value, Hands::empty), fits_in_hands(Node::all));
      const Node from =
          forest_.intersect(forest_.intersect(can, a_.encoder.is(item.variable, value)), mobile_);
      steps.push_back(forest_.combine(from, a_.encoder.becomes(item.variable, item.taken())));
    }
  }
  return steps;
}

}  // namespace faden::check
