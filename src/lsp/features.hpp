#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "lsp/client.hpp"
#include "lsp/workspace.hpp"

namespace faden::lsp {

// Answers a request about an open file. Parameters of the wrong form throw the JSON library's exceptions.
using Feature = Result<nlohmann::json> (*)(Workspace&, Client&, const nlohmann::json& params);

// Null for a method that is not offered.
Feature find_feature(std::string_view method);

}  // namespace faden::lsp
