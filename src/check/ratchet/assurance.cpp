#include "check/ratchet/assurance.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/coverage.hpp"
#include "check/obstacle.hpp"

namespace faden::check {
namespace {

// Of the sites, items and claims that play was neither seen to reach nor proved to miss.
std::set<SourcePos> open_positions(const World& world, const Assurance& assurance,
                                   const Relaxation& relaxation, const Evidence& evidence) {
  std::set<SourcePos> positions;
  for (const SiteId site : open_sites(world, evidence)) {
    if (relaxation.may_reach(site)) positions.insert(world.sites[site].pos);
  }
  for (const ItemId item : world.items.ids()) {
    if (!evidence.reached_items[item] && relaxation.may_reach(item)) positions.insert(world.items[item].pos);
  }
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim) {
    const bool is_known = evidence.claim_witnesses[claim] || assurance.has_no_witness[claim] ||
                          !relaxation.may_reach(relaxation.witness(claim));
    if (!is_known) positions.insert(world.claims[claim].pos);
  }
  return positions;
}

std::string listed(const World& world, const std::set<SourcePos>& positions) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> names;
  for (auto pos = positions.begin(); pos != positions.end() && names.size() < most_listed; ++pos)
    names.push_back(fmt::format("{}:{}", world.files[pos->file].name, pos->line));
  if (positions.size() > most_listed)
    names.push_back(fmt::format("and {} more", positions.size() - most_listed));
  return join(names, ", ");
}

std::string obstacle_in(const World& world, const std::vector<Lead>& leads, const Evidence& evidence) {
  if (!evidence.fatal_moves.empty())
    return "there may be more dead ends; in a story of this size the proof goes through only once all are "
           "mended";
  std::set<std::string> labels;
  for (const Lead& lead : leads) labels.insert(label_of(world.variables[lead.facts.front().variable]));
  return "no way on was found for some states, which play may or may not reach; they depend on: " +
         join(std::vector(labels.begin(), labels.end()), ", ");
}

}  // namespace

void add_assurance(const World& world, const Assurance& assurance, const Relaxation& relaxation,
                   Evidence& evidence) {
  if (!assurance.can_always_win) {
    if (!assurance.leads.empty()) evidence.obstacle = obstacle_in(world, assurance.leads, evidence);
    return;
  }
  evidence.search = "ratchet";
  evidence.has_no_dead_ends = true;
  if (const auto open = open_positions(world, assurance, relaxation, evidence); !open.empty()) {
    evidence.obstacle =
        "no play was found that gets to these lines, nor a proof that none does: " + listed(world, open);
  } else if (!assurance.has_no_loops) {
    evidence.obstacle = "it is not known whether jumps can go round for ever";
  } else if (!assurance.losing_choices) {
    evidence.obstacle = "it is not known which choices are doomed";
  } else {
    std::ranges::copy_if(*assurance.losing_choices, std::inserter(evidence.doomed, evidence.doomed.end()),
                         [&](ChoiceId choice) { return evidence.reached_sites[world.choices[choice].site]; });
    evidence.saw_all_states = evidence.judged_all_states = true;
  }
}

}  // namespace faden::check
