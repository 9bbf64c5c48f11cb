#include "check/symbolic/cone.hpp"

#include <algorithm>

#include "check/diagrams/forest.hpp"

namespace faden::check {
namespace {

// Joins guards, and drops the tests that then make no difference. It takes each comparison for a truth value
// of its own, and keeps their diagram.
class Joiner {
 public:
  Joiner(Model& model, Budget& budget)
      : model_(model), terms_(model.terms), forest_(std::vector(terms_.size(), 2), budget, "proving") {}

  Conjunction join(const std::vector<const Transition*>& transitions) {
    Conjunction shared = transitions.front()->guard;
    for (const Transition* one : transitions)
      std::erase_if(shared, [&](TermId part) { return std::ranges::count(one->guard, part) == 0; });
    TermId rest = TermId::no;
    for (const Transition* one : transitions) {
      Conjunction own = one->guard;
      std::erase_if(own, [&](TermId part) { return std::ranges::count(shared, part) > 0; });
      rest = terms_.either(rest, terms_.all(own));
    }
    const std::vector<bool> matters = forest_.support(diagram(rest));
    std::unordered_map<TermId, TermId> known;
    if (!forest_.is_spent()) rest = with_only(matters, rest, known);
    if (rest != TermId::yes) shared.push_back(rest);
    return shared;
  }

 private:
  // Being within a holder that is in reach is one too: taken apart, two such terms have no small diagram.
  bool is_atom(TermId id) const {
    const Term& term = terms_[id];
    if (term.kind != Term::Kind::both)
      return term.kind != Term::Kind::either && term.kind != Term::Kind::negation;
    const Term& test = terms_[term.a];
    const std::optional<Number> location = terms_.constant_value(test.b);
    return number(id) < forest_.slots() && test.kind == Term::Kind::arithmetic &&
           terms_[test.a].kind == Term::Kind::variable && location &&
           model_.item_located_by(static_cast<VarId>(terms_[test.a].value)) != Noun::none &&
           holder_at(*model_.world, static_cast<Location>(*location)) != Noun::none;
  }

  Node diagram(TermId id) {
    if (const auto value = terms_.constant_value(id)) return *value != 0 ? Node::all : Node::empty;
    if (is_atom(id)) return forest_.holding(number(id), 1, 2);
    if (const auto known = diagrams_.find(id); known != diagrams_.end()) return known->second;
    const Term term = terms_[id];
    const Node a = diagram(term.a);
    const Node b = diagram(term.b);
    if (term.kind == Term::Kind::negation) return diagrams_[id] = forest_.subtract(Node::all, a);
    return diagrams_[id] = term.kind == Term::Kind::both ? forest_.intersect(a, b) : forest_.unite(a, b);
  }

  TermId with_only(const std::vector<bool>& matters, TermId id, std::unordered_map<TermId, TermId>& known) {
    if (is_atom(id)) return terms_.constant_value(id) || matters[number(id)] ? id : TermId::no;
    if (const auto entry = known.find(id); entry != known.end()) return entry->second;
    const Term term = terms_[id];
    const TermId a = with_only(matters, term.a, known);
    const TermId b = with_only(matters, term.b, known);
    if (term.kind == Term::Kind::negation) return known[id] = terms_.negation(a);
    return known[id] = term.kind == Term::Kind::both ? terms_.both(a, b) : terms_.either(a, b);
  }

  const Model& model_;
  Terms& terms_;
  Forest forest_;
  std::unordered_map<TermId, Node> diagrams_;
};

// Whether a command does that wherever the player is, and nothing else.
bool can_always_move(const Model& model, VarId location, Location from,
                     const std::function<bool(TermId)>& is_target) {
  const auto value_of = [&](VarId id) {
    return id == location ? std::optional<Number>(number(from)) : std::nullopt;
  };
  const auto holds = [&](TermId condition) {
    return std::ranges::count(model.takes_verbs, condition) > 0 ||
           model.terms.evaluate(condition, value_of) == 1;
  };
  return std::ranges::any_of(model.transitions, [&](const Transition& transition) {
    const Update* update = transition.update_of(location);
    const auto is_story = [&](const Update& one) { return one.variable < model.control; };
    return update != nullptr && model.ends_like_waiting(transition) && is_target(update->value) &&
           std::ranges::count_if(transition.updates, is_story) == 1 &&
           std::ranges::all_of(transition.guard, holds);
  });
}

// A hidden item may be in hand, so the player must be able to get rid of it.
bool may_fill_a_hand_for_good(const Model& model, ItemId item) {
  const VarId location = model.world->items[item].field(Field::location);
  const auto is_floor = [&](TermId value) { return model.is_here(value); };
  const auto is_hand = [&](TermId value) {
    return is_floor(value) || model.terms.constant_value(value) == number(Location::carried);
  };
  return model.can_be_held[item] && model.world->carry &&
         (!can_always_move(model, location, Location::carried, is_floor) ||
          (model.locations[item][number(Location::worn)] &&
           !can_always_move(model, location, Location::worn, is_hand)));
}

class Cone {
 public:
  Cone(const Model& whole, std::set<VarId> seeds, const Relaxed& relaxed, Budget& budget)
      : whole_(whole), relaxed_(relaxed), kept_(std::move(seeds)), part_(whole), joiner_(part_, budget) {
    part_.triggers = {};
    for (const Transition& transition : whole.transitions) {
      if (transition.action && !transition.luck.all()) with_dice_.insert(*transition.action);
    }
    for (const VarId id : whole.bounds.ids()) {
      const ItemId item = whole.item_located_by(id);
      if (whole.is_bookkeeping(id) || whole.jump_targets.contains(id) ||
          (item != Noun::none && may_fill_a_hand_for_good(whole, item)))
        kept_.insert(id);
    }
    keep(part_.terms.reads({&whole.dead_ends_allowed, 1}));
  }

  Model finish() && {
    for (std::size_t count = 0; count != kept_.size();) {
      count = kept_.size();
      project();
    }
    for (const VarId id : whole_.bounds.ids()) {
      if (!kept_.contains(id)) part_.left_out.insert(id);
    }
    return std::move(part_);
  }

 private:
  void keep(const std::vector<VarId>& variables) { kept_.insert(variables.begin(), variables.end()); }

  void project() {
    std::map<std::tuple<Control, std::optional<Action>, std::vector<Update>>, std::vector<const Transition*>>
        alike;
    for (const Transition& transition : whole_.transitions) {
      std::vector<Update> updates = transition.updates;
      std::erase_if(updates, [&](const Update& one) {
        return one.variable == whole_.held || !kept_.contains(one.variable);
      });
      const bool waits = whole_.ends_like_waiting(transition) &&
                         updates.size() == (transition.to == Control::prompt ? 0 : 1);
      if (!waits || updates == transition.updates)
        alike[{transition.from, transition.action, std::move(updates)}].push_back(&transition);
    }
    part_.transitions.clear();
    for (const auto& [effect, transitions] : alike) {
      const auto [entry, is_new] =
          joined_.try_emplace({transitions, std::get<2>(effect)}, *transitions.front());
      if (is_new) join(transitions, std::get<2>(effect), entry->second);
      part_.transitions.push_back(entry->second);
      if (is_new) widen(transitions, entry->second);
    }
  }

  void join(const std::vector<const Transition*>& transitions, std::vector<Update> updates,
            Transition& joined) {
    if (transitions.size() == 1 && updates == joined.updates) return;
    joined.guard = joiner_.join(transitions);
    joined.updates = std::move(updates);
    for (const Transition* one : transitions) joined.luck |= one->luck;
    std::vector<TermId> terms = joined.guard;
    for (const Update& update : joined.updates) terms.push_back(update.value);
    joined.reads = part_.terms.reads(terms);
  }

  // What comes into the hands by the way would upset their count.
  void keep_gifts(const Transition& transition) {
    for (const auto& [variable, value] : transition.updates) {
      const Bounds values = whole_.terms.bounds(value);
      if (whole_.item_located_by(variable) != Noun::none && !whole_.is_here(value) &&
          values.low <= number(Location::worn) && values.high >= number(Location::carried))
        kept_.insert(variable);
    }
  }

  // Whether the player can leave it out, and it does nothing or loses.
  bool is_of_no_use(const Transition& joined) const {
    const int block = whole_.phases[joined.from].block;
    if (!joined.action && (block < 0 || !relaxed_[block])) return false;
    if (const auto ending = whole_.leads_to(joined, PlaceKind::ending))
      return whole_.world->places[*ending].outcome != Outcome::win;
    const bool goes_on = joined.to == (block >= 0 ? whole_.blocks[block].exit : Control::prompt) ||
                         joined.to == whole_.after_waiting;
    return goes_on && std::ranges::all_of(joined.updates,
                                          [&](const Update& one) { return one.variable == whole_.control; });
  }

  void widen(const std::vector<const Transition*>& transitions, const Transition& joined) {
    for (const Transition* transition : transitions) {
      if (whole_.world->carry && transition->from != Control::opening) keep_gifts(*transition);
    }
    if (is_of_no_use(joined)) return;
    const bool is_blow =
        joined.action && whole_.offers.contains(*joined.action) && with_dice_.contains(*joined.action);
    if (!is_blow) {
      keep(joined.reads);
      return;
    }
    std::vector<TermId> terms = whole_.offers.at(*joined.action);
    for (const Update& update : joined.updates) terms.push_back(update.value);
    keep(part_.terms.reads(terms));
    // What a fight counts down decides it.
    for (const auto& [variable, value] : transitions.front()->updates) {
      if (std::ranges::binary_search(whole_.terms.reads({&value, 1}), variable)) kept_.insert(variable);
    }
  }

  const Model& whole_;
  const Relaxed& relaxed_;
  std::set<VarId> kept_;
  std::set<Action> with_dice_;
  Model part_;
  Joiner joiner_;
  std::map<std::pair<std::vector<const Transition*>, std::vector<Update>>, Transition> joined_;
};

}  // namespace

Model cone_of_influence(const Model& model, const Precision& precision, Budget budget) {
  if (!precision.seeds || precision.is_concrete) return model;
  std::set<VarId> seeds = *precision.seeds;
  for (const VarId variable : model.terms.reads(precision.watched)) seeds.insert(variable);
  return Cone(model, std::move(seeds), precision.relaxed, budget).finish();
}

}  // namespace faden::check
