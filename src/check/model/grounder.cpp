#include <algorithm>
#include <climits>
#include <deque>

#include "check/model/clocks.hpp"
#include "check/model/flow_graph.hpp"
#include "check/model/moves.hpp"
#include "check/model/path_state.hpp"
#include "check/model/reductions.hpp"
#include "check/model/residual.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

// Runs each of the World's programs symbolically. The paths through it become the model's transitions.
namespace faden::check {
namespace {

using LocalValues = std::vector<std::pair<Local, TermId>>;

class Grounder {
 public:
  Grounder(Model& model, const AllWhereabouts& whereabouts, const Table<VarId, bool>& relevant,
           std::optional<int> forced_face, Budget& budget)
      : model_(model),
        world_(*model.world),
        terms_(model.terms),
        found_(whereabouts),
        budget_(budget),
        flow_(world_, relevant),
        writer_(model, whereabouts, forced_face) {
    model.phases = Table<Control, Phase>(number(Control::opening) + 1);
  }

  bool has_failed() const { return has_failed_; }
  // Those that were assumed, and any that a move turned out to use besides.
  const AllWhereabouts& found_whereabouts() const { return found_; }

  void run(Moves& moves) {
    execute({Control::opening}, flow_.program(world_.opening), {});
    if (has_walkable_place(world_)) add_verbs(moves);
    add_choices_and_pages();
    add_blocks();
    for (; !waiting_.empty() && !has_failed_; waiting_.pop_front()) {
      const auto [control, step, locals] = waiting_.front();
      execute({control}, flow_[step].kind == Step::Kind::pause ? flow_[step].next : step, {.locals = locals});
    }
    add_conditions();
    model_.bounds[model_.control].high = model_.phases.size() - 1;
  }

 private:
  // Whose transitions are being made.
  struct Origin {
    Control control{};
    std::optional<Action> action{};
    bool is_idle = false;  // another move does the same, so only its sites count
  };

  TermId control_is(Control control) { return terms_.is(writer_.read({}, model_.control), number(control)); }
  TermId player_is(VarId variable, Number value) { return terms_.is(writer_.read({}, variable), value); }
  TermId place_is(PlaceKind kind) {
    return terms_.is(terms_.property(Property::kind, writer_.read({}, world_.player.place)), number(kind));
  }
  TermId is_shown(PlaceId place) {
    if (world_.places[place].kind == PlaceKind::page) return player_is(world_.player.page, number(place));
    return terms_.both(player_is(world_.player.page, no_page), player_is(world_.player.place, number(place)));
  }

  void add_verbs(Moves& moves) {
    const std::optional<VarId> menu = verb_menu(world_);
    const TermId takes_verbs = terms_.all(std::array{
        player_is(world_.player.page, no_page), menu ? player_is(*menu, 0) : TermId::yes,
        terms_.negation(place_is(PlaceKind::ending)), terms_.negation(place_is(PlaceKind::passage))});
    PathState plain;
    assume(terms_, plain, takes_verbs);
    model_.takes_verbs = plain.guard;
    model_.takes_verbs.push_back(control_is(Control::prompt));
    if (flow_.program(world_.end_of_turn) == StepId::end) model_.after_waiting = Control::prompt;
    for (const auto& [action, is_idle] : moves.all_verbs([&] { return is_within_budget(); })) {
      const Verb& verb = world_.verbs[VerbId{action.index}];
      TermId fits = TermId::no;
      for (const Shape shape : verb.shapes)
        fits = terms_.either(
            fits, terms_.both(fills(action.noun1, shape.first), fills(action.noun2, shape.second)));
      const std::size_t count = model_.transitions.size();
      add_action(action, terms_.both(takes_verbs, fits), verb.offered, is_idle);
      if (fits != TermId::yes || known_offer(world_, action) != true ||
          model_.transitions.size() != count + 1)
        continue;
      const Transition& only = model_.transitions.back();
      if (only.updates.size() == 1 && only.writes(model_.control) && only.guard == model_.takes_verbs)
        model_.after_waiting = only.to;
    }
    for (const PlaceId place : world_.places.ids()) {
      PathState path;
      if (is_walkable(world_.places[place].kind) && assume(terms_, path, is_shown(place)))
        execute({.is_idle = true}, flow_.program(world_.places[place].look), path);
    }
  }

  TermId fills(Noun noun, Slot slot) {
    if (slot != Slot::in_reach)
      return noun == Noun::none || slot == Slot::anything ? TermId::yes : TermId::no;
    return is_item(world_, noun) ? writer_.in_reach({}, noun) : TermId::no;
  }

  // A menu that can open in only one room tells the room, which the abstraction has forgotten.
  TermId is_before_player(const Choice& choice) {
    const std::optional<VarId> menu = verb_menu(world_);
    PathState closed;
    const bool is_in_menu = menu && is_walkable(world_.places[choice.place].kind) &&
                            assume(terms_, closed, player_is(*menu, 0)) &&
                            !assume(terms_, closed, writer_.value(closed, choice.offered));
    if (!is_in_menu || std::ranges::count(world_.choices, choice.site, &Choice::site) > 1)
      return is_shown(choice.place);
    return terms_.both(player_is(world_.player.page, no_page), terms_.negation(place_is(PlaceKind::ending)));
  }

  void add_choices_and_pages() {
    const TermId is_playing = terms_.negation(place_is(PlaceKind::ending));
    for (const ChoiceId id : world_.choices.ids())
      add_action(Action::of(id), is_before_player(world_.choices[id]), world_.choices[id].offered, false);
    for (const PlaceId page : world_.pages) add_action(Action::of(page), is_playing, ExprId::one, false);
  }

  void add_action(const Action& action, TermId is_possible, ExprId offered, bool is_idle) {
    PathState path{.locals = {{Local::noun1, terms_.constant(number(action.noun1))},
                              {Local::noun2, terms_.constant(number(action.noun2))}}};
    if (!assume(terms_, path, is_possible) || !assume(terms_, path, writer_.value(path, offered))) return;
    if (action.kind == Action::Kind::choice) model_.offers[action] = path.guard;
    execute({Control::prompt, action, is_idle}, flow_.program(program_of(world_, action)), std::move(path));
  }

  void add_blocks() {
    for (const auto& [index, pauses] : flow_.turn_blocks) {
      const Control entry = control_at(pauses.first, {});
      model_.blocks.push_back({world_.turn_blocks[index].pos, entry, control_at(pauses.second, {})});
      model_.phases[entry].block = static_cast<int>(model_.blocks.size()) - 1;
    }
  }

  void add_conditions() {
    writer_.notes_tested_locations = false;
    model_.at_prompt = control_is(Control::prompt);
    for (const ItemId item : world_.items.ids()) model_.may_be_seen.add(writer_.may_be_seen(item));
    writer_.notes_tested_locations = true;
    for (const Claim& claim : world_.claims) {
      const TermId holds = writer_.value({}, claim.condition);
      model_.claim_witnesses.push_back(claim.kind == ClaimKind::always ? terms_.negation(holds) : holds);
    }
    model_.dead_ends_allowed = writer_.value({}, world_.dead_ends_allowed);
  }

  bool is_within_budget() {
    constexpr std::size_t bytes_per_transition = 400;
    const std::size_t bytes = terms_.bytes() + (model_.transitions.size() + triggers_) * bytes_per_transition;
    has_failed_ = has_failed_ || flow_.is_too_large() ||
                  !budget_.allows({"grounding", std::ssize(model_.transitions), "transitions", bytes});
    return !has_failed_;
  }

  // Takes the steps in the order of the flow, so that all paths that lead to one meet there.
  void execute(const Origin& origin, StepId first, PathState start) {
    origin_ = origin;
    go_on(first, std::move(start));
    while (!pending_.empty()) {
      auto entry = pending_.extract(std::prev(pending_.end()));
      constexpr int steps_between_looks = 256;
      if (has_failed_ || (++steps_ % steps_between_looks == 0 && !is_within_budget())) continue;
      const StepId id = entry.key();
      std::vector<PathState>& paths = entry.mapped();
      merge_paths(terms_, paths);
      // Cutting keeps the number of paths from doubling with each `if`.
      constexpr std::size_t most_paths = 32;
      const bool has_lets = (flow_[id].live >> static_cast<unsigned>(Local::first_let)).any();
      const bool cuts = paths.size() > most_paths && !has_lets && !origin.is_idle;
      for (PathState& path : paths) cuts ? pause(id, std::move(path)) : take(id, std::move(path));
    }
  }

  void go_on(StepId step, PathState path) {
    std::erase_if(path.locals, [&](const auto& local) { return !flow_[step].live[number(local.first)]; });
    pending_[step].push_back(std::move(path));
  }

  // Calls `use` for each way that the dice can fall, with the value and the path.
  void for_each_outcome(PathState path, ExprId expr, auto use) {
    const std::map<TermId, Luck> outcomes = writer_.outcomes(path, expr);
    has_failed_ = has_failed_ || outcomes.empty();
    for (const auto& [value, luck] : outcomes) {
      path.luck = luck;
      use(value, path);
    }
  }

  // Calls `use` for each value that the term can have, with the path on which it has it.
  void for_each_value(const PathState& path, TermId term, auto use) {
    const Bounds bounds = terms_.bounds(term);
    constexpr Number most_values = 100'000;
    has_failed_ = has_failed_ || bounds.high - bounds.low > most_values;
    for (Number value = bounds.low; value <= bounds.high && !has_failed_; ++value) {
      if (PathState fork = path; assume(terms_, fork, terms_.is(term, value))) use(value, std::move(fork));
    }
  }

  void take(StepId id, PathState path) {
    const Step step = flow_[id];
    const Stmt& stmt = world_.code[step.stmt];
    switch (step.kind) {
      case Step::Kind::end:
      case Step::Kind::pause: pause(id, std::move(path)); break;
      case Step::Kind::inspect:
        writer_.notes_tested_locations = false;
        inspect(step.stmt, path);
        writer_.notes_tested_locations = true;
        go_on(step.next, std::move(path));
        break;
      case Step::Kind::site:
        add_trigger(SiteId{stmt.subject}, path);
        go_on(step.next, std::move(path));
        break;
      case Step::Kind::branch:
      case Step::Kind::select:
        for_each_arm(stmt, path, [&](std::optional<std::size_t> arm, PathState fork) {
          go_on(arm ? step.arms[*arm] : step.next, std::move(fork));
        });
        break;
      case Step::Kind::assign:
      case Step::Kind::set_field:
      case Step::Kind::bind:
        for_each_outcome(std::move(path), stmt.a,
                         [&](TermId value, const PathState& fork) { store(step, stmt, value, fork); });
        break;
      case Step::Kind::jump:
        for_each_outcome(std::move(path), stmt.a, [&](TermId target, const PathState& lucky) {
          for_each_value(lucky, target,
                         [&](Number place, PathState fork) { jump(place, step.next, std::move(fork)); });
        });
        break;
    }
  }

  // Of a branch or a select. No arm is the `otherwise`.
  void for_each_arm(const Stmt& stmt, const PathState& start,
                    const std::function<void(std::optional<std::size_t>, PathState)>& use) {
    for_each_outcome(start, stmt.a, [&](TermId key, const PathState& path) {
      TermId has_arm = TermId::no;
      const auto try_arm = [&](std::size_t arm, TermId condition) {
        has_arm = terms_.either(has_arm, condition);
        if (PathState fork = path; assume(terms_, fork, condition)) use(arm, std::move(fork));
      };
      if (stmt.op == Do::branch) try_arm(0, key);
      const Bounds keys = terms_.bounds(key);
      for (auto arm = std::ranges::lower_bound(stmt.cases, keys.low, {}, &Case::key);
           arm != stmt.cases.end() && arm->key <= keys.high; ++arm)
        try_arm(arm - stmt.cases.begin(), terms_.is(key, arm->key));
      if (PathState fork = path; assume(terms_, fork, terms_.negation(has_arm)))
        use(std::nullopt, std::move(fork));
    });
  }

  void store(const Step& step, const Stmt& stmt, TermId value, PathState path) {
    if (step.kind == Step::Kind::set_field) {
      for_each_value(path, writer_.value(path, stmt.b), [&](Number item, PathState fork) {
        if (is_item(world_, item)) set_field(fork, static_cast<ItemId>(item), Field{stmt.subject}, value);
        go_on(step.next, std::move(fork));
      });
      return;
    }
    if (step.kind == Step::Kind::assign) {
      writer_.write(path, VarId{stmt.subject}, value);
    } else {
      std::erase_if(path.locals, [&](const auto& local) { return local.first == Local{stmt.subject}; });
      path.locals.emplace_back(Local{stmt.subject}, value);
      std::ranges::sort(path.locals);
    }
    go_on(step.next, std::move(path));
  }

  void set_field(PathState& path, ItemId item, Field field, TermId value) {
    writer_.write(path, world_.items[item].field(field), value);
    if (field == Field::location) note_whereabouts(item, value);
  }

  void note_whereabouts(ItemId item, TermId location) {
    const Term& term = terms_[location];
    Whereabouts& found = found_[item];
    if (term.kind == Term::Kind::constant) {
      found.holders.insert(holder_at(world_, static_cast<Location>(term.value)));
      found.can_be_held = found.can_be_held || is_in_hands(static_cast<Location>(term.value));
    } else if (term.kind == Term::Kind::variable) {
      const ItemId other = model_.item_located_by(static_cast<VarId>(term.value));
      const Whereabouts copied = other != Noun::none ? found_[other] : Whereabouts{};
      found.holders.insert(copied.holders.begin(), copied.holders.end());
      found.can_be_held = found.can_be_held || copied.can_be_held;
    } else if (term.kind != Term::Kind::property || term.value == number(Property::inside)) {
      for (const ItemId any : world_.items.ids()) found.holders.insert(any);
      found.can_be_held = true;
    }
    found.holders.erase(Noun::none);
    found.holders.erase(item);
  }

  void jump(Number target, StepId after, PathState path) {
    if (target < 0 || target >= world_.places.size()) return;
    const auto place = static_cast<PlaceId>(target);
    const StepId arrival = flow_.arrival(place, after);
    if (flow_.jumps_on(place))
      pause(arrival, std::move(path));
    else
      go_on(arrival, std::move(path));
  }

  void inspect(StmtId id, const PathState& path) {
    const Stmt& stmt = world_.code[id];
    if (id == StmtId::nothing || stmt.op == Do::narrate) return;
    if (stmt.op == Do::branch || stmt.op == Do::select) {
      for_each_arm(stmt, path, [&](std::optional<std::size_t> arm, const PathState& fork) {
        const StmtId body = stmt.op == Do::select && arm ? stmt.cases[*arm].body : stmt.body;
        inspect(arm ? body : stmt.otherwise, fork);
      });
      return;
    }
    if (stmt.op == Do::site) add_trigger(SiteId{stmt.subject}, path);
    inspect(stmt.body, path);
    for (const Case& part : stmt.cases) inspect(part.body, path);
  }

  Conjunction guard_of(const PathState& path) {
    Conjunction guard = path.guard;
    guard.push_back(control_is(origin_.control));
    return guard;
  }

  void add_trigger(SiteId site, const PathState& path) {
    std::vector<Trigger>& triggers = model_.triggers[site];
    Conjunction guard = guard_of(path);
    if (!triggers.empty() && triggers.back().guard == guard && triggers.back().action == origin_.action)
      return;
    triggers.push_back({std::move(guard), origin_.action});
    ++triggers_;
  }

  Control control_at(StepId step, const LocalValues& locals) {
    if (step == StepId::end) return Control::prompt;
    const auto [entry, is_new] = controls_.try_emplace({step, locals}, Control{model_.phases.size()});
    if (is_new) {
      const bool begins_phase = flow_[step].kind == Step::Kind::pause;
      model_.phases.add(begins_phase ? Phase{.is_after_move = true} : model_.phases[origin_.control]);
      waiting_.emplace_back(entry->second, step, locals);
    }
    return entry->second;
  }

  // Ends the transition. The control point that follows holds the locals that are still needed.
  void pause(StepId step, PathState path) {
    if (origin_.is_idle) return;
    std::erase_if(path.locals, [&](const auto& local) {
      return !flow_[step].live[number(local.first)] || local.second == TermId::no;
    });
    for (std::size_t index = 0; index < path.locals.size(); ++index) {
      if (terms_.constant_value(path.locals[index].second)) continue;
      for_each_value(path, path.locals[index].second, [&](Number value, PathState fork) {
        fork.locals[index].second = terms_.constant(value);
        pause(step, std::move(fork));
      });
      return;
    }
    const Control next = control_at(step, path.locals);
    if (next != origin_.control) {
      const Update update{model_.control, terms_.constant(number(next))};
      path.updates.insert(std::ranges::lower_bound(path.updates, update), update);
    }
    Transition transition{origin_.control,         next,     origin_.action, guard_of(path),
                          std::move(path.updates), path.luck};
    std::set<VarId> reads;
    const auto note_reads = [&](TermId term) {
      const auto [entry, is_new] = reads_.try_emplace(term);
      if (is_new) entry->second = terms_.reads({&term, 1});
      reads.insert(entry->second.begin(), entry->second.end());
    };
    std::ranges::for_each(transition.guard, note_reads);
    std::ranges::for_each(transition.updates, note_reads, &Update::value);
    transition.reads.assign(reads.begin(), reads.end());
    model_.transitions.push_back(std::move(transition));
  }

  Model& model_;
  const World& world_;
  Terms& terms_;
  AllWhereabouts found_;
  Budget& budget_;
  FlowGraph flow_;
  TermWriter writer_;
  Origin origin_;
  std::map<StepId, std::vector<PathState>> pending_;
  std::map<std::pair<StepId, LocalValues>, Control> controls_;
  std::deque<std::tuple<Control, StepId, LocalValues>> waiting_;
  std::unordered_map<TermId, std::vector<VarId>> reads_;
  std::size_t triggers_ = 0;
  int steps_ = 0;
  bool has_failed_ = false;
};

Model empty_model(const World& world, const Table<VarId, bool>& relevant, const AllWhereabouts& whereabouts) {
  Model model(world);
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    model.bounds.add(relevant[id] ? Bounds{variable.low, variable.high}
                                  : Bounds{variable.first, variable.first});
  }
  model.control = model.bounds.add({0, INT_MAX});
  model.is_holder = Table<ItemId, bool>(world.items.size());
  for (const Whereabouts& one : whereabouts) {
    model.can_be_held.add(one.can_be_held);
    for (const ItemId holder : one.holders) model.is_holder[holder] = true;
  }
  model.held =
      model.bounds.add({0, has_walkable_place(world) ? std::ranges::count(model.can_be_held, true) : 0});
  model.triggers = Table<SiteId, std::vector<Trigger>>(world.sites.size());
  model.tested_locations = Table<ItemId, std::set<Location>>(world.items.size());
  return model;
}

// Where each item starts, and what `take` and `put` can do.
AllWhereabouts usual_whereabouts(const World& world) {
  AllWhereabouts all;
  for (const ItemId item : world.items.ids()) {
    const Variable& location = world.variables[world.items[item].field(Field::location)];
    const bool is_portable = !world.items[item].is(Trait::fixed) && location.low < location.high;
    Whereabouts one{{holder_at(world, Location{location.first})},
                    is_portable || is_in_hands(Location{location.first})};
    for (const ItemId other : world.items.ids()) {
      const bool has_room = world.items[other].is(Trait::container) || world.items[other].is(Trait::surface);
      if (has_room && other != item && one.can_be_held) one.holders.insert(other);
    }
    one.holders.erase(Noun::none);
    all.add(std::move(one));
  }
  return all;
}

}  // namespace

std::optional<Model> ground(const World& world, const Question& question, Budget& budget) {
  const Table<VarId, bool> relevant = relevant_variables(world);
  Moves moves(world);
  for (AllWhereabouts whereabouts = usual_whereabouts(world);;) {
    Model model = empty_model(world, relevant, whereabouts);
    Grounder grounder(model, whereabouts, relevant, question.forced_face, budget);
    grounder.run(moves);
    if (grounder.has_failed()) return std::nullopt;
    if (grounder.found_whereabouts() == whereabouts) {
      drop_subsumed_commands(model);
      narrow_domains(model, first_values(model, question));
      find_clocks(model);
      return model;
    }
    whereabouts = grounder.found_whereabouts();
  }
}

}  // namespace faden::check
