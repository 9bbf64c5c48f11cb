#include "check/symbolic/unreachable.hpp"

#include "check/coverage.hpp"
#include "check/symbolic/cone.hpp"

namespace faden::check {
namespace {

std::vector<TermId> open_conditions(const Inquiry& inquiry, Questions questions) {
  std::vector<TermId> conditions;
  for (std::size_t claim = 0; claim < inquiry.world.claims.size(); ++claim) {
    if (inquiry.world.claims[claim].kind != ClaimKind::possible && is_claim_open(inquiry.evidence, claim))
      conditions.push_back(inquiry.model.claim_witnesses[claim]);
  }
  Evidence scratch = inquiry.evidence;
  const auto note = [&](const Conjunction& guard) {
    conditions.insert(conditions.end(), guard.begin(), guard.end());
    return false;
  };
  if (questions == Questions::all) rule_out(inquiry.model, scratch, note);
  return conditions;
}

// Keeps the wanderers, the lids that the watched conditions read, and whether their items are in hand.
void refine_for_watched(const Model& model, Precision& precision) {
  precision.hides_wanderers = false;
  for (const VarId variable : model.terms.reads(precision.watched)) {
    precision.timed.erase(variable);
    const ItemId item = model.item_of(variable);
    if (item == Noun::none) continue;
    if (variable == model.world->items[item].field(Field::open)) precision.exact_lids.insert(variable);
    if (model.item_located_by(variable) == item) precision.splits[item].insert({Location::carried});
  }
}

}  // namespace

void rule_out_unreachable(Inquiry& inquiry, Abstraction& abstraction) {
  inquiry.exchange();
  Evidence found = inquiry.evidence;
  rule_out(inquiry.model, found, [&](const Conjunction& guard) {
    return abstraction.forest.overlap(abstraction.reachable(),
                                      abstraction.with_some(abstraction.encoder.may_hold(guard)));
  });
  if (!abstraction.forest.is_spent()) add_to(inquiry.evidence, found);
  inquiry.exchange();
}

void rule_out_by_watching(Inquiry& inquiry, Questions questions, Precision precision, const Budget& budget) {
  inquiry.exchange();
  for (const bool refines : {false, true}) {
    precision.watched = open_conditions(inquiry, questions);
    if (precision.watched.empty() || (refines && questions == Questions::all)) return;
    if (refines) refine_for_watched(inquiry.model, precision);
    const Model model = cone_of_influence(inquiry.model, precision, budget);
    Abstraction abstraction(model, inquiry.causes, precision, inquiry.start, budget);
    rule_out_unreachable(inquiry, abstraction);
  }
}

}  // namespace faden::check
