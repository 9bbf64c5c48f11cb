#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

// How script calls a module. page/engine.js is the other side.
namespace faden::web {

// By their paths.
std::map<std::string, std::string>& added_files();

// Each module defines this for its own requests.
nlohmann::json answer_to(const nlohmann::json& request, const std::string& bytes);

}  // namespace faden::web
