#include "web/bridge/input_json.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace faden::web {
namespace {

using nlohmann::json;

shell::Button button_of(const json& request) {
  using enum shell::Key;
  static const std::map<std::string, shell::Key> keys{
      {"ArrowUp", up},  {"ArrowDown", down}, {"ArrowLeft", left},  {"ArrowRight", right},
      {"Enter", enter}, {"Escape", escape},  {"Tab", tab},         {"Backspace", backspace},
      {"Home", home},   {"End", end},        {"BackTab", back_tab}};
  const std::string name = request["key"];
  if (const auto key = keys.find(name); key != keys.end()) return {key->second, 0, request["pad"]};
  std::string_view text = name;
  return {character, pop_character(text), request["pad"]};
}

}  // namespace

shell::Input input_of(const json& request, const std::string& bytes) {
  const std::string type = request["type"];
  const bool repeats = request.value("repeats", false);
  if (type == "press") return shell::Press{button_of(request), request["held"], repeats};
  if (type == "hold") return shell::Hold{button_of(request), request["down"]};
  if (type == "pick") return shell::Pick{request["id"], repeats};
  if (type == "hover") return shell::Hover{request["id"]};
  if (type == "touch") return shell::Touch{{request["x"], request["y"]}, repeats};
  if (type == "resize") return shell::Resize{{request["x"], request["y"]}};
  if (type == "tick") return shell::Tick{request["count"]};
  return shell::Line{bytes};
}

}  // namespace faden::web
