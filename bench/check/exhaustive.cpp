// check_bench STORY STATES runs the exhaustive search alone, up to so many states, and prints how many it
// stored.
#include <fmt/core.h>

#include "base/text.hpp"
#include "check/exhaustive/state_graph.hpp"
#include "compile/compile.hpp"
#include "host/disk.hpp"

int main(int count, char** words) {
  using namespace faden;
  if (count != 3) return 2;
  const auto source = read_file(words[1], std::size_t{1} << 24U);
  if (!source) return 2;
  const auto world = compile(words[1], *source);
  if (!world) return 2;
  // As `check` runs it: with the edges kept, and with coverage and claims.
  const check::Limits limits{.bytes = SIZE_MAX};
  check::Budget budget(limits);
  const check::Question question;
  check::Evidence evidence(*world);
  check::StateGraph graph(*world, question, budget, evidence);
  graph.expand(static_cast<std::size_t>(parse_integer(words[2]).value_or(0)));
  fmt::print("{}\n", graph.size());
}
