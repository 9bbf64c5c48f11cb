#include "check/ratchet/guided/rover.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <unordered_set>

#include "check/usage.hpp"
#include "engine/scope.hpp"

namespace faden::check::ratchet {
namespace {

Table<VarId, bool> find_clocks(const World& world) {
  Table<VarId, bool> is_clock(world.variables.size());
  for_each_statement(world.code, world.end_of_turn, [&](StmtId id) {
    const Stmt& stmt = world.code[id];
    if (stmt.op == Do::assign)
      is_clock[VarId{stmt.subject}] = world.variables[VarId{stmt.subject}].type != VarType::truth;
    const Expr& noun = world.code[stmt.b];
    if (stmt.op == Do::set_field && Field{stmt.subject} == Field::location && noun.op == Op::constant &&
        is_item(world, noun.value))
      is_clock[world.items[static_cast<ItemId>(noun.value)].field(Field::location)] = true;
    return true;
  });
  return is_clock;
}

}  // namespace

class Rover::Tour {
 public:
  Tour(Rover& rover, State start, Goal& goal)
      : rover_(rover),
        world_(rover.world_),
        goal_(goal),
        store_(rover.packer_.words()),
        state_(std::move(start)) {}

  std::optional<Trip> run(std::size_t effort) {
    rover_.packer_.pack(state_, key_);
    add_root(*add(key_, 0, {}), 0);
    for (std::size_t looked = 0; !found_ && looked < effort && !ranking_.empty(); ++looked) {
      if (!rover_.budget_.allows({"guided", store_.size(), "states", bytes()})) break;
      set_out_from(-ranking_.extract(ranking_.begin()).value().second);
    }
    if (!found_) return std::nullopt;
    std::vector<Move> moves;
    for (StateIndex at = *found_; at != 0; at = trail_[at].first) moves.push_back(trail_[at].second);
    std::ranges::reverse(moves);
    store_.read(*found_, key_);
    rover_.packer_.unpack(key_, state_);
    return Trip{std::move(moves), state_};
  }

 private:
  // A state from which the surroundings are searched, breadth first, as long as there is something new.
  struct Root {
    int tasks_left;                            // a guess until it is measured
    std::optional<std::vector<Task>> tasks{};  // sorted
    std::deque<StateIndex> fresh{};            // at a new spot, or with a new value
    std::deque<StateIndex> stale{};            // with a value that is new only to its spot
    int looked = 0;
    int forerunners = 0;  // with the same agenda
  };
  enum class News : std::uint8_t { none, stale, fresh, deed, task };

  // A deed that is not on the list may still be needed, since the relaxation overlooks some obstacles.
  static constexpr int for_unlisted_deed = 3;
  static constexpr int for_stale_states = 2;

  std::size_t bytes() const {
    constexpr std::size_t per_feature = 48;
    constexpr std::size_t per_root = 2048;
    return store_.bytes() + trail_.size() * 2 * sizeof(trail_[0]) + seen_.size() * per_feature +
           roots_.size() * per_root;
  }

  std::optional<StateIndex> add(const Key& key, StateIndex parent, Move move) {
    if (store_.add(key, StateStore::hash(key)) < trail_.size()) return std::nullopt;
    trail_.emplace_back(parent, std::move(move));
    if (!found_ && goal_.is_met(state_)) found_ = store_.size() - 1;
    return store_.size() - 1;
  }

  void add_root(StateIndex index, int tasks_left) {
    roots_.push_back({.tasks_left = tasks_left, .fresh = {index}});
    rank(static_cast<int>(roots_.size()) - 1);
  }

  // The longer a root has been searched in vain, the more the others get their turn. The newest goes first.
  void rank(int id) {
    const Root& root = roots_[id];
    if (root.fresh.empty() && root.stale.empty()) return;
    constexpr double patience = 16;
    const double rank =
        root.tasks_left +
        std::floor(std::log2((1 + root.looked / patience) * (1 + root.forerunners) * (1 + root.forerunners)));
    ranking_.emplace(rank + (root.fresh.empty() ? for_stale_states : 0), -id);
  }

  void set_out_from(int id) {
    Root& root = roots_[id];
    std::deque<StateIndex>& waiting = root.fresh.empty() ? root.stale : root.fresh;
    store_.read(waiting.front(), key_);
    rover_.packer_.unpack(key_, state_);
    if (root.tasks) {
      const StateIndex index = waiting.front();
      waiting.pop_front();
      ++root.looked;
      expand(id, index);
    } else {
      if (!goal_.compass.distance_from(state_)) return;
      root.tasks = goal_.compass.tasks(state_);
      root.tasks_left = 0;
      Feature agenda = 0;
      for (const Task& task : *root.tasks) {
        if (comes_by_itself(task)) continue;
        ++root.tasks_left;
        agenda = combined(combined(agenda, number(task.variable)), task.value);
      }
      root.forerunners = agendas_[agenda]++;
      is_new(combined(combined(0, id), spot()));
    }
    rank(id);
  }

  void expand(int id, StateIndex index) {
    Outcomes& outcomes = rover_.outcomes_;
    rover_.moves_.collect(state_, rover_.actions_);
    for (const Action& action : rover_.actions_) {
      outcomes.for_each(state_, action, [&] {
        const News news = news_for(id);
        if (news == News::none && !goal_.is_met(state_)) return true;
        Key key = key_;
        rover_.packer_.update(state_, outcomes.changes(), key);
        const auto next = add(key, index, {action, outcomes.rolls()});
        if (next && !outcome_of(world_, state_)) keep(id, *next, news);
        return true;
      });
    }
    if (outcomes.reached != nullptr) rover_.try_asides(state_);
    if (!found_ && goal_.is_met(state_)) found_ = index;
  }

  void keep(int id, StateIndex index, News news) {
    Root& root = roots_[id];
    // A fight or a talk is seen through before anything else, and its rounds are no reason for a new root.
    const bool is_in_scene = has_rooms_ && world_.places[place_of(world_, state_)].kind == PlaceKind::passage;
    if (is_in_scene && news != News::stale)
      root.fresh.push_front(index);
    else
      (news == News::stale ? root.stale : root.fresh).push_back(index);
    if (news == News::deed && !is_in_scene) add_root(index, root.tasks_left + for_unlisted_deed);
    if (news == News::task) add_root(index, root.tasks_left - 1);
  }

  Number spot() const {
    return Number{number(shown_place(world_, state_))} << 32U | number(here_of(world_, state_));
  }
  bool is_new(Feature feature) { return seen_.insert(combined(feature, 0)).second; }

  // What wanders about may come to any place with time, but does not leave the story.
  bool comes_by_itself(const Task& task) const {
    const bool is_location = world_.variables[task.variable].type == VarType::location;
    return rover_.is_clock_[task.variable] && (!is_location || Location{task.value} != Location::nowhere);
  }

  bool is_telling(VarId variable) const {
    const Player& player = world_.player;
    return rover_.relevant_[variable] && variable != player.place && variable != player.here &&
           variable != player.page;
  }

  // Of the outcome that `state_` holds. What the passing turn changes is credited only to moves that do
  // nothing else, so that the player waits for someone rather than scattering things until they come.
  News news_for(int id) {
    const Feature root = combined(0, id);
    std::span<const Change> changes = rover_.outcomes_.changes();
    const auto [turn_begins, turn_ends] = rover_.outcomes_.turn_changes();
    const auto is_told = [&](const Change& change) { return is_telling(change.variable); };
    const std::size_t own = rover_.world_.turn_begins && turn_ends > 0 ? turn_begins : changes.size();
    const bool has_acted = std::ranges::any_of(changes.first(own), is_told);
    if (has_acted) changes = changes.first(own);
    News news = is_new(combined(root, spot())) ? News::fresh : News::none;
    for (const Change& change : changes) {
      if (!is_told(change)) continue;
      const Task fact{change.variable, state_.values[change.variable]};
      const Feature feature = combined(combined(root, number(fact.variable)), fact.value);
      if (!is_new(combined(feature, spot()))) continue;
      const bool is_put_down =
          world_.variables[fact.variable].type == VarType::location && is_in_hands(Location{change.before});
      if (!has_acted && comes_by_itself(fact))
        news = std::max(news, is_new(feature) ? News::fresh : News::stale);
      else if (std::ranges::binary_search(*roots_[id].tasks, fact) && is_new(feature))
        news = News::task;
      else
        news = std::max(news, !is_put_down && is_new(feature) ? News::deed : News::stale);
    }
    return news;
  }

  Rover& rover_;
  const World& world_;
  Goal& goal_;
  StateStore store_;
  std::vector<std::pair<StateIndex, Move>> trail_;  // by state: its parent, and the move from there
  std::deque<Root> roots_;
  std::set<std::pair<double, int>> ranking_;  // with the roots' indices negated
  std::unordered_set<Feature> seen_;
  std::map<Feature, int> agendas_;  // how many roots have had each
  std::optional<StateIndex> found_;
  bool has_rooms_ = std::ranges::count(world_.places, PlaceKind::room, &Place::kind) > 0;
  State state_;
  Key key_;
};

Rover::Rover(const World& world, std::optional<int> forced_face, Moves& moves, Budget& budget)
    : world_(world),
      moves_(moves),
      budget_(budget),
      packer_(world),
      outcomes_(world, forced_face),
      relevant_(relevant_variables(world)),
      is_clock_(find_clocks(world)) {
  outcomes_.keep_going = [this] { return budget_.allows({"guided", 0, "states", 0}); };
}

std::optional<Rover::Trip> Rover::rove(const State& start, Goal& goal, std::size_t effort,
                                       Table<SiteId, bool>* reached) {
  outcomes_.reached = reached;
  return Tour(*this, start, goal).run(effort);
}

void Rover::glance(State state, Table<SiteId, bool>& reached, const Visitor& visit) {
  outcomes_.reached = &reached;
  moves_.collect(state, actions_);
  for (const Action& action : actions_) {
    outcomes_.for_each(state, action, [&] {
      visit(action, state);
      return true;
    });
  }
  try_asides(state);
}

void Rover::try_asides(State& state) {
  moves_.collect(state, actions_, outcomes_.reached);
  for (const Action& action : actions_) outcomes_.for_each(state, action, [] { return true; });
}

}  // namespace faden::check::ratchet
