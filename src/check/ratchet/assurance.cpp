#include "check/ratchet/assurance.hpp"

namespace faden::check::ratchet {

void add_assurance(const World& world, const Assurance& assurance, Evidence& evidence) {
  evidence.knows_all_loops = evidence.knows_all_loops || assurance.has_no_loops;
  for (std::size_t claim = 0; claim < assurance.has_no_witness.size(); ++claim) {
    if (assurance.has_no_witness[claim]) evidence.has_no_witness[claim] = true;
  }
  if (!assurance.can_always_win) return;
  evidence.knows_all_dead_ends = true;
  for (const ChoiceId choice : assurance.losing_choices.value_or(std::set<ChoiceId>{})) {
    if (evidence.reached_sites[world.choices[choice].site]) evidence.doomed.insert(choice);
  }
}

}  // namespace faden::check::ratchet
