#include "world/program.hpp"

#include <algorithm>

namespace faden {

StmtId selected(const Stmt& select, Number key) {
  const auto found = std::ranges::lower_bound(select.cases, key, {}, &Case::key);
  return found != select.cases.end() && found->key == key ? found->body : select.otherwise;
}

}  // namespace faden
