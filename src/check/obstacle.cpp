#include "check/obstacle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "check/causes.hpp"
#include "check/usage.hpp"
#include "engine/scope.hpp"

namespace faden::check {
namespace {

// Works back from the winning endings through what never happens, until it finds an item that is out of
// reach.
class ObstacleFinder {
 public:
  ObstacleFinder(const World& world, const Evidence& coverage, const State* state)
      : world_(world), coverage_(coverage), state_(state), causes_(find_causes(world)) {
    for (const Cause& cause : causes_) {
      if (cause.variable)
        changes_[*cause.variable].push_back(&cause);
      else
        (cause.target ? jumps_[*cause.target] : computed_jumps_).push_back(&cause);
    }
  }

  std::string find() {
    for (const PlaceId place : world_.places.ids()) {
      if (world_.places[place].outcome == Outcome::win) want_place(place);
    }
    for (; !open_.empty() && lost_.empty(); open_.pop_front()) examine(*open_.front());
    if (!lost_.empty()) return lost_;
    if (const auto light = lost_light())
      return fmt::format("left behind: {}, which gives light", world_.items[*light].shown);
    return !blocked_.empty() ? blocked_ : cut_off_;
  }

 private:
  bool is_reached(PlaceId place) const {
    const bool is_there = state_ != nullptr && place_of(world_, *state_) == place;
    return is_there || coverage_.reached_sites[world_.places[place].site];
  }

  // No line names the light that a dark room needs.
  std::optional<ItemId> lost_light() const {
    for (const ItemId id : IdRange<ItemId>{state_ != nullptr ? world_.items.size() : 0}) {
      const Location location = where(world_, *state_, id);
      const auto place = place_at(world_, location);
      const bool lies_in_the_dark = place && is_reached(*place) && !coverage_.reached_items[id];
      if (world_.items[id].is(Trait::light) && lies_in_the_dark) return id;
    }
    return std::nullopt;
  }

  void want_place(PlaceId place) {
    if (is_reached(place) || !wanted_places_.insert(place).second) return;
    open_.insert(open_.end(), jumps_[place].begin(), jumps_[place].end());
    if (!jumps_[place].empty()) return;
    open_.insert(open_.end(), computed_jumps_.begin(), computed_jumps_.end());
    if (cut_off_.empty()) cut_off_ = fmt::format("nothing leads to {}", label_of(world_.places[place]));
  }

  void want_change(VarId variable) {
    if (!wanted_variables_.insert(variable).second) return;
    for (const Cause* change : changes_[variable]) {
      if (!coverage_.reached_sites[change->sites.back()]) open_.push_back(change);
    }
  }

  void examine(const Cause& cause) {
    const auto place = cause.place;
    if (place && !is_reached(*place)) {
      want_place(*place);
      if (state_ == nullptr || blocked_.empty())
        cut_off_ = fmt::format("no way is open to {}", label_of(world_.places[*place]));
      if (jumps_[*place].empty())
        cut_off_ = fmt::format("nothing leads to {}", label_of(world_.places[*place]));
      return;
    }
    for (const SiteId site : cause.sites) {
      const ItemId owner = world_.sites[site].item;
      if (owner == Noun::none || coverage_.reached_items[owner]) continue;
      want_item(owner, world_.sites[site].pos.line);
      return;
    }
    for (const auto& [condition, is_wanted, site] : cause.conditions) {
      if (coverage_.reached_sites[site]) continue;
      const int line = world_.sites[site].pos.line;
      if (blocked_.empty()) blocked_ = fmt::format("play never gets past line {}", line);
      for_each_operand(world_.code, condition, [&](const Expr& expr) { want_operand(expr, line); });
    }
  }

  // Of a test such as `noun1 = key`, which is also how a rule names its nouns.
  std::optional<ItemId> noun_asked_for(const Expr& expr) const {
    if (expr.op != Op::equal) return std::nullopt;
    const Expr& left = world_.code[expr.a];
    const Expr& right = world_.code[expr.b];
    const bool is_noun = left.op == Op::local && left.value <= number(Local::noun2);
    if (!is_noun || right.op != Op::constant || !is_item(world_, right.value)) return std::nullopt;
    return static_cast<ItemId>(right.value);
  }

  void want_operand(const Expr& expr, int line) {
    if (expr.op == Op::variable) want_change(static_cast<VarId>(expr.value));
    if (const auto noun = noun_asked_for(expr); noun && !coverage_.reached_items[*noun])
      want_item(*noun, line);
    const bool names_item =
        expr.op >= Op::field && expr.op <= Op::sees && world_.code[expr.a].op == Op::constant;
    if (!names_item || !is_item(world_, world_.code[expr.a].value)) return;
    const auto item = static_cast<ItemId>(world_.code[expr.a].value);
    const ItemId key = world_.items[item].key;
    if (!coverage_.reached_items[item])
      want_item(item, line);
    else if (key != Noun::none && !coverage_.reached_items[key])
      want_item(key, line);
  }

  void want_item(ItemId id, int line) {
    const Item& item = world_.items[id];
    const VarId variable = item.field(Field::location);
    const Value first = world_.variables[variable].first;
    const Location location = state_ != nullptr ? where(world_, *state_, id) : Location{first};
    const bool has_moved = number(location) != first;
    const auto place = place_at(world_, location);
    const std::size_t waiting = open_.size();
    if (!has_moved) {
      want_change(variable);
      if (place) want_place(*place);
      const ItemId holder = holder_at(world_, location);
      const ItemId key = holder != Noun::none ? world_.items[holder].key : Noun::none;
      if (holder != Noun::none && !coverage_.reached_items[holder])
        want_item(holder, line);
      else if (key != Noun::none && !coverage_.reached_items[key] &&
               wanted_variables_.insert(world_.items[key].field(Field::locked)).second)
        want_item(key, world_.items[holder].pos.line);
    }
    std::string how = "out of reach";
    if (state_ != nullptr && place && !item.is(Trait::fixed)) how = "left behind";
    if (has_moved && location == Location::nowhere) how = "used up";
    if (state_ == nullptr && place && is_reached(*place) && world_.places[*place].dark != ExprId::zero)
      how = "never seen in the dark";
    const std::string text = fmt::format("{}: {}, which line {} needs", how, item.shown, line);
    // An item that is still where it began, or in something that is, is more often an effect than the cause.
    const ItemId around = holder_at(world_, location);
    const bool is_stowed = has_moved && around != Noun::none && world_.items[around].is(Trait::fixed);
    if (!is_stowed && (has_moved || open_.size() == waiting))
      lost_ = lost_.empty() ? text : lost_;
    else if (blocked_.empty() || blocked_.starts_with("play"))
      blocked_ = text;
  }

  const World& world_;
  const Evidence& coverage_;
  const State* state_;
  std::vector<Cause> causes_;
  std::map<PlaceId, std::vector<const Cause*>> jumps_;
  std::vector<const Cause*> computed_jumps_;
  std::map<VarId, std::vector<const Cause*>> changes_;
  std::deque<const Cause*> open_;
  std::set<PlaceId> wanted_places_;
  std::set<VarId> wanted_variables_;
  // From the most telling to the least.
  std::string lost_;
  std::string blocked_;
  std::string cut_off_;
};

}  // namespace

std::string label_of(const Variable& variable) {
  if (variable.role == VarRole::once) return fmt::format("the 'once' at line {}", variable.pos.line);
  if (variable.role == VarRole::visited) return "visited " + variable.name;
  if (variable.role == VarRole::item_field && variable.type == VarType::location) {
    return fmt::format("where {} is", variable.name.substr(0, variable.name.rfind('.')));
  }
  return variable.name;
}

std::string label_of(const Place& place) {
  return place.has_title && !place.plain_title.empty() ? place.plain_title : place.name;
}

std::string nearest_obstacle(const World& world, const Evidence& coverage, const State* state) {
  return ObstacleFinder(world, coverage, state).find();
}

}  // namespace faden::check
