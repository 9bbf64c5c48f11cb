#include "publish/map/graph.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "words/narrator.hpp"

namespace faden::publish {
namespace {

// The places in which an item starts, also inside other items.
std::vector<PlaceId> homes_of(const World& world, ItemId item) {
  const Location first{world.variables[world.items[item].field(Field::location)].first};
  if (const ItemId holder = holder_at(world, first); holder != Noun::none) return homes_of(world, holder);
  std::vector<PlaceId> homes;
  for (const Location location : first == Location::spread ? world.items[item].spread : std::vector{first}) {
    if (const auto place = place_at(world, location)) homes.push_back(*place);
  }
  return homes;
}

// The places that a jump's target can stand for.
class Targets {
 public:
  explicit Targets(const World& world) : world_(world), assignments_(world.variables.size()) {
    for (const StmtId id : world.code.stmts.ids()) {
      if (world.code[id].op == Do::assign) assignments_[VarId{world.code[id].subject}].push_back(id);
    }
  }

  std::set<PlaceId> of(StmtId jump) const {
    std::set<PlaceId> places;
    std::set<VarId> seen;
    collect(jump, world_.code[jump].a, places, seen);
    return places;
  }

 private:
  void collect(StmtId in, ExprId id, std::set<PlaceId>& places, std::set<VarId>& seen) const {
    const Code& code = world_.code;
    const Expr& expr = code[id];
    if (expr.op == Op::constant) {
      if (expr.value >= 0 && expr.value < world_.places.size())
        places.insert(static_cast<PlaceId>(expr.value));
    } else if (expr.op == Op::choose) {
      collect(in, expr.b, places, seen);
      collect(in, expr.c, places, seen);
    } else if (expr.op == Op::local) {
      // Statements are numbered in the order of the source, so this finds the `let`.
      const auto binds = [&](StmtId other) {
        return code[other].op == Do::bind && code[other].subject == expr.value;
      };
      do in = StmtId{number(in) - 1};
      while (in != StmtId::nothing && !binds(in));
      if (in != StmtId::nothing) collect(in, code[in].a, places, seen);
    } else if (const auto variable = static_cast<VarId>(expr.value);
               expr.op == Op::variable && seen.insert(variable).second) {
      places.insert(PlaceId{world_.variables[variable].first});
      for (const StmtId assignment : assignments_[variable])
        collect(assignment, code[assignment].a, places, seen);
    }
  }

  const World& world_;
  Table<VarId, std::vector<StmtId>> assignments_;
};

// Walks a program, and carries along what the conditions on the way say of the move.
class JumpFinder {
 public:
  explicit JumpFinder(const World& world) : world_(world), code_(world.code), targets_(world) {
    for (const PlaceId place : world.places.ids()) arrivals_[world.places[place].arrival] = place;
  }

  StoryGraph find() && {
    for (const VerbId verb : world_.verbs.ids())
      walk(world_.verbs[verb].program, {.verb = verb, .direction = world_.verbs[verb].direction});
    for (const PlaceId place : world_.places.ids())
      walk(code_[world_.places[place].arrival].body, {.from = place});
    for (const ChoiceId id : world_.choices.ids()) {
      const Choice& choice = world_.choices[id];
      walk(choice.program,
           {.from = choice.place, .choice = id, .is_conditional = choice.offered != ExprId::one});
    }
    walk_inside(world_.end_of_turn, {});
    return {Table<PlaceId, Spot>(world_.places.size()), std::move(ways_), has_hidden_ways_};
  }

 private:
  void walk(StmtId id, const Way& way) {
    if (id != world_.end_of_turn) walk_inside(id, way);
  }

  void walk_inside(StmtId id, Way way) {
    const Stmt& stmt = code_[id];
    if (id == StmtId::nothing || stmt.op == Do::narrate) return;
    if (moves_player(id, way)) return;
    if (stmt.op == Do::site && !enter(stmt, way)) return;
    for (const Case& one : stmt.cases) {
      Way inner = way;
      if (stmt.op != Do::select || learn(stmt.a, one.key, inner)) walk(one.body, inner);
    }
    walk(stmt.otherwise, way);
    if (stmt.op != Do::branch || assume(stmt.a, way)) walk(stmt.body, way);
  }

  // If so, this adds its ways.
  bool moves_player(StmtId id, const Way& way) {
    const Stmt& stmt = code_[id];
    if (stmt.op == Do::jump) {
      add(targets_.of(id), way);
    } else if (const auto room = arrivals_.find(id); room != arrivals_.end()) {
      add({room->second}, way);  // A Scott Adams game does not jump, but runs a room's arrival in place.
    } else if (stmt.op == Do::select && is_remembered(stmt.a) &&
               arrivals_.contains(stmt.cases.front().body)) {
      has_hidden_ways_ = true;
    } else {
      return false;
    }
    return true;
  }

  bool is_remembered(ExprId room) const {
    return code_[room].op == Op::variable && code_[room].value != number(world_.player.place);
  }

  bool enter(const Stmt& stmt, Way& way) const {
    const Site& site = world_.sites[SiteId{stmt.subject}];
    const auto is_condition = [](const std::string& text) { return !text.starts_with("noun"); };
    if (site.kind == SiteKind::branch || std::ranges::any_of(site.requirements, is_condition))
      way.is_conditional = true;
    if (const Stmt& body = code_[stmt.body]; site.kind == SiteKind::exit && body.op == Do::branch) {
      if (const Expr& test = code_[body.a]; test.op == Op::field)
        way.door = static_cast<ItemId>(code_[test.a].value);
    }
    if (site.kind == SiteKind::tile) way = {.from = way.from};
    // Each choice in a page has its own copy of the `whenever` blocks, which the end of a turn has too.
    return site.kind != SiteKind::whenever || !way.choice;
  }

  // These two give false where the move cannot get.
  bool assume(ExprId condition, Way& way) const {
    const Expr& test = code_[condition];
    if (test.op == Op::both) return assume(test.a, way) && assume(test.b, way);
    return test.op != Op::equal || code_[test.b].op != Op::constant ||
           learn(test.a, code_[test.b].value, way);
  }

  bool learn(ExprId subject, Number value, Way& way) const {
    const Expr& expr = code_[subject];
    const auto is_local = [&](Local local) { return expr.op == Op::local && expr.value == number(local); };
    if (is_local(Local::origin) || (expr.op == Op::variable && expr.value == number(world_.player.place))) {
      const auto place = static_cast<PlaceId>(value);
      if (!way.from) way.from = place;
      // In a page, and after a step, the player's place is another than the one where the way begins.
      return way.from == place || !way.verb || way.direction;
    }
    if ((is_local(Local::noun1) || is_local(Local::noun2)) && is_item(world_, value)) {
      const auto item = static_cast<ItemId>(value);
      if (way.item == Noun::none || world_.items[item].is(Trait::fixed)) way.item = item;
      way.nouns[is_local(Local::noun1) ? 0 : 1] = item;
    }
    if (expr.op == Op::property && expr.value == number(Property::tile_kind) && way.from) {
      const int map = world_.places[*way.from].map;
      return map >= 0 && std::ranges::count(world_.maps[map].tiles, value) > 0;
    }
    return true;
  }

  void add(const std::set<PlaceId>& targets, Way way) {
    std::vector<std::optional<PlaceId>> origins{way.from};
    if (way.from) {
      if (way.direction) way.item = Noun::none;
    } else if (const auto homes =
                   way.item != Noun::none ? homes_of(world_, way.item) : std::vector<PlaceId>{};
               !homes.empty()) {
      origins.assign(homes.begin(), homes.end());
    }
    way.is_conditional = way.is_conditional || targets.size() > 1;
    for (const auto& origin : origins) {
      for (const PlaceId target : targets) {
        way.from = origin;
        way.to = target;
        ways_.push_back(way);
      }
    }
  }

  const World& world_;
  const Code& code_;
  Targets targets_;
  std::map<StmtId, PlaceId> arrivals_;
  std::vector<Way> ways_;
  bool has_hidden_ways_ = false;
};

}  // namespace

std::string choice_label(const World& world, ChoiceId id) {
  const Choice& choice = world.choices[id];
  if (choice.kind == ChoiceKind::listed) return Narrator(world).line(blank_state(world), choice.label);
  return choice.answers.empty() ? "…" : "“" + choice.answers.front() + "”";
}

StoryGraph graph_of(const World& world) {
  StoryGraph graph = JumpFinder(world).find();
  // A jump that follows a conditional one in the same move is taken only if that is not.
  for (std::size_t index = 1; index < graph.ways.size(); ++index) {
    const auto move = [](const Way& way) { return std::tie(way.from, way.verb, way.choice, way.item); };
    const Way& before = graph.ways[index - 1];
    if (before.is_conditional && move(before) == move(graph.ways[index]))
      graph.ways[index].is_conditional = true;
  }
  for (const ItemId item : world.items.ids()) {
    if (world.items[item].is(Trait::scenery) || world.items[item].spread.size() > 1) continue;
    for (const PlaceId home : homes_of(world, item)) graph.spots[home].items.push_back(item);
  }
  return graph;
}

}  // namespace faden::publish
