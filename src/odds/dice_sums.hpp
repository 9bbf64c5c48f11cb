#pragma once

#include <vector>

#include "check/model/telling_sums.hpp"

namespace faden::odds {

struct Sum {
  int value;
  double probability;
};

// What each roll of a story can give. Sums that the story cannot tell apart are one.
class DiceSums {
 public:
  explicit DiceSums(const Code& code) : code_(code), telling_sums_(code), sums_(code.exprs.size()) {}

  const std::vector<Sum>& of(ExprId dice);

 private:
  const Code& code_;
  check::TellingSums telling_sums_;
  Table<ExprId, std::vector<Sum>> sums_;
};

bool has_dice(const Code& code);

}  // namespace faden::odds
