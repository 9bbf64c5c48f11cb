#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "check/playing.hpp"
#include "check/proving.hpp"

namespace faden::check {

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

  const World& world_;
  Question question_;
  Budget budget_;
  Methods methods_;
  bool has_grounded_ = false;
  std::optional<Model> model_;
  std::optional<Relaxation> relaxation_;
  std::optional<Inquiry> inquiry_;
};

}  // namespace faden::check
