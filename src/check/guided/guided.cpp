#include "check/guided/guided.hpp"

#include "check/guided/guided_search.hpp"

namespace faden::check {

Evidence search_guided(const World& world, const Question& question, Budget budget) {
  GuidedSearch search(world, question, budget);
  search.find_way();
  if (question.aim == Aim::everything) {
    search.find_examples();
    search.find_faults();
  }
  return search.evidence();
}

Evidence relaxed_coverage(const World& world, const Question& question, Budget budget) {
  Evidence evidence(world);
  evidence.search = "relaxed";
  Sieve sieve(world);
  const Relaxation relaxation(world, question, starts_of(world, question, &evidence.reached_sites), sieve,
                              budget);
  for (const SiteId site : world.sites.ids()) {
    if (relaxation.may_reach(site)) evidence.reached_sites[site] = true;
  }
  for (const ItemId item : world.items.ids()) evidence.reached_items[item] = relaxation.may_reach(item);
  evidence.saw_all_states = relaxation.is_whole();
  evidence.stop = budget.stop();
  return evidence;
}

}  // namespace faden::check
