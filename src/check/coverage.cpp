#include "check/coverage.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// Calls `visit(is_open, is_reached, rule_out, triggers)` for each site, item and claim.
void for_each_question(const Model& model, Evidence& evidence, auto visit) {
  const World& world = *model.world;
  Evidence* const known = &evidence;
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim) {
    visit([=] { return is_claim_open(*known, claim); },
          [=, &world](const State& state) {
            return known->claim_witnesses[claim] || is_witness(world, state, world.claims[claim]);
          },
          [=] { known->has_no_witness[claim] = true; },
          std::vector<Trigger>{{{model.at_prompt, model.claim_witnesses[claim]}, {}}});
  }
  for (const SiteId site : world.sites.ids()) {
    visit([=, &world] { return is_open(world, *known, site); },
          [=](const State&) -> bool { return known->reached_sites[site]; },
          [=] { known->unreachable_sites[site] = true; }, model.triggers[site]);
  }
  for (const ItemId item : world.items.ids()) {
    visit([=] { return is_open(*known, item); },
          [=](const State&) -> bool { return known->reached_items[item]; },
          [=] { known->unreachable_items[item] = true; },
          std::vector<Trigger>{{{model.at_prompt, model.may_be_seen[item]}, {}}});
  }
}

}  // namespace

Coverage::Coverage(Inquiry& inquiry) : inquiry_(inquiry) {
  for_each_question(inquiry.model, inquiry.evidence,
                    [&](auto is_open, auto is_reached, auto rule_out, const auto& triggers) {
                      if (is_open()) entries_.push_back({is_open, is_reached, rule_out, triggers});
                    });
  if (inquiry.begins_at_the_end) std::ranges::reverse(entries_);
}

const Target& Coverage::target_of(Entry& entry) {
  if (entry.target) return *entry.target;
  entry.target.emplace();
  for (const Trigger& trigger : entry.triggers)
    entry.target->push_back({inquiry_.relaxation.predicates(trigger.guard), trigger.action});
  return *entry.target;
}

bool Coverage::attempt_all(Budget& budget) {
  inquiry_.slicer.on_fixed_point = [&](const std::function<bool(const Target&)>& reaches) {
    for (Entry& entry : entries_) {
      if (entry.attempts.round > 0 && entry.is_open() && !reaches(target_of(entry))) entry.rule_out();
    }
  };
  // The last call may have run out of time.
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.attempts.round; });
  for (Entry& entry : entries_) {
    if (entry.is_open()) inquiry_.exchange();
    if (!entry.is_open() || !budget.has_time()) continue;
    const auto is_met = [&](const State&, const Move*, const State& after) {
      return entry.is_reached(after);
    };
    const std::optional<Path> path = inquiry_.attempt({target_of(entry), is_met}, entry.attempts, budget);
    if (path) inquiry_.planner.learn(*path);
    if (inquiry_.question.aim == Aim::win && inquiry_.evidence.win) break;
    if (entry.attempts.is_unreachable) entry.rule_out();
  }
  inquiry_.slicer.on_fixed_point = nullptr;
  std::erase_if(entries_, [](const Entry& entry) { return !entry.is_open(); });
  return !entries_.empty();
}

void rule_out(const Model& model, Evidence& evidence,
              const std::function<bool(const Conjunction&)>& may_hold) {
  for_each_question(model, evidence,
                    [&](auto is_open, auto, auto rule_it_out, const std::vector<Trigger>& triggers) {
                      if (is_open() && std::ranges::none_of(triggers, may_hold, &Trigger::guard))
                        rule_it_out();
                    });
}

}  // namespace faden::check
