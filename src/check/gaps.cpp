#include "check/gaps.hpp"

#include <algorithm>

#include "check/check.hpp"
#include "check/replay.hpp"
#include "check/usage.hpp"
#include "world/builder.hpp"

namespace faden::check {
namespace {

bool has_remark(const World& world, SiteId site, RemarkKind kind) {
  const auto stands_there = [&](const Remark& remark) {
    return remark.kind == kind && remark.pos == world.sites[site].pos;
  };
  return world.sites[site].kind == SiteKind::gap && std::ranges::any_of(world.remarks, stands_there);
}

std::vector<StmtId> statements_at(const World& world, const std::function<bool(SiteId)>& fits) {
  std::vector<StmtId> found;
  for (const StmtId id : world.code.stmts.ids()) {
    if (world.code[id].op == Do::site && fits(SiteId{world.code[id].subject})) found.push_back(id);
  }
  return found;
}

// Adds a neutral ending, to which these sites then lead.
PlaceId end_at(World& world, const std::vector<StmtId>& sites) {
  Builder code(world.code);
  const PlaceId id{world.places.size()};
  const ExprId target = code.constant(id);
  const Place& start = world.places[world.start];
  world.places.add({.kind = PlaceKind::ending,
                    .arrival = code.assign(world.player.place, target),
                    .visited = start.visited,
                    .site = start.site});
  world.variables[world.player.place].high = number(id);
  for (const StmtId at : sites) {
    const Stmt site = world.code[at];
    world.code.stmts[site.body] = {.op = Do::jump, .subject = site.subject, .a = target};
  }
  return id;
}

std::vector<PlaceId> targets_of(const World& world, const Place& place) {
  std::vector<PlaceId> targets;
  const auto note = [&](StmtId id) {
    const Stmt& stmt = world.code[id];
    if (stmt.op == Do::jump && world.code[stmt.a].op == Op::constant)
      targets.push_back(static_cast<PlaceId>(world.code[stmt.a].value));
    return true;
  };
  for_each_statement(world.code, place.arrival, note);
  for (const ChoiceId choice : place.choices)
    for_each_statement(world.code, world.choices[choice].program, note);
  return targets;
}

}  // namespace

bool is_untranslated(const World& world, SiteId site) {
  return has_remark(world, site, RemarkKind::untranslated);
}

bool is_warning(const World& world, SiteId site) {
  return is_untranslated(world, site) || has_remark(world, site, RemarkKind::runtime_error);
}

bool is_met(const World& world, const Evidence& evidence, const Remark& error) {
  for (const SiteId id : world.sites.ids()) {
    const Site& site = world.sites[id];
    if (site.kind == SiteKind::gap && site.pos == error.pos && evidence.reached_sites[id])
      return !has_gap_everywhere(world);
  }
  return false;
}

std::vector<std::string> moves_to(const World& world, const Question& question, SourcePos error,
                                  const Budget& budget) {
  World ended = world;
  const PlaceId ending =
      end_at(ended, statements_at(world, [&](SiteId id) {
               return world.sites[id].kind == SiteKind::gap && world.sites[id].pos == error;
             }));
  const Question way{Aim::win, {}, ending, question.forced_face};
  const Evidence evidence = search(ended, way, budget);
  Phraser phraser(ended);
  const auto lines = evidence.win ? input_lines(ended, way, *evidence.win, phraser) : std::nullopt;
  return lines.value_or(std::vector<std::string>{});
}

std::map<PlaceId, PlaceId> leaders_of_cut_off_places(const World& world, const Evidence& evidence) {
  std::map<PlaceId, PlaceId> leaders;
  if (std::ranges::count(world.remarks, RemarkKind::broken_link, &Remark::kind) == 0) return leaders;
  std::map<PlaceId, std::vector<PlaceId>> targets;
  std::set<PlaceId> linked;
  for (const PlaceId id : world.places.ids()) {
    if (!evidence.unreachable_sites[world.places[id].site]) continue;
    targets[id] = targets_of(world, world.places[id]);
    linked.insert(targets[id].begin(), targets[id].end());
  }
  for (const bool may_be_linked : {false, true}) {
    for (const auto& [leader, unused] : targets) {
      if (linked.contains(leader) && !may_be_linked) continue;
      for (std::vector<PlaceId> waiting{leader}; !waiting.empty();) {
        const auto next = targets.find(waiting.back());
        waiting.pop_back();
        if (next != targets.end() && leaders.emplace(next->first, leader).second)
          waiting.insert(waiting.end(), next->second.begin(), next->second.end());
      }
    }
  }
  return leaders;
}

bool has_gap_everywhere(const World& world) {
  std::set<SourcePos> with_site;
  for (const Site& site : world.sites) {
    if (site.kind == SiteKind::gap) with_site.insert(site.pos);
  }
  return std::ranges::any_of(world.remarks, [&](const Remark& remark) {
    return remark.kind == RemarkKind::untranslated && !with_site.contains(remark.pos);
  });
}

bool may_meet_gap(const World& world, const Evidence& evidence) {
  for (const SiteId site : world.sites.ids()) {
    if (!evidence.unreachable_sites[site] && is_untranslated(world, site)) return true;
  }
  return has_gap_everywhere(world);
}

bool is_gap_ending(const Place& place) { return place.pos.line == 0 && place.name.empty(); }

std::optional<World> ended_at_gaps(const World& world) {
  std::vector<StmtId> gaps = statements_at(world, [&](SiteId id) { return is_untranslated(world, id); });
  const std::vector<StmtId> undos = statements_at(world, [&](SiteId id) {
    return world.sites[id].kind == SiteKind::undo || world.sites[id].kind == SiteKind::undo_visit;
  });
  const auto is_walkable = [](const Place& place) {
    return place.kind == PlaceKind::room || place.kind == PlaceKind::map;
  };
  if (std::ranges::any_of(world.places, is_walkable)) gaps.clear();
  if (gaps.empty() && undos.empty()) return std::nullopt;

  World ended = world;
  for (const StmtId undo : undos) {
    if (world.code[undo].body != StmtId::nothing) ended.code.stmts[world.code[undo].body] = {};
  }
  if (!gaps.empty()) end_at(ended, gaps);
  return ended;
}

}  // namespace faden::check
