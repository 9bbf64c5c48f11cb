#pragma once

#include "check/ratchet/guided/dead_ends.hpp"

namespace faden::check::ratchet {

// Finds wins, claim witnesses and dead ends by play, and rules out what the relaxation does not reach. Each
// step adds to the evidence.
class GuidedSearch {
 public:
  GuidedSearch(const World& world, const Question& question, const Budget& budget);

  // The way to the goal. The later steps need it.
  void find_way();
  // For the `possible` claims.
  void find_examples();
  // Tries to reach every site and item that the relaxation allows.
  void survey();
  // Broken claims and dead ends.
  void find_faults();
  void pursue(std::span<const Lead> leads);

  Evidence& evidence();
  const Starts& starts() const { return starts_; }
  const Relaxation& relaxation() const { return relaxation_; }

 private:
  Hunt hunt();
  void begin_phase(double share);
  Path path_of(Sought sought) const;
  std::optional<Path> find(Goal& goal, std::size_t most_attempts);
  void find_witnesses(bool of_possible);
  void rule_out();
  void note_reached(const Path& path);

  const World& world_;
  Question question_;
  Budget budget_;
  Evidence evidence_;
  Moves moves_;
  Starts starts_;
  Budget phase_;  // the share that is being spent
  Relaxation relaxation_;
  Seeker seeker_;
  Rover rover_;
  Goal good_;
  std::optional<Path> way_;
  bool is_settled_ = false;  // the last `find` proved that there is no way
};

// All steps that the question asks for, but the survey.
Evidence search_guided(const World& world, const Question& question, const Budget& budget);

}  // namespace faden::check::ratchet
