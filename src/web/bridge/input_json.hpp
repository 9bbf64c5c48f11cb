#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "shell/input.hpp"

namespace faden::web {

// What the player did, from one of the requests in page/types.d.ts.
shell::Input input_of(const nlohmann::json& request, const std::string& bytes);

}  // namespace faden::web
