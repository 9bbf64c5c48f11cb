#pragma once

#include <set>
#include <vector>

#include "world/world.hpp"

namespace faden::publish {

// The places that a jump's target can stand for.
class Targets {
 public:
  explicit Targets(const World& world);

  std::set<PlaceId> of(StmtId jump) const;

 private:
  void collect(StmtId in, ExprId id, std::set<PlaceId>& places, std::set<VarId>& seen) const;

  const World& world_;
  Table<VarId, std::vector<StmtId>> assignments_;
};

}  // namespace faden::publish
