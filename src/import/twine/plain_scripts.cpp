#include "import/twine/plain_scripts.hpp"

#include <algorithm>

#include "import/twine/scripts.hpp"

namespace faden::twine {
namespace {

template <class Test>
bool any_part(const Js& js, const Test& test) {
  return test(js) || std::ranges::any_of(js.parts, [&](const Js& part) { return any_part(part, test); });
}

bool steers_script(const Js& js) {
  return js.type == Js::Type::declaration || js.type == Js::Type::statement;
}
bool has_own_scope(const Js& js) { return steers_script(js) || js.type == Js::Type::function; }

// Puts `object` for the name wherever a member is taken of that. Gives whether the name has no other use.
bool write_out(Js& js, const std::string& name, const Js& object) {
  if (js.type == Js::Type::member && js.parts.front().is_name(name)) js.parts.front() = object;
  return !js.is_name(name) &&
         std::ranges::all_of(js.parts, [&](Js& part) { return write_out(part, name, object); });
}

bool names_variables(const Js& js) {
  return js.type == Js::Type::assign && js.parts[0].type == Js::Type::name &&
         variable_named_by(js.parts[1], false).size() == 1;
}

std::optional<Js> plain_handler(const Js& definition) {
  if (definition.type != Js::Type::object || definition.parts.size() != 1) return std::nullopt;
  const Js& property = definition.parts.front();
  if (property.key() != "handler" || property.parts[1].type != Js::Type::function) return std::nullopt;
  auto body = plain_script(property.parts[1].parts.back());
  const auto is_beyond = [](const Js& js) {
    const bool takes_of_this = js.type == Js::Type::member && js.parts.front().is_name("this");
    return has_own_scope(js) || (takes_of_this && js.key() != "args");
  };
  if (!body || any_part(*body, is_beyond)) return std::nullopt;
  const Js temporaries{Js::Type::call, "", {{Js::Type::name, "temporary"}}};
  return write_out(*body, "this", temporaries) ? body : std::nullopt;
}

}  // namespace

std::optional<Js> plain_script(Js script) {
  while (!script.parts.empty() && script.parts.front().type == Js::Type::declaration) {
    const Js declaration = std::move(script.parts.front());
    script.parts.erase(script.parts.begin());
    const auto is_scope = [](const Js& js) { return js.type == Js::Type::function; };
    for (const Js& alias : declaration.parts) {
      if (!names_variables(alias) || any_part(script, is_scope) ||
          !write_out(script, alias.parts[0].text, alias.parts[1]))
        return std::nullopt;
    }
  }
  return std::ranges::any_of(script.parts, steers_script) ? std::nullopt : std::optional(std::move(script));
}

std::map<std::string, Js> plain_macros(const Js& script) {
  std::map<std::string, Js> handlers;
  // Only then can one take the place of another.
  if (any_part(script, [](const Js& js) { return js.key() == "delete" && path_of(js) == "Macro.delete"; }))
    return handlers;
  for (const Js& call : script.parts) {
    if (call.type != Js::Type::call || call.parts.size() != 3 || path_of(call.parts[0]) != "Macro.add")
      continue;
    const auto* name = std::get_if<std::string>(&call.parts[1].value);
    auto handler = name != nullptr ? plain_handler(call.parts[2]) : std::nullopt;
    if (handler) handlers.emplace(*name, *std::move(handler));
  }
  return handlers;
}

}  // namespace faden::twine
