#include "publish/map/graph.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "publish/map/conditions.hpp"
#include "publish/map/returns.hpp"
#include "publish/map/targets.hpp"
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

bool never_moves(const World& world, ItemId item) {
  const Variable& location = world.variables[world.items[item].field(Field::location)];
  return location.low == location.high && holder_at(world, Location{location.first}) == Noun::none;
}

// What the conditions on the way to a statement say of the move.
struct Course {
  Way way{};                      // without `from`, it begins where the player is
  PlaceSet at = PlaceSet::all();  // where the player can be
  PlaceSet unsure{};              // where it takes more than that to get here
  bool has_stepped = false;       // so the player is no longer where the move began
};

// Walks the programs. Each `walk` gives the player's places in which the next statement can be reached.
class JumpFinder {
 public:
  JumpFinder(const World& world, StoryGraph& graph)
      : world_(world), code_(world.code), graph_(graph), targets_(world) {
    for (const PlaceId place : world.places.ids()) places_[world.places[place].site] = place;
    for (const Map& map : world.maps) {
      for (const auto kind : std::set(map.tiles.begin(), map.tiles.end()))
        maps_with_[kind].named.push_back(map.place);
    }
    std::map<std::string, PlaceId> missing;
    for (const Remark& remark : world.remarks) {
      if (remark.kind == RemarkKind::untranslated) untranslated_.insert(remark.pos);
      if (remark.kind != RemarkKind::broken_link) continue;
      const auto [spot, is_new] = missing.try_emplace(remark.name);
      if (is_new)
        spot->second =
            graph.spots.add({.title = remark.name, .kind = PlaceKind::passage, .is_missing = true});
      broken_links_[remark.pos].insert(spot->second);
    }
  }

  void find() {
    for (const VerbId verb : world_.verbs.ids())
      walk_move(world_.verbs[verb].program, {{.verb = verb, .direction = world_.verbs[verb].direction}});
    for (const PlaceId place : world_.places.ids()) {
      const Place& own = world_.places[place];
      walk_move(code_[own.arrival].body, course_in(place, {.site = own.site}));
    }
    for (const ChoiceId id : world_.choices.ids()) {
      const Choice& choice = world_.choices[id];
      // What follows its first part is the end of the turn, or in a page the `whenever` blocks.
      const Stmt& program = code_[choice.program];
      if (choice.offered == ExprId::zero) continue;
      walk_move(program.cases.empty() ? choice.program : program.cases.front().body,
                course_in(choice.place, {.choice = id, .is_conditional = choice.offered != ExprId::one}));
    }
    interrupted_.clear();
    walk(world_.end_of_turn, {});
  }

 private:
  Course course_in(PlaceId place, Way way) const {
    way.from = place;
    return {way, world_.places[place].kind == PlaceKind::page ? PlaceSet::all() : PlaceSet{{place}}};
  }

  void walk_move(StmtId program, const Course& course) {
    interrupted_.clear();
    left_ = {};
    walk(program, course);
  }

  PlaceSet walk(StmtId id, const Course& course) {
    const Stmt& stmt = code_[id];
    if (course.at.empty() || (id == world_.end_of_turn && course.way.verb)) return course.at;
    switch (stmt.op) {
      case Do::sequence: return walk_sequence(stmt, course);
      case Do::branch: return walk_branch(stmt, course);
      case Do::select: return walk_select(stmt, course);
      case Do::site: return walk_site(stmt, course);
      case Do::block: {
        const PlaceSet outer = std::exchange(left_[stmt.subject], {});
        const PlaceSet at_end = walk(stmt.body, course);
        return at_end | std::exchange(left_[stmt.subject], outer);
      }
      case Do::travel: walk(stmt.body, course); return PlaceSet::all();
      case Do::leave:
        left_[stmt.subject] = left_[stmt.subject] | course.at;
        if (stmt.subject != number(Label::rule)) add({}, course);
        return {};
      case Do::jump: add(targets_.of(id), course); return {};
      case Do::assign:
      case Do::set_field:
      case Do::bind:
      case Do::narrate:
      case Do::tell: break;
    }
    return course.at;
  }

  PlaceSet walk_sequence(const Stmt& stmt, Course course) {
    StmtId before = StmtId::nothing;
    for (const Case& part : stmt.cases) {
      course.way.transfer = transfer_of(world_, std::exchange(before, part.body), part.body);
      course.at = walk(part.body, course);
      if (code_[part.body].op != Do::travel) continue;
      course.has_stepped = course.way.direction.has_value();
      interrupted_.clear();
    }
    return course.at;
  }

  PlaceSet walk_branch(const Stmt& stmt, const Course& course) {
    const auto [holds, fails] = split_by_place(world_, stmt.a);
    const Dependence dependence = dependence_of(world_, stmt.a);
    const auto arm = [&](const PlaceSet& where, bool is_unsure) {
      return Course{course.way, course.at & where,
                    is_unsure ? course.unsure | (holds & fails) : course.unsure, course.has_stepped};
    };
    // The nouns that it asks for go into the way's label, so they are no condition.
    Course taken = arm(holds, dependence == Dependence::state);
    assume(stmt.a, taken.way);
    const PlaceSet after_body = walk(stmt.body, taken);
    return after_body | walk(stmt.otherwise, arm(fails, dependence != Dependence::move));
  }

  PlaceSet walk_select(const Stmt& stmt, const Course& course) {
    const Expr& key = code_[stmt.a];
    if (is_players_place(world_, stmt.a) || is_local(key, Local::origin)) return walk_by_place(stmt, course);
    PlaceSet after = walk(stmt.otherwise, course);
    for (const Case& one : stmt.cases) {
      Course inner = course;
      learn_noun(key, one.key, inner.way);
      if (key.op == Op::property && key.value == number(Property::tile_kind))
        inner.at = course.at & maps_with_[one.key];
      after = after | walk(one.body, inner);
    }
    return after;
  }

  PlaceSet walk_by_place(const Stmt& stmt, const Course& course) {
    const bool is_left = course.has_stepped && !is_players_place(world_, stmt.a);
    PlaceSet named;
    std::set<PlaceId> going_on;
    for (const Case& one : stmt.cases) {
      const auto place = static_cast<PlaceId>(one.key);
      named.named.push_back(place);
      if (is_left && can_leave(place, *course.way.direction)) {
        Course inner = course;
        inner.way.from = place;
        walk(one.body, inner);
      } else if (!is_left && course.at.contains(place)) {
        const PlaceSet here{{place}};
        if (!walk(one.body, {course.way, here, here & course.unsure, course.has_stepped}).empty())
          going_on.insert(place);
      }
    }
    if (is_left) return course.at;
    const PlaceSet others =
        walk(stmt.otherwise, {course.way, course.at & ~named, course.unsure, course.has_stepped});
    return others | PlaceSet{{going_on.begin(), going_on.end()}};
  }

  bool can_leave(PlaceId id, Direction direction) const {
    const Place& place = world_.places[id];
    return place.map >= 0 ? direction <= Direction::west : std::ranges::count(place.exits, direction) > 0;
  }

  PlaceSet walk_site(const Stmt& stmt, Course course) {
    const SiteId id{stmt.subject};
    const Site& site = world_.sites[id];
    if (site.kind == SiteKind::place) {
      // An arrival that is run without a jump. The move goes on from there.
      if (stmt.body == StmtId::nothing) return course.at;
      add({places_.at(id)}, course);
      return {{places_.at(id)}};
    }
    if (site.kind == SiteKind::jump) {
      graph_.has_hidden_ways = true;
      return PlaceSet::all();
    }
    if (site.kind == SiteKind::gap) {
      add_gap(site.pos, course);
      return course.at;
    }
    if (site.kind == SiteKind::tile) {
      course = {.at = course.at};
      interrupted_.clear();
    }
    if (site.kind != SiteKind::branch && site.kind != SiteKind::routine && site.kind < SiteKind::clear)
      course.way.site = id;
    const Stmt& body = code_[stmt.body];
    if (site.kind != SiteKind::exit || body.op != Do::branch || code_[body.a].op != Op::field)
      return walk(stmt.body, course);
    course.way.door = static_cast<ItemId>(code_[code_[body.a].a].value);
    walk(body.body, course);
    return course.at;
  }

  void assume(ExprId condition, Way& way) const {
    const Expr& test = code_[condition];
    if (test.op == Op::both) {
      assume(test.a, way);
      assume(test.b, way);
    } else if (test.op == Op::equal && code_[test.b].op == Op::constant) {
      learn_noun(code_[test.a], code_[test.b].value, way);
    } else if (const Expr& seen = code_[test.a]; test.op == Op::sees && seen.op == Op::constant && way.verb &&
                                                 way.item == Noun::none && is_item(world_, seen.value)) {
      if (const auto item = static_cast<ItemId>(seen.value); world_.items[item].is(Trait::fixed))
        way.item = item;
    }
  }

  void learn_noun(const Expr& subject, Number value, Way& way) const {
    const bool is_first = is_local(subject, Local::noun1);
    if ((!is_first && !is_local(subject, Local::noun2)) || !is_item(world_, value)) return;
    const auto item = static_cast<ItemId>(value);
    if (way.item == Noun::none || world_.items[item].is(Trait::fixed)) way.item = item;
    way.nouns[is_first ? 0 : 1] = item;
  }

  // One way, still without its end, from each place in which the move can get here.
  std::vector<Way> beginnings_of(const Course& course) const {
    Way way = course.way;
    const PlaceSet& at = course.at;
    std::vector<PlaceId> origins = at.named;
    if (at.is_all_but) {
      origins = way.item != Noun::none ? homes_of(world_, way.item) : std::vector<PlaceId>{};
      const bool has_home = !origins.empty();
      std::erase_if(origins, [&](PlaceId home) { return !at.contains(home); });
      if (has_home && origins.empty() && !way.from && never_moves(world_, way.item)) return {};
    }
    if (way.from || origins.empty()) {
      const bool is_narrowed = at != PlaceSet::all() && (!way.from || at != PlaceSet{{*way.from}});
      way.is_conditional = way.is_conditional || is_narrowed || !(at & course.unsure).empty();
      return {way};
    }
    if (course.has_stepped)
      way = {.item = way.item, .site = way.site, .is_conditional = true, .transfer = way.transfer};
    if (way.direction && !at.is_all_but) way.item = Noun::none;
    std::vector<Way> ways(origins.size(), way);
    for (std::size_t index = 0; index < origins.size(); ++index) {
      ways[index].from = origins[index];
      ways[index].is_conditional = way.is_conditional || course.unsure.contains(origins[index]);
    }
    return ways;
  }

  // Without targets, the move merely ends here.
  void add(const std::set<PlaceId>& targets, const Course& course) {
    for (Way way : beginnings_of(course)) {
      // What follows a possible end of the same move is reached only if it does not end there.
      const std::pair move{way.from, way.nouns};
      way.is_conditional = way.is_conditional || targets.size() > 1 || interrupted_.contains(move);
      if (way.is_conditional) interrupted_.insert(move);
      for (const PlaceId target : targets) {
        way.to = target;
        graph_.ways.push_back(way);
      }
    }
  }

  void add_gap(SourcePos pos, const Course& course) {
    if (const auto link = broken_links_.find(pos); link != broken_links_.end()) add(link->second, course);
    if (!untranslated_.contains(pos)) return;
    for (const Way& way : beginnings_of(course)) {
      if (way.from) graph_.spots[*way.from].has_gap = true;
    }
  }

  const World& world_;
  const Code& code_;
  StoryGraph& graph_;
  Targets targets_;
  std::map<SiteId, PlaceId> places_;
  std::map<Number, PlaceSet> maps_with_;  // by the kind of tile
  std::map<SourcePos, std::set<PlaceId>> broken_links_;
  std::set<SourcePos> untranslated_;
  std::array<PlaceSet, 3> left_;  // by Label: where a `leave` was met
  std::set<std::pair<std::optional<PlaceId>, std::array<ItemId, 2>>> interrupted_;
};

}  // namespace

std::string choice_label(const World& world, ChoiceId id) {
  const Choice& choice = world.choices[id];
  if (choice.kind == ChoiceKind::listed) return Narrator(world).line(blank_state(world), choice.label);
  return choice.answers.empty() ? "…" : "“" + choice.answers.front() + "”";
}

StoryGraph graph_of(const World& world) {
  StoryGraph graph;
  for (const Place& place : world.places) {
    graph.spots.add({.title = place.plain_title.empty() ? place.name : place.plain_title,
                     .kind = place.kind,
                     .outcome = place.outcome,
                     .dark = place.dark});
  }
  JumpFinder(world, graph).find();
  drop_foreign_returns(graph);
  for (const ItemId item : world.items.ids()) {
    if (world.items[item].is(Trait::scenery) || world.items[item].spread.size() > 1) continue;
    for (const PlaceId home : homes_of(world, item)) graph.spots[home].items.push_back(item);
  }
  return graph;
}

}  // namespace faden::publish
