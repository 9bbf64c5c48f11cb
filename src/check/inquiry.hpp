#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "check/planner/planner.hpp"
#include "check/symbolic/slicer.hpp"

namespace faden::check {

// What the inquiries of two threads have told each other.
struct SharedEvidence {
  std::mutex mutex;
  Evidence evidence;
  std::vector<Path> plays;
};

// What the searches of one thread share while they answer a question about a model.
struct Inquiry {
  Inquiry(const Model& story, Relaxation relaxed, Question asked, Evidence known);

  const Model& model;
  const World& world;
  Question question;
  Evidence evidence;
  Relaxation relaxation;
  Values start;
  CausalGraph causes;
  Planner planner;
  Slicer slicer;
  std::function<void(const Evidence&)> on_fault;  // called when there is news of one
  SharedEvidence* shared = nullptr;
  bool has_tried_deviations = false;
  bool begins_at_the_end = false;  // of the open questions, so that two threads take different ones

  // Tells the other thread what this one knows, and learns what that has told. Fatal moves stay with their
  // finder, which may take them back.
  void exchange();

  // Shortens the path as far as the goal allows.
  Path shortened(Path path, const Goal& goal, const Budget& budget) const;
  void add_fatal_move(const FatalMove& move, Path path);

  // Looks for a play by planning and for a proof that there is none by slicing, each for twice as long at
  // each call. `slice` keeps the slicer's progress.
  struct Attempts {
    int round = 0;
    int least_effort = 60;
    std::set<VarId> slice{};
    std::optional<Target> guide{};
    std::set<VarId> guide_slice{};
    bool is_unreachable = false;
  };
  Attempts attempts_to_win{.least_effort = 500};
  std::optional<Path> attempt(const Goal& wanted, Attempts& attempts, Budget& budget,
                              bool from_start = false);
  std::optional<Path> finished(Path way, const Goal& goal, int effort, Budget& budget);

 private:
  void improve_guide(const Target& target, const std::set<VarId>& numbers, Attempts& attempts,
                     const Budget& budget) const;
  Target with_numbers(const Target& target);
  std::optional<Path> climb(Goal goal, Attempts& attempts, Budget& budget);

  std::size_t plays_told_ = 0;
  std::size_t plays_heard_ = 0;
};

}  // namespace faden::check
