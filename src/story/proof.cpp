#include "check/check.hpp"
#include "story/access.hpp"
#include "story/timed_limits.hpp"

namespace faden::story {
namespace {

Severity installed_form(check::Severity severity) {
  if (severity == check::Severity::note) return Severity::note;
  return severity == check::Severity::error ? Severity::error : Severity::warning;
}

Finding installed_form(const check::Finding& finding) {
  return {.kind = std::string(name_of(finding.kind)),
          .severity = installed_form(severity_of(finding.kind)),
          .file = finding.file,
          .line = finding.line,
          .name = finding.name,
          .message = finding.cause.empty() ? finding.message : finding.message + "; " + finding.cause,
          .moves = finding.moves};
}

}  // namespace

Report check(const Story& story, const CheckOptions& options) {
  check::Limits limits = timed_limits(options.seconds);
  limits.bytes = options.bytes;
  check::Report found = check::check_story(*Access::world_of(story), limits);
  Report report{.proved = found.complete && !has_errors_or_warnings(found),
                .complete = found.complete,
                .winnable = found.winnable,
                .dead_ends = found.dead_ends,
                .walkthrough = std::move(found.walkthrough),
                .shortest = found.shortest};
  for (const check::Finding& finding : found.findings) report.findings.push_back(installed_form(finding));
  return report;
}

}  // namespace faden::story
