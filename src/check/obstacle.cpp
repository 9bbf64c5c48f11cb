#include "check/obstacle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "check/usage.hpp"
#include "engine/scope.hpp"

namespace faden::check {
namespace {

// A statement, with what must hold for it to run.
struct Guarded {
  std::vector<std::pair<ExprId, SiteId>> conditions;  // each with the first site that it guards
  std::vector<SiteId> sites;                          // from the outermost in
};

// Where the code jumps, and where it changes variables.
class Causes {
 public:
  explicit Causes(const World& world) : world_(world), is_seen_(world.code.stmts.size()) {
    for (const StmtId program : all_programs(world)) walk(program);
  }

  std::map<PlaceId, std::vector<Guarded>> jumps;
  std::vector<Guarded> computed_jumps;
  std::map<VarId, std::vector<Guarded>> changes;

 private:
  void walk(StmtId id) {
    const Stmt& stmt = world_.code[id];
    if (id == StmtId::nothing || stmt.op == Do::narrate || is_seen_[id]) return;
    is_seen_[id] = true;
    const bool is_known = world_.code[stmt.op == Do::set_field ? stmt.b : stmt.a].op == Op::constant;
    if (stmt.op == Do::jump && is_known)
      jumps[static_cast<PlaceId>(world_.code[stmt.a].value)].push_back(here(SiteId{stmt.subject}));
    if (stmt.op == Do::jump && !is_known && !sites_.empty())
      computed_jumps.push_back(here(SiteId{stmt.subject}));
    if (stmt.op == Do::assign && !sites_.empty() &&
        world_.variables[VarId{stmt.subject}].role == VarRole::declared) {
      changes[VarId{stmt.subject}].push_back(here(sites_.back().second));
    }
    if (stmt.op == Do::set_field && is_known && !sites_.empty() &&
        is_item(world_, world_.code[stmt.b].value)) {
      const Item& item = world_.items[static_cast<ItemId>(world_.code[stmt.b].value)];
      changes[item.field(Field::location)].push_back(here(sites_.back().second));
    }
    if (stmt.op == Do::branch) conditions_.push_back(stmt.a);
    if (stmt.op == Do::site) sites_.emplace_back(conditions_.size(), SiteId{stmt.subject});
    walk(stmt.body);
    for (const Case& part : stmt.cases) walk(part.body);
    walk(stmt.otherwise);
    if (stmt.op == Do::branch) conditions_.pop_back();
    if (stmt.op == Do::site) sites_.pop_back();
  }

  Guarded here(SiteId last) const {
    Guarded guarded;
    for (const auto& [depth, site] : sites_) guarded.sites.push_back(site);
    for (std::size_t index = 0; index < conditions_.size(); ++index) {
      const auto inner = std::ranges::find_if(sites_, [&](const auto& entry) { return entry.first > index; });
      guarded.conditions.emplace_back(conditions_[index], inner == sites_.end() ? last : inner->second);
    }
    return guarded;
  }

  const World& world_;
  Table<StmtId, bool> is_seen_;
  std::vector<ExprId> conditions_;
  std::vector<std::pair<std::size_t, SiteId>> sites_;  // with the number of conditions outside each
};

// Works back from the winning endings through what never happens, until it finds an item that is out of
// reach.
class ObstacleFinder {
 public:
  ObstacleFinder(const World& world, const Evidence& coverage, const State* state)
      : world_(world), coverage_(coverage), state_(state), causes_(world) {}

  std::string find() {
    for (const PlaceId place : world_.places.ids()) {
      if (world_.places[place].outcome == Outcome::win) want_place(place);
    }
    for (; !open_.empty() && lost_.empty(); open_.pop_front()) examine(*open_.front());
    if (!lost_.empty()) return lost_;
    return !blocked_.empty() ? blocked_ : cut_off_;
  }

 private:
  bool is_reached(PlaceId place) const {
    const bool is_there = state_ != nullptr && place_of(world_, *state_) == place;
    return is_there || coverage_.reached_sites[world_.places[place].site];
  }

  void want_place(PlaceId place) {
    if (is_reached(place) || !wanted_places_.insert(place).second) return;
    for (const Guarded& jump : causes_.jumps[place]) open_.push_back(&jump);
    if (!causes_.jumps[place].empty()) return;
    for (const Guarded& jump : causes_.computed_jumps) open_.push_back(&jump);
    if (cut_off_.empty()) cut_off_ = fmt::format("nothing leads to {}", label_of(world_.places[place]));
  }

  void want_change(VarId variable) {
    if (!wanted_variables_.insert(variable).second) return;
    for (const Guarded& change : causes_.changes[variable]) {
      if (!coverage_.reached_sites[change.sites.back()]) open_.push_back(&change);
    }
  }

  std::optional<PlaceId> place_around(SiteId site) const {
    while (world_.sites[site].parent) site = *world_.sites[site].parent;
    for (const PlaceId place : world_.places.ids()) {
      if (world_.places[place].site == site && world_.sites[site].kind == SiteKind::place) return place;
    }
    return std::nullopt;
  }

  void examine(const Guarded& guarded) {
    if (guarded.sites.empty()) return;
    const SiteId last = guarded.sites.back();
    const auto place = place_around(last);
    if (place && !is_reached(*place)) {
      want_place(*place);
      if (state_ == nullptr || blocked_.empty())
        cut_off_ = fmt::format("no way is open to {}", label_of(world_.places[*place]));
      if (causes_.jumps[*place].empty())
        cut_off_ = fmt::format("nothing leads to {}", label_of(world_.places[*place]));
      return;
    }
    if (const ItemId owner = world_.sites[last].item;
        owner != Noun::none && !coverage_.reached_items[owner]) {
      want_item(owner, world_.sites[last].pos.line);
      return;
    }
    for (const auto& [condition, site] : guarded.conditions) {
      if (coverage_.reached_sites[site]) continue;
      const int line = world_.sites[site].pos.line;
      if (blocked_.empty()) blocked_ = fmt::format("play never gets past line {}", line);
      for_each_operand(world_.code, condition, [&](const Expr& expr) { want_operand(expr, line); });
    }
  }

  void want_operand(const Expr& expr, int line) {
    if (expr.op == Op::variable) want_change(static_cast<VarId>(expr.value));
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
    if (state_ != nullptr && place) how = "left behind";
    if (has_moved && location == Location::nowhere) how = "used up";
    const std::string text = fmt::format("{}: {}, which line {} needs", how, item.shown, line);
    // An item that is still where it began is more often an effect than the cause.
    if (has_moved || open_.size() == waiting)
      lost_ = lost_.empty() ? text : lost_;
    else if (blocked_.empty() || blocked_.starts_with("play"))
      blocked_ = text;
  }

  const World& world_;
  const Evidence& coverage_;
  const State* state_;
  Causes causes_;
  std::deque<const Guarded*> open_;
  std::set<PlaceId> wanted_places_;
  std::set<VarId> wanted_variables_;
  // From the most telling to the least.
  std::string lost_;
  std::string blocked_;
  std::string cut_off_;
};

}  // namespace

std::string label_of(const Place& place) {
  return place.has_title && !place.plain_title.empty() ? place.plain_title : place.name;
}

std::string nearest_obstacle(const World& world, const Evidence& coverage, const State* state) {
  return ObstacleFinder(world, coverage, state).find();
}

}  // namespace faden::check
