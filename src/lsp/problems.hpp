#pragma once

#include <set>

#include "check/report.hpp"
#include "lsp/story.hpp"

// What an editor underlines.
namespace faden::lsp {

struct Problem {
  Span span;
  check::Severity severity = check::Severity::error;
  std::string code;  // a finding's kind
  std::string message;
  auto operator<=>(const Problem&) const = default;
};
using Problems = std::set<Problem>;

Problems problems_of(const Story& story);
Problems problems_of(const Story& story, const check::Report& report);

}  // namespace faden::lsp
