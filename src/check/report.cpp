#include "check/report.hpp"

#include <algorithm>
#include <array>

#include "base/ids.hpp"

namespace faden::check {

std::string_view name_of(FindingKind kind) {
  constexpr std::array<std::string_view, 7> names{"unwinnable",  "dead_end",    "claim", "loop",
                                                  "broken_link", "unreachable", "doomed"};
  return names[number(kind)];
}

std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"error", "warning", "note"};
  return names[number(severity)];
}

Severity severity_of(FindingKind kind) {
  if (kind == FindingKind::doomed) return Severity::note;
  return kind == FindingKind::unreachable ? Severity::warning : Severity::error;
}

bool has_errors_or_warnings(const Report& report) {
  return std::ranges::any_of(
      report.findings, [](const Finding& finding) { return severity_of(finding.kind) != Severity::note; });
}

}  // namespace faden::check
