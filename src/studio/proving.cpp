#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "check/check.hpp"
#include "publish/map/dot.hpp"
#include "publish/map/marks.hpp"
#include "publish/odds/long_odds.hpp"
#include "publish/report_formats.hpp"
#include "story/timed_limits.hpp"
#include "studio/answers.hpp"
#include "web/bridge/browser.hpp"

namespace faden::studio {
namespace {

Json entry_as_json(std::string kind, std::string_view severity, const std::string& path, int line,
                   const std::string& message) {
  std::ranges::replace(kind, '_', ' ');
  return {{"kind", kind},       {"severity", severity}, {"path", path},          {"line", line},
          {"message", message}, {"cause", ""},          {"moves", Json::array()}};
}

Json finding_as_json(const check::Finding& finding, std::size_t places) {
  Json entry = entry_as_json(std::string(name_of(finding.kind)), name_of(severity_of(finding.kind)),
                             finding.file, finding.line, publish::message_of(finding, places));
  entry["cause"] = finding.cause;
  entry["moves"] = finding.moves;
  return entry;
}

// As `faden check` lists them.
Json findings_as_json(const check::Report& report) {
  Json list = Json::array();
  for (int kind = 0; kind < number(check::FindingKind::doomed); ++kind) {
    for (const auto& [finding, places] : publish::entries_of(report, static_cast<check::FindingKind>(kind)))
      list.push_back(finding_as_json(*finding, places));
  }
  for (const check::Note& note : report.notes)
    list.push_back(entry_as_json("note", "note", note.file, note.line, note.message));
  return list;
}

std::string_view outcome_name(const check::Report& report) {
  if (check::has_errors_or_warnings(report)) return "faulty";
  if (!report.complete) return check::is_open_only_in_timing(report) ? "timing" : "undecided";
  return report.has_win ? "proved" : "unwon";
}

void announce(const Json& news) {
  std::ignore = web::ask_page("announce", news.dump(-1, ' ', false, Json::error_handler_t::replace));
}

check::Limits announcing_limits(double seconds) {
  check::Limits limits = story::timed_limits(seconds);
  limits.keep_going = [elapsed = limits.elapsed, due = 0.2](const check::Progress& progress) mutable {
    if (progress.unit.empty() || elapsed() < due) return true;
    due = elapsed() + 0.2;
    announce({{"progress", fmt::format("{}: {} {}", progress.search, progress.count, progress.unit)}});
    return true;
  };
  return limits;
}

}  // namespace

Json prove(const Compiled& story, double seconds) {
  check::CheckOptions options;
  for (const auto& [path, transcript] : read_transcripts()) {
    if (transcript) options.recordings.push_back(game_of(story.world, *transcript));
  }
  options.on_first_fault = [](const check::Finding& finding) {
    announce({{"finding", finding_as_json(finding, 1)}});
  };
  const check::Limits limits = announcing_limits(seconds);
  check::Report report = check::check_story(*story.world, limits, options);
  publish::note_long_odds(*story.world, limits, report);
  return {{"outcome", outcome_name(report)},
          {"complete", report.complete},
          {"verdict", publish::verdict_as_text(report)},
          {"open", publish::undecided_as_text(report, story.main)},
          {"findings", findings_as_json(report)},
          {"walkthrough", report.walkthrough ? Json(*report.walkthrough) : Json()},
          {"map", draw_map(story, report)}};
}

Json draw_map(const Compiled& story, const check::Report& report) {
  const World& world = *story.world;
  publish::StoryGraph graph = publish::graph_of(world);
  publish::mark_findings(story.world, report, graph);
  Json places = Json::array();
  for (const PlaceId id : world.places.ids()) {
    places.push_back({{"name", world.places[id].name}, {"source", line_at(world, world.places[id].pos)}});
  }
  return {{"dot", publish::map_as_dot(world, graph)}, {"places", places}};
}

}  // namespace faden::studio
