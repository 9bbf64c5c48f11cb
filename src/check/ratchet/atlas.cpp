#include "check/ratchet/atlas.hpp"

#include <algorithm>
#include <ranges>

#include "check/model/residual.hpp"
#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {
namespace {

using symbolic::Arrows;

void add_blocks(const Code& code, StmtId id, std::vector<StmtId>& blocks) {
  if (code[id].op != Do::sequence) blocks.push_back(id);
  for (const Case& part : code[id].op == Do::sequence ? std::span(code[id].cases) : std::span<const Case>())
    add_blocks(code, part.body, blocks);
}

// Whether `World::end_of_turn` is the last thing that the program does.
bool ends_with_turn(const World& world, StmtId program) {
  if (program == world.end_of_turn) return program != StmtId::nothing;
  if (world.code[program].op != Do::sequence) return false;
  for (const Case& part : std::views::reverse(world.code[program].cases)) {
    if (world.code[part.body].op != Do::narrate) return part.body == world.end_of_turn;
  }
  return false;
}

}  // namespace

Atlas::Atlas(Space& space)
    : space_(space), world_(space.world), executor_(space), moves_(world_), repertoire_(world_, moves_, [] {
        return true;
      }) {
  add_blocks(world_.code, world_.end_of_turn, turn_blocks_);
  executor_.most_jumps /= turn_blocks_.size() + 1;
}

int Atlas::vertex_at(const Position& position) {
  const auto [entry, is_new] = indices_.try_emplace(position, static_cast<int>(vertices_.size()));
  if (is_new) vertices_.push_back({position});
  return entry->second;
}

bool Atlas::is_spot(int vertex) const {
  const PlaceKind kind = world_.places[shown_place(vertices_[vertex].position)].kind;
  return kind == PlaceKind::room || kind == PlaceKind::map;
}

std::vector<int> Atlas::taken_up_by(const Step& step) const {
  std::vector<int> levels;
  for (const auto& [level, arrows] : arrows_of(step.rewrite)) {
    const auto leads_into_hands = [](const symbolic::Arrow& arrow) {
      return is_in_hands(Location{arrow.to.low});
    };
    const bool is_location = world_.variables[space_.variables[level]].type == VarType::location;
    if (is_location && std::ranges::any_of(arrows, leads_into_hands)) levels.push_back(level);
  }
  return levels;
}

int Atlas::chart_from(const Position& position) {
  const int first = vertex_at(position);
  while (charted_ < size() && !space_.diagrams.is_spent()) chart(charted_++);
  return first;
}

void Atlas::chart(int index) {
  Vertex& vertex = vertices_[index];
  for (const Action& action : actions_at(vertex.position)) add_option(index, action);
  executor_.left_out = StmtId::nothing;
  for (const StmtId block : turn_blocks_)
    vertex.turn.push_back(
        steps_of(index, executor_.run(vertex.position, block, {Noun::none, Noun::none}, Set::all)));
  for (const Steps& block : vertex.turn) note_clockwork(block);
  // The simplest way out of a passage mostly makes the others needless.
  std::ranges::stable_sort(vertex.options, {}, [](const Option& option) { return option.steps.size(); });
}

void Atlas::note_clockwork(const Steps& block) {
  for (const Step& step : block) {
    const symbolic::Arrows& arrows = arrows_of(step.rewrite);
    const auto counts = [](const auto& entry) {
      return std::ranges::any_of(entry.second, &symbolic::Arrow::is_shift);
    };
    if (std::ranges::none_of(arrows, counts)) continue;
    for (const auto& entry : arrows) {
      if (world_.variables[space_.variables[entry.first]].type != VarType::location)
        clockwork_.insert(entry.first);
    }
  }
}

// Of the verbs that do nothing in this place, one stands for all.
const std::vector<Action>& Atlas::without_reach(PlaceId place) {
  const auto [entry, is_new] = without_reach_.try_emplace(place);
  std::vector<Action>& actions = entry->second;
  if (!is_new) return actions;
  std::optional<Action> idle;
  for (const Repertoire::Use& use : repertoire_.without_reach) {
    if (use.is_idle) continue;
    const Action& action = use.action;
    const Verb& verb = world_.verbs[VerbId{action.index}];
    if (verb.offered != ExprId::one ||
        !residual_of(world_, verb.program, action.noun1, action.noun2, place).is_idle)
      actions.push_back(action);
    else if (!idle || verb.builtin == Builtin::wait)
      idle = action;
  }
  if (idle && world_.end_of_turn != StmtId::nothing) actions.push_back(*idle);
  return actions;
}

std::vector<Action> Atlas::actions_at(const Position& position) {
  std::vector<Action> actions;
  if (world_.places[position.place].kind == PlaceKind::ending) return actions;
  for (const ChoiceId choice : world_.places[shown_place(position)].choices)
    actions.push_back(Action::of(choice));
  for (const PlaceId page : world_.pages) actions.push_back(Action::of(page));
  if (!is_spot(vertex_at(position))) return actions;
  for (const Action& action : without_reach(position.place)) actions.push_back(action);
  Table<ItemId, bool> may_be_near;
  for (const ItemId item : world_.items.ids())
    may_be_near.add(executor_.evaluator().reach({position, {}}).in_reach(item) != Set::none);
  for (const ItemId item : world_.items.ids()) {
    if (!may_be_near[item]) continue;
    for (const Repertoire::Use& use : repertoire_.with[item]) {
      if (use.is_idle) continue;
      if (use.also_in_reach == Noun::none || may_be_near[use.also_in_reach]) actions.push_back(use.action);
    }
  }
  return actions;
}

void Atlas::add_option(int vertex, const Action& action) {
  Option option{action, ends_with_turn(world_, program_of(world_, action))};
  option.needs_a_hand = world_.carry && action.kind == Action::Kind::verb && is_item(world_, action.noun1) &&
                        world_.verbs[VerbId{action.index}].builtin == Builtin::take;
  executor_.left_out = option.passes_turn ? world_.end_of_turn : StmtId::nothing;
  const auto steps_supposing = [&](bool has_a_hand) {
    if (option.needs_a_hand) executor_.evaluator().supposed_load = {*world_.carry, has_a_hand};
    Steps steps = steps_of(vertex, executor_.move(vertices_[vertex].position, action));
    executor_.evaluator().supposed_load.reset();
    // Waiting stands for all verbs that fail.
    if (action.kind != Action::Kind::choice && action.noun1 != Noun::none)
      std::erase_if(
          steps, [&](const Step& step) { return step.target == vertex && step.rewrite == Rewrite::nothing; });
    return steps;
  };
  option.steps = steps_supposing(true);
  if (option.needs_a_hand) option.steps_if_full = steps_supposing(false);
  if (option.steps.empty() && option.steps_if_full.empty()) return;
  vertices_[vertex].options.push_back(std::move(option));
  ++options_;
}

Step Atlas::step_of(Set guard, const Arrows& arrows, int target) {
  const Rewrite rewrite = space_.diagrams.rewrite(arrows);
  arrows_.try_emplace(rewrite, arrows);
  return {guard, rewrite, target};
}

// Effects that only take one variable from these values to that one become one step, so a monster that walks
// a map has one, and not one for each tile.
Steps Atlas::steps_of(int vertex, const symbolic::Transition& transition) {
  symbolic::Diagrams& diagrams = space_.diagrams;
  for (const Set loop : transition.loops)
    vertices_[vertex].loops = diagrams.unite(vertices_[vertex].loops, loop);
  Steps steps;
  std::map<int, std::pair<Set, std::vector<symbolic::Arrow>>> shuffles;
  for (const auto& [guard, result] : transition.effects) {
    const int level = result.writes.size() == 1 ? result.writes.begin()->first : -1;
    const bool is_shuffle = level >= 0 && result.writes.begin()->second.is_constant() &&
                            result.position == vertices_[vertex].position &&
                            symbolic::support_of(diagrams, guard) == std::vector{level};
    if (!is_shuffle) {
      steps.push_back(step_of(guard, symbolic::arrows_of(space_, result.writes), vertex_at(result.position)));
      continue;
    }
    auto& [all_guards, arrows] = shuffles[level];
    all_guards = diagrams.unite(all_guards, guard);
    const auto value = static_cast<Value>(result.writes.begin()->second.offset);
    for (const symbolic::Interval from : symbolic::values_in(diagrams, guard, level))
      arrows.push_back({from, {value, value}});
  }
  for (const auto& [level, shuffle] : shuffles)
    steps.push_back(step_of(shuffle.first, {{level, shuffle.second}}, vertex));
  return steps;
}

}  // namespace faden::check::ratchet
