#pragma once

#include <string>
#include <utility>
#include <vector>

#include "check/report.hpp"

namespace faden::publish {

// The findings and the verdict, for an author.
std::string report_as_text(const check::Report& report, const std::string& story);
std::string report_as_json(const check::Report& report);

// The findings of this kind, one for each cause: that with the fewest moves, and how many there are.
std::vector<std::pair<const check::Finding*, std::size_t>> entries_of(const check::Report& report,
                                                                      check::FindingKind kind);

std::string verdict_as_text(const check::Report& report);
// Empty if the report is complete.
std::string undecided_as_text(const check::Report& report, const std::string& story);
std::string message_of(const check::Finding& finding, std::size_t places);
std::string finding_as_text(const check::Finding& finding, std::size_t places = 1);

// What the JSON has no field for: notes, and why it is undecided.
std::string remarks_as_text(const check::Report& report, const std::string& story);

}  // namespace faden::publish
