#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lsp/abilities.hpp"
#include "lsp/completion.hpp"
#include "lsp/problems.hpp"

// Our values in the protocol's JSON. Reading throws the JSON library's exceptions.
namespace faden::lsp {

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
  request_failed = -32803,
};

// Of `initialize`. What has the wrong form counts as not said.
Abilities abilities_in(const nlohmann::json& params);
nlohmann::json capabilities(const Abilities& abilities);

// Of a request or notification about a `textDocument`.
std::string path_in(const nlohmann::json& params);
Cursor cursor_in(const nlohmann::json& params);

void to_json(nlohmann::json& json, const Range& range);
void to_json(nlohmann::json& json, const Problem& problem);
nlohmann::json items_of(const Completion& completion, const Abilities& abilities);
nlohmann::json outline_of(const Story& story, const std::string& path, const std::string& uri,
                          const Abilities& abilities);

}  // namespace faden::lsp
