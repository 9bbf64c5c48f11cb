#pragma once

#include <nlohmann/json_fwd.hpp>

#include "shell/view.hpp"

namespace faden::web {

// As the type `View` in page/types.d.ts.
nlohmann::json view_as_json(const shell::View& view);

}  // namespace faden::web
