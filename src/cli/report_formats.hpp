#pragma once

#include <string>

#include "check/report.hpp"

namespace faden::cli {

// The findings and the verdict, for an author.
std::string report_as_text(const check::Report& report, const std::string& story);
std::string report_as_json(const check::Report& report);

std::string finding_as_text(const check::Finding& finding, std::size_t places = 1);

// What the JSON has no field for: notes, and why it is undecided.
std::string remarks_as_text(const check::Report& report, const std::string& story);

}  // namespace faden::cli
