#include "check/report.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace faden::check {

std::string_view name_of(FindingKind kind) {
  constexpr std::array<std::string_view, 8> names{"unwinnable",  "dead_end",      "claim",       "loop",
                                                  "broken_link", "runtime_error", "unreachable", "doomed"};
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

std::string_view name_of(OpenQuestion::What what) {
  constexpr std::array<std::string_view, 7> names{"timing",      "winnable", "dead_ends",   "claim",
                                                  "unreachable", "loop",     "untranslated"};
  return names[number(what)];
}

bool is_open_only_in_timing(const Report& report) {
  return !report.complete && std::ranges::count(report.undecided, OpenQuestion::What::timing,
                                                &OpenQuestion::what) == std::ssize(report.undecided);
}

std::string advice_on(Stop stop) {
  switch (stop) {
    case Stop::time: return "the time ran out; --time gives more";
    case Stop::memory: return "the memory ran out; --memory gives more";
    case Stop::interrupted: return "the search was interrupted";
    case Stop::none: break;
  }
  return "the searches could not settle it";
}

std::string why_undecided(const Report& report) {
  if (report.undecided.empty()) return report.advice;
  if (report.undecided.front().what == OpenQuestion::What::untranslated)
    return "play can run into what was not translated; rewrite those parts after 'faden import'";
  if (!is_open_only_in_timing(report)) return report.advice;
  std::vector<std::string> names;
  names.reserve(report.undecided.size());
  for (const OpenQuestion& open : report.undecided) names.push_back(open.message);
  return "only timing is open: " + join(names, ", ");
}

}  // namespace faden::check
