#pragma once

#include <nlohmann/json_fwd.hpp>

#include "shell/view.hpp"

namespace faden::shell {

// As the type `View` in web/page/types.d.ts.
nlohmann::json view_as_json(const View& view);

}  // namespace faden::shell
