#include "check/gaps.hpp"

#include <algorithm>

#include "world/builder.hpp"

namespace faden::check {

bool is_untranslated(const World& world, SiteId site) {
  const auto stands_there = [&](const Remark& remark) {
    return remark.kind == RemarkKind::untranslated && remark.pos == world.sites[site].pos;
  };
  return world.sites[site].kind == SiteKind::gap && std::ranges::any_of(world.remarks, stands_there);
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
  std::vector<StmtId> gaps;
  for (const StmtId id : world.code.stmts.ids()) {
    const Stmt& stmt = world.code[id];
    if (stmt.op == Do::site && is_untranslated(world, SiteId{stmt.subject})) gaps.push_back(id);
  }
  const auto is_walkable = [](const Place& place) {
    return place.kind == PlaceKind::room || place.kind == PlaceKind::map;
  };
  if (gaps.empty() || std::ranges::any_of(world.places, is_walkable)) return std::nullopt;

  World ended = world;
  Builder code(ended.code);
  const PlaceId id{ended.places.size()};
  const ExprId target = code.constant(id);
  const Place& start = world.places[world.start];
  ended.places.add({.kind = PlaceKind::ending,
                    .arrival = code.assign(ended.player.place, target),
                    .visited = start.visited,
                    .site = start.site});
  ended.variables[ended.player.place].high = number(id);
  for (const StmtId gap : gaps) {
    const Stmt& site = world.code[gap];
    ended.code.stmts[site.body] = {.op = Do::jump, .subject = site.subject, .a = target};
  }
  return ended;
}

}  // namespace faden::check
