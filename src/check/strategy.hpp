#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "check/inquiry.hpp"
#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// The states of a recorded game, from the one after the opening.
using Recording = std::vector<Table<VarId, Value>>;

// Leaving some out makes a small story go the way of a large one.
struct Methods {
  bool exhausts = true;
  bool makes_timing_exact = true;
  bool tells_all_states_of_a_book = true;
};

// Runs the searches on one story, each question by the cheapest that settles it. The model is made when one
// first needs it.
class Strategy {
 public:
  Strategy(const World& world, Question question, const Budget& budget, Methods methods = {});

  Evidence answer(std::span<const Recording> recordings = {},
                  const std::function<void(const Evidence&)>& on_fault = {});

  // Null if the story is too large for a model, or the budget ran out.
  const Model* model();
  // From any state, such as one that has been mended by hand. `effort` is the planner's.
  std::optional<std::vector<Move>> find_win(const State& state, int effort, Budget& budget);

 private:
  Inquiry* inquiry();
  bool is_small() const;
  Evidence search_side_by_side(const Evidence& known, std::span<const Recording> recordings,
                               const std::function<void(const Evidence&)>& on_fault);
  void find_way(Inquiry& inquiry, Budget budget);
  void play(Inquiry& inquiry, std::span<const Recording> recordings, Budget budget);
  void prove(Inquiry& inquiry, Budget budget);
  void prove_rooms(Inquiry& inquiry, Budget& budget);
  void make_timing_exact(Inquiry& inquiry, Precision precision, Budget budget);

  const World& world_;
  Question question_;
  Budget budget_;
  Methods methods_;
  bool has_grounded_ = false;
  std::optional<Model> model_;
  std::optional<Relaxation> relaxation_;
  std::optional<Inquiry> inquiry_;
  std::atomic<bool> has_tried_deviations_ = false;
  std::optional<double> states_;  // a rough count
};

bool is_answered(const World& world, const Question& question, const Evidence& evidence);

}  // namespace faden::check
