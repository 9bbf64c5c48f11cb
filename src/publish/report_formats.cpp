#include "publish/report_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace faden::publish {
namespace {

using check::Finding;
using check::FindingKind;
using check::Report;

std::string counted_noun(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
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

std::string win_as_text(const Report& report) {
  if (!report.has_win) return "it has no winning ending";
  if (!report.winnable) return "undecided whether it can be won";
  if (!*report.winnable) return "it cannot be won";
  const auto moves = std::ranges::count_if(*report.walkthrough,
                                           [](const std::string& line) { return !line.starts_with('@'); });
  return fmt::format("it can be won in {}{}", counted_noun(moves, "move"),
                     report.shortest ? "" : " or fewer");
}

std::string proof_as_text(const Report& report) {
  std::vector<std::string> allowed;
  for (const check::Spare& clock : report.clocks) {
    if (clock.is_allowed) allowed.push_back(clock.name);
  }
  const std::string given = allowed.empty() ? "" : ", given enough " + join(allowed, " and ");
  return "proved" + given + (report.complete ? "" : ", apart from timing");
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

nlohmann::ordered_json undecided_as_json(const Report& report) {
  auto list = nlohmann::ordered_json::array();
  for (const check::OpenQuestion& open : report.undecided) {
    nlohmann::ordered_json entry{{"what", name_of(open.what)}};
    if (open.name) entry["name"] = *open.name;
    if (!open.file.empty()) entry.update({{"file", open.file}, {"line", open.line}});
    entry["message"] =
        open.what == check::OpenQuestion::What::timing ? "the timing of " + open.message : open.message;
    list.push_back(std::move(entry));
  }
  return list;
}

}  // namespace

std::vector<std::pair<const Finding*, std::size_t>> entries_of(const Report& report, FindingKind kind) {
  std::vector<std::pair<const Finding*, std::size_t>> entries;
  for (const Finding& finding : report.findings) {
    if (finding.kind != kind) continue;
    const auto entry =
        std::ranges::find(entries, finding.group, [](const auto& known) { return known.first->group; });
    if (entry == entries.end()) {
      entries.emplace_back(&finding, 1);
      continue;
    }
    ++entry->second;
    const auto rank = [](const Finding& one) { return std::pair(one.cause.empty(), one.moves.size()); };
    if (rank(finding) < rank(*entry->first)) entry->first = &finding;
  }
  // A player meets the nearest first.
  if (kind == FindingKind::dead_end)
    std::ranges::stable_sort(entries, {}, [](const auto& entry) { return entry.first->group; });
  return entries;
}

std::string verdict_as_text(const Report& report) {
  const bool is_decided = report.complete || check::is_open_only_in_timing(report);
  std::vector<std::string> parts{win_as_text(report)};
  for (const check::Spare& clock : report.clocks) {
    if (clock.left)
      parts.front() += fmt::format(", with {} of {} {} to spare", *clock.left, clock.whole, clock.name);
  }
  if (report.dead_ends == true)
    parts.push_back(fmt::format("it has {}{}", is_decided ? "" : "at least ",
                                counted_noun(entries_of(report, FindingKind::dead_end).size(), "dead end")));
  else if (!report.dead_ends && !is_decided)
    parts.emplace_back("undecided whether a player can get stuck");
  else if (report.winnable != false)
    parts.emplace_back(report.complete || report.dead_ends ? "no player can get stuck"
                                                           : "no player can get stuck but by timing");
  const bool is_proved = is_decided && !check::has_errors_or_warnings(report);
  const std::string dice = report.roll ? fmt::format(" with every die at {}", *report.roll) : "";
  if (is_proved) return fmt::format("{}{}: {}", proof_as_text(report), dice, join(parts, ", and "));
  return join(parts, ", and ") + dice;
}

std::string undecided_as_text(const Report& report, const std::string& story) {
  using What = check::OpenQuestion::What;
  if (report.complete) return "";
  std::string text = fmt::format("{}: not complete: {}\n", story, check::why_undecided(report));
  if (check::is_open_only_in_timing(report)) {
    const auto is_open = [](const check::Spare& clock) { return !clock.is_allowed && clock.left; };
    const auto clock = std::ranges::find_if(report.clocks, is_open);
    return clock == report.clocks.end()
               ? text
               : fmt::format("{}  'allow timing {}' accepts running out of it\n", text, clock->name);
  }
  constexpr int most_shown = 10;
  int count = 0;
  for (const check::OpenQuestion& open : report.undecided) {
    if (open.what == What::untranslated || ++count > most_shown) continue;
    const std::string where = open.file.empty() ? "" : fmt::format("{}:{}: ", open.file, open.line);
    text += fmt::format("  {}{}{}\n", where, open.what == What::timing ? "the timing of " : "", open.message);
  }
  if (count > most_shown) text += fmt::format("  and {} more; --json lists them\n", count - most_shown);
  return report.settled.empty() ? text : fmt::format("{}  settled: {}\n", text, report.settled);
}

std::string message_of(const Finding& finding, std::size_t places) {
  return places > 1 ? fmt::format("{} (in {} places)", finding.summary, places) : finding.message;
}

std::string finding_as_text(const Finding& finding, std::size_t places) {
  std::string kind(name_of(finding.kind));
  std::ranges::replace(kind, '_', ' ');
  std::string text =
      fmt::format("{}:{}: {}: {}\n", finding.file, finding.line, kind, message_of(finding, places));
  if (!finding.cause.empty()) text += fmt::format("  {}\n", finding.cause);
  return printable(text + moves_as_text(finding.moves));
}

std::string report_as_text(const Report& report, const std::string& story) {
  std::string text;
  for (int kind = 0; kind < number(FindingKind::doomed); ++kind) {
    for (const auto& [finding, places] : entries_of(report, static_cast<FindingKind>(kind)))
      text += finding_as_text(*finding, places);
  }
  text += notes_as_text(report);
  if (const std::size_t doomed = entries_of(report, FindingKind::doomed).size(); doomed > 0) {
    text += fmt::format("{}: note: {} can leave only losing endings; --json lists them\n", story,
                        counted_noun(doomed, "choice"));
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
         {"moves", finding.moves},
         {"clock", or_null(finding.clock)},
         {"group", finding.group}});
  }
  const nlohmann::ordered_json json{{"complete", report.complete},
                                    {"winnable", or_null(report.winnable)},
                                    {"dead_ends", or_null(report.dead_ends)},
                                    {"walkthrough", or_null(report.walkthrough)},
                                    {"shortest", report.shortest},
                                    {"roll", or_null(report.roll)},
                                    {"findings", findings},
                                    {"undecided", undecided_as_json(report)}};
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace faden::publish
