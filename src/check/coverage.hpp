#pragma once

#include <vector>

#include "check/evidence.hpp"

// Which sites still stand between some evidence and a complete report.
namespace faden::check {

// Whether the report would name the site as unreachable, were the evidence all that there is. Copies of one
// piece of the source, as of a routine, count as reached if any is.
bool is_open(const World& world, const Evidence& evidence, SiteId site);
std::vector<SiteId> open_sites(const World& world, const Evidence& evidence);

}  // namespace faden::check
