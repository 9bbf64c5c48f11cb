#pragma once

namespace faden::check::symbolic {

// Each makes the sets smaller, and none changes a finding.
struct Reductions {
  bool forgetting = true;  // of variables that are never read again
  bool zones = true;       // walking
  bool lifting = true;     // dropping and taking; it needs `zones`
  bool doors = true;       // a closed door that opens freely does not split a region
};

}  // namespace faden::check::symbolic
