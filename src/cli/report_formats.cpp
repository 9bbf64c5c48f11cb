#include "cli/report_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace faden::cli {
namespace {

using check::Finding;
using check::FindingKind;
using check::Report;

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::size_t count_of(const Report& report, FindingKind kind) {
  return std::ranges::count(report.findings, kind, &Finding::kind);
}

std::string moves_as_text(const std::vector<std::string>& moves) {
  constexpr int width = 100;
  std::string text;
  int column = 0;
  for (const std::string& move : moves) {
    const bool wraps = column > 0 && column + text_width(move) > width;
    if (column > 0) text += wraps ? " ·\n" : " · ";
    if (column == 0 || wraps) text += "  ";
    column = (wraps ? 0 : column) + text_width(move) + 3;
    text += move;
  }
  return text.empty() ? text : text + "\n";
}

std::string finding_as_text(const Finding& finding) {
  std::string kind(name_of(finding.kind));
  std::ranges::replace(kind, '_', ' ');
  std::string text = fmt::format("{}:{}: {}: {}\n", finding.file, finding.line, kind, finding.message);
  if (!finding.cause.empty()) text += fmt::format("  {}\n", finding.cause);
  return text + moves_as_text(finding.moves);
}

std::string win_as_text(const Report& report) {
  if (!report.has_win) return "it has no winning ending";
  if (!report.winnable) return "undecided whether it can be won";
  if (!*report.winnable) return "it cannot be won";
  const auto moves = std::ranges::count_if(*report.walkthrough,
                                           [](const std::string& line) { return !line.starts_with('@'); });
  return fmt::format("it can be won in {}{}", counted(moves, "move"), report.shortest ? "" : " or fewer");
}

std::string verdict_as_text(const Report& report) {
  std::vector<std::string> parts{win_as_text(report)};
  if (!report.dead_ends)
    parts.emplace_back("undecided whether a player can get stuck");
  else if (*report.dead_ends)
    parts.push_back(fmt::format("it has {}{}", report.complete ? "" : "at least ",
                                counted(count_of(report, FindingKind::dead_end), "dead end")));
  else if (report.winnable != false)
    parts.emplace_back("no player can get stuck");
  const bool is_proved = report.complete && !check::has_errors_or_warnings(report);
  const std::string dice = report.roll ? fmt::format(" with every die at {}", *report.roll) : "";
  return fmt::format("{}{}{}{}", is_proved ? "proved" : "", is_proved ? dice + ": " : "",
                     join(parts, ", and "), is_proved ? "" : dice);
}

template <class T>
nlohmann::ordered_json or_null(const std::optional<T>& value) {
  return value ? nlohmann::ordered_json(*value) : nullptr;
}

std::string notes_as_text(const Report& report) {
  std::string text;
  for (const check::Note& note : report.notes)
    text += fmt::format("{}:{}: note: {}\n", note.file, note.line, note.message);
  return text;
}

std::string undecided_as_text(const Report& report, const std::string& story) {
  if (report.complete) return "";
  std::string text = story + ": not complete:";
  for (const std::string_view line : split(report.undecided, '\n'))
    text += fmt::format("{}{}\n", text.ends_with('\n') ? "  " : " ", line);
  return text;
}

}  // namespace

std::string report_as_text(const Report& report, const std::string& story) {
  std::string text;
  for (const Finding& finding : report.findings) {
    if (finding.kind != FindingKind::doomed) text += finding_as_text(finding);
  }
  text += notes_as_text(report);
  if (const std::size_t doomed = count_of(report, FindingKind::doomed); doomed > 0) {
    text += fmt::format("{}: note: {} can leave only losing endings; --json lists them\n", story,
                        counted(doomed, "choice"));
  }
  return printable(
      fmt::format("{}{}: {}\n{}", text, story, verdict_as_text(report), undecided_as_text(report, story)));
}

std::string remarks_as_text(const Report& report, const std::string& story) {
  return printable(notes_as_text(report) + undecided_as_text(report, story));
}

std::string report_as_json(const Report& report) {
  auto findings = nlohmann::ordered_json::array();
  for (const Finding& finding : report.findings) {
    findings.push_back(
        {{"kind", name_of(finding.kind)},
         {"severity", name_of(severity_of(finding.kind))},
         {"file", finding.file},
         {"line", finding.line},
         {"name", or_null(finding.name)},
         {"message", finding.cause.empty() ? finding.message : finding.message + "; " + finding.cause},
         {"moves", finding.moves}});
  }
  const nlohmann::ordered_json json{{"complete", report.complete},
                                    {"winnable", or_null(report.winnable)},
                                    {"dead_ends", or_null(report.dead_ends)},
                                    {"walkthrough", or_null(report.walkthrough)},
                                    {"shortest", report.shortest},
                                    {"roll", or_null(report.roll)},
                                    {"findings", findings}};
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace faden::cli
