#include "check/ratchet/approach.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {
namespace {

// A player fetches a light first, then a bag, and then the rest. Going backwards in that order, the sets
// suppose them in hand for as long as they can, and need not tell where else they may be.
int earliness(const World& world, const Action& action) {
  if (!is_builtin(world, action, Builtin::take) || !is_item(world, action.noun1)) return 0;
  const Item& item = world.items[action.noun1];
  if (item.is(Trait::light)) return 3;
  return is_bag(item) ? 2 : 1;
}

bool winds_a_clock(const Atlas& atlas, const Step& step) {
  return std::ranges::any_of(atlas.arrows_of(step.rewrite),
                             [&](const auto& entry) { return atlas.clockwork().contains(entry.first); });
}

}  // namespace

Approach::Approach(Atlas& atlas, Sets targets, Tactics tactics)
    : atlas_(atlas),
      space_(atlas.space()),
      diagrams_(space_.diagrams),
      tactics_(std::move(tactics)),
      ignore_(symbolic::forgetting(diagrams_, tactics_.ignored)),
      stop_clocks_(symbolic::forgetting(diagrams_, {atlas.clockwork().begin(), atlas.clockwork().end()})),
      homes_(atlas.size()),
      calms_(atlas.size()),
      sets_(std::move(targets)),
      turns_(atlas.size()),
      is_read_(diagrams_.levels()) {
  std::iota(homes_.begin(), homes_.end(), 0);
  for (const auto& [zone, calm] : tactics_.merged) {
    for (const int vertex : *zone) std::tie(homes_[vertex], calms_[vertex]) = std::pair(zone->front(), calm);
    note_support(calm.states);
  }
  std::map<std::pair<int, Action>, Try> tries;
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    note_support(sets_[vertex]);
    if (tactics_.cares[vertex] != Set::none) add_tries(vertex, tries);
  }
  for (auto& [key, attempt] : tries) {
    const Action& action = attempt.option->action;
    const bool is_free_move = !has_noun(action) || std::ranges::any_of(attempt.steps, [&](const Step& step) {
      return winds_a_clock(atlas, step);
    });
    (is_free_move ? free_moves_ : deeds_[{earliness(space_.world, action), action}])
        .push_back(std::move(attempt));
  }
}

void Approach::add_tries(int vertex, std::map<std::pair<int, Action>, Try>& tries) {
  const int home = homes_[vertex];
  for (const Option& option : atlas_.vertices()[vertex].options) {
    if (option.action.kind == Action::Kind::page) continue;
    for (const Step& step : option.steps) {
      const Step allowed{tactics_.allowed(vertex, &option, step), step.rewrite, homes_[step.target]};
      if (allowed.guard == Set::none) continue;
      Steps& steps = tries.try_emplace({home, option.action}, Try{home, &option}).first->second.steps;
      const auto alike = std::ranges::find_if(steps, [&](const Step& known) {
        return known.rewrite == allowed.rewrite && known.target == allowed.target;
      });
      if (alike == steps.end())
        steps.push_back(allowed);
      else
        alike->guard = diagrams_.unite(alike->guard, allowed.guard);
    }
  }
}

const std::vector<Steps>& Approach::turn_at(int vertex) {
  std::vector<Steps>& blocks = turns_[vertex].blocks;
  if (!blocks.empty()) return blocks;
  for (const Steps& block : atlas_.vertices()[vertex].turn) {
    Steps& steps = blocks.emplace_back();
    for (Step step : block) {
      step.guard = tactics_.allowed(vertex, nullptr, step);
      if (step.guard != Set::none) steps.push_back(step);
    }
  }
  return blocks;
}

bool Approach::widen(std::size_t most_nodes) {
  last_node_ = diagrams_.nodes() + most_nodes;
  roam();
  for (auto deed = deeds_.begin(); deed != deeds_.end() && may_go_on();) {
    const Sets known = sets_;
    for (Try& attempt : deed->second) pull(attempt);
    if (sets_ != known) roam();
    deed = sets_ != known ? deeds_.begin() : std::next(deed);
  }
  return may_go_on();
}

bool Approach::may_go_on() const { return !diagrams_.is_spent() && diagrams_.nodes() < last_node_; }

// Vertices are numbered as they were found, so a sweep each way carries news through a whole maze.
void Approach::roam() {
  for (bool has_grown = true; has_grown && may_go_on();) {
    has_grown = false;
    for (Try& attempt : std::views::reverse(free_moves_)) has_grown = pull(attempt) || has_grown;
    for (Try& attempt : free_moves_) has_grown = pull(attempt) || has_grown;
  }
  if (tactics_.minds_clocks) return;
  for (Set& states : sets_) states = symbolic::surely_within(diagrams_, states, stop_clocks_);
}

bool Approach::matters(const Step& step) const {
  return std::ranges::any_of(atlas_.arrows_of(step.rewrite),
                             [&](const auto& entry) { return is_read_[entry.first]; });
}

Set Approach::before(const Step& step, Set after) {
  return matters(step) ? diagrams_.preimage(after, step.guard, step.rewrite)
                       : diagrams_.intersect(after, step.guard);
}

bool Approach::pull(Try& attempt) {
  auto& [vertex, option, steps, last_inputs] = attempt;
  Sets inputs;
  for (const Step& step : steps) {
    // Waiting does as much as a deed that changes nothing of interest.
    const bool is_idle = has_noun(option->action) && step.target == vertex && !matters(step);
    inputs.push_back(is_idle ? Set::none : after(*option, step));
  }
  if (inputs == last_inputs) return false;
  last_inputs = inputs;
  if (!may_go_on()) return false;
  if (diagrams_.subtract(tactics_.cares[vertex], sets_[vertex]) == Set::none) return false;

  Set more = Set::none;
  std::set<int> taken_up = taken_up_;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    if (inputs[at] == Set::none) continue;
    more = diagrams_.unite(more, before(steps[at], inputs[at]));
    std::ranges::copy(atlas_.taken_up_by(steps[at]), std::inserter(taken_up, taken_up.end()));
  }
  if (option->needs_a_hand) {
    const int level = space_.level_of(option->action.noun1);
    if (level < 0) return false;
    taken_up.insert(level);
    more = diagrams_.subtract(more, atlas_.is_held(level));
  }
  if ((needs_hands_ || option->needs_a_hand) && std::ssize(taken_up) > *space_.world.carry) return false;
  note_support(more);
  if (std::ranges::any_of(tactics_.ignored, [&](int level) { return is_read_[level]; }))
    more = symbolic::surely_within(diagrams_, more, ignore_);
  if (const std::optional<Calm>& calm = calms_[vertex])
    more = diagrams_.intersect(calm->states, symbolic::surely_within(diagrams_, more, calm->drift));
  const Set wider = diagrams_.unite(sets_[vertex], more);
  if (wider == sets_[vertex] || diagrams_.is_spent()) return false;
  sets_[vertex] = wider;
  taken_up_ = std::move(taken_up);
  needs_hands_ = needs_hands_ || option->needs_a_hand;
  return true;
}

// The vertices at which a turn that begins here can end. What it may take up on the way is noted.
std::vector<int> Approach::find_ends(int first) {
  std::set<int> vertices{first};
  for (std::size_t block = 0; block < atlas_.vertices()[first].turn.size(); ++block) {
    for (const int vertex : std::vector(vertices.begin(), vertices.end())) {
      for (const Step& step : calms_[vertex] ? std::span<const Step>() : std::span(turn_at(vertex)[block])) {
        std::ranges::copy(atlas_.taken_up_by(step), std::inserter(taken_up_, taken_up_.end()));
        vertices.insert(step.target);
      }
    }
  }
  return {vertices.begin(), vertices.end()};
}

Set Approach::after(const Option& option, const Step& step) {
  return option.passes_turn ? before_turn(step.target) : at(step.target);
}

Set Approach::before_turn(int vertex) {
  Turn& turn = turns_[vertex];
  if (turn.ends.empty()) turn.ends = find_ends(vertex);
  Sets inputs;
  for (const int end : turn.ends) inputs.push_back(at(end));
  MidTurn known;
  if (inputs == turn.inputs) return turn.result;
  turn.inputs = inputs;
  turn.result = before_block(vertex, 0, known);
  return turn.result;
}

Set Approach::before_block(int vertex, std::size_t block, MidTurn& known) {
  if (block == atlas_.vertices()[vertex].turn.size()) return at(vertex);
  if (calms_[vertex]) return diagrams_.intersect(at(vertex), calms_[vertex]->states);
  if (const auto entry = known.find({vertex, block}); entry != known.end()) return entry->second;
  const Set rest = before_block(vertex, block + 1, known);
  Set is_quiet = Set::none;
  Set states = Set::none;
  for (const Step& step : turn_at(vertex)[block]) {
    if (step.target == vertex && !matters(step))
      is_quiet = diagrams_.unite(is_quiet, step.guard);
    else
      states = diagrams_.unite(
          states, before(step, step.target == vertex ? rest : before_block(step.target, block + 1, known)));
  }
  states = diagrams_.unite(states, diagrams_.intersect(rest, is_quiet));
  note_support(states);
  return known[{vertex, block}] = states;
}

void Approach::note_support(Set set) {
  if (set <= Set::all || !read_sets_.insert(set).second) return;
  is_read_[diagrams_.level_of(set)] = true;
  for (const symbolic::Diagrams::Edge& edge : diagrams_.edges_of(set)) note_support(edge.child);
}

}  // namespace faden::check::ratchet
