#include "check/evidence.hpp"

#include <algorithm>

#include "check/usage.hpp"
#include "engine/machine.hpp"

namespace faden::check {

bool is_witness(const World& world, const State& state, const Claim& claim) {
  return holds(world, state, claim.condition) != (claim.kind == ClaimKind::always);
}

void rule_out_the_rest(Evidence& evidence) {
  for (const SiteId site : evidence.reached_sites.ids())
    evidence.unreachable_sites[site] = !evidence.reached_sites[site];
  for (const ItemId item : evidence.reached_items.ids())
    evidence.unreachable_items[item] = !evidence.reached_items[item];
  for (std::size_t claim = 0; claim < evidence.claim_witnesses.size(); ++claim)
    evidence.has_no_witness[claim] = !evidence.claim_witnesses[claim];
  evidence.has_no_win = !evidence.win;
  evidence.knows_all_loops = true;
}

bool is_open(const World& world, const Evidence& evidence, SiteId site) {
  const Site& asked = world.sites[site];
  const bool is_never_named = asked.kind == SiteKind::exit || asked.kind == SiteKind::tile ||
                              asked.kind == SiteKind::jump || asked.kind == SiteKind::turn;
  if (is_never_named || evidence.reached_sites[site] || evidence.unreachable_sites[site]) return false;
  // Several sites may stand for one line, as when items share a rule. Whether a gap is met is asked of each.
  for (const SiteId other : world.sites.ids()) {
    if (evidence.reached_sites[other] && world.sites[other].pos == asked.pos)
      return asked.kind == SiteKind::gap;
  }
  return true;
}

bool is_open(const Evidence& evidence, ItemId item) {
  return !evidence.reached_items[item] && !evidence.unreachable_items[item];
}

bool is_claim_open(const Evidence& evidence, std::size_t claim) {
  return !evidence.claim_witnesses[claim] && !evidence.has_no_witness[claim];
}

bool is_answered(const World& world, const Question& question, const Evidence& evidence) {
  const bool knows_win = evidence.win || evidence.has_no_win;
  if (question.aim == Aim::win) return knows_win;
  bool is_whole =
      (knows_win || !has_winning_ending(world)) && evidence.knows_all_dead_ends && evidence.knows_all_loops;
  for (const SiteId site : world.sites.ids()) is_whole = is_whole && !is_open(world, evidence, site);
  for (const ItemId item : world.items.ids()) is_whole = is_whole && !is_open(evidence, item);
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim)
    is_whole = is_whole && !is_claim_open(evidence, claim);
  return is_whole;
}

void add_to(Evidence& known, const Evidence& more) {
  const auto unite = [](auto& flags, const auto& others) {
    std::transform(flags.begin(), flags.end(), others.begin(), flags.begin(), std::logical_or());
  };
  unite(known.reached_sites, more.reached_sites);
  unite(known.reached_items, more.reached_items);
  unite(known.unreachable_sites, more.unreachable_sites);
  unite(known.unreachable_items, more.unreachable_items);
  unite(known.has_no_witness, more.has_no_witness);
  if (more.win && (!known.win || more.win_is_shortest || more.win->moves.size() < known.win->moves.size())) {
    known.win = more.win;
    known.win_is_shortest = more.win_is_shortest;
  }
  for (std::size_t claim = 0; claim < known.claim_witnesses.size(); ++claim) {
    if (!known.claim_witnesses[claim]) known.claim_witnesses[claim] = more.claim_witnesses[claim];
  }
  known.fatal_moves.insert(more.fatal_moves.begin(), more.fatal_moves.end());
  known.doomed.insert(more.doomed.begin(), more.doomed.end());
  known.loops.insert(more.loops.begin(), more.loops.end());
  known.has_no_win = known.has_no_win || more.has_no_win;
  known.knows_all_loops = known.knows_all_loops || more.knows_all_loops;
  if (more.knows_all_dead_ends) known.relaxed_blocks = more.relaxed_blocks;
  known.knows_all_dead_ends = known.knows_all_dead_ends || more.knows_all_dead_ends;
  known.stop = std::max(known.stop, more.stop);
}

}  // namespace faden::check
