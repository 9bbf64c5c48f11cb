#include "check/coverage.hpp"

#include <algorithm>

namespace faden::check {

bool is_open(const World& world, const Evidence& evidence, SiteId site) {
  const Site& asked = world.sites[site];
  const bool is_never_named = asked.kind == SiteKind::exit || asked.kind == SiteKind::tile ||
                              asked.kind == SiteKind::jump || asked.kind == SiteKind::turn;
  if (is_never_named || evidence.reached_sites[site]) return false;
  // Whether a choice is doomed, or a gap is met, is asked of each copy.
  if (asked.kind == SiteKind::choice || asked.kind == SiteKind::gap) return true;
  for (const SiteId other : world.sites.ids()) {
    if (evidence.reached_sites[other] && world.sites[other].pos == asked.pos) return false;
  }
  return true;
}

std::vector<SiteId> open_sites(const World& world, const Evidence& evidence) {
  std::vector<SiteId> sites;
  for (const SiteId site : world.sites.ids()) {
    if (is_open(world, evidence, site)) sites.push_back(site);
  }
  return sites;
}

}  // namespace faden::check
