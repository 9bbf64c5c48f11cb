#include "import/twine/scripts.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"

namespace faden::twine {
namespace {

using Words = std::set<std::string_view>;

Words words_in_list(std::string_view list) {
  const auto all = split_words(list);
  return {all.begin(), all.end()};
}

// Methods that change neither their object nor their arguments.
const Words reading_methods = words_in_list(
    "abs addClass alert append assert at attr ceil charAt clamp concat contains count css debug endsWith "
    "entries error "
    "filter find findIndex first floor get has hasOwnProperty html includes includesAll includesAny indexOf "
    "info isArray "
    "isNaN join keys last lastIndexOf log map match max min Number padEnd padStart parseFloat parseInt pow "
    "prop random "
    "randomMany reduce repeat replace replaceAll round setAttribute setItem setProperty slice some every "
    "split sqrt "
    "startsWith String stringify substr substring test text toFixed toggleClass toLocaleString toLowerCase "
    "toString "
    "toUpperCase toUpperFirst trim trunc val values warn clone either Boolean");

// Methods that call the function which they are given at once, and never later.
const Words iterating_methods = words_in_list(
    "each every filter find findIndex flatMap forEach map reduce replace some sort deleteWith countWith");

const Words hiding_words = words_in_list(
    "detach disabled ariaDisabled display empty fadeIn fadeOut fadeToggle hidden hide html innerHTML "
    "innerText off "
    "outerHTML pointerEvents pointer-events remove removeChild replaceChildren replaceWith show slideDown "
    "slideToggle "
    "slideUp textContent toggle unbind visibility addClass removeClass toggleClass classList className");

const Words rendering_words =
    words_in_list("wiki wikiPassage wikiWithOptions Wikifier wikifyEval setPageElement");

// What the parts of the engine may be asked, which changes nothing.
const Words reading_members = words_in_list(
    "active bottom current expired getVar has hasPlayed history index isEmpty isIdle isPlaying isRendering "
    "lastPlay "
    "length metadata minDomActionDelay DOM_DELAY passage passages past pastLength peek prng random restart "
    "size state "
    "States temporary top turns variables");

const Words known_globals = words_in_list(
    "$ _ addEventListener alert Array atob Audio AudioContext BigInt Blob blur Boolean Browser btoa "
    "cancelAnimationFrame "
    "clearInterval clearTimeout clone close closed Config config confirm console crypto CSS CustomEvent Date "
    "decodeURI "
    "decodeURIComponent devicePixelRatio Dialog dispatchEvent document DOMParser either Element encodeURI "
    "encodeURIComponent Engine Error escape eval Event event fetch File FileReader focus forget FormData "
    "frames "
    "Fullscreen Function getComputedStyle getSelection globalThis Has hasVisited history Howl Howler "
    "HTMLElement Image "
    "imagesLoaded importScripts importStyles Infinity innerHeight innerWidth Intl isFinite isNaN jQuery JSON "
    "l10nStrings L10n lastVisited length LoadScreen localStorage location LZString Macro macros Map "
    "matchMedia Math "
    "memorize MutationObserver name navigator Node Notification Number Object open origin outerHeight "
    "outerWidth output "
    "parent parseFloat parseInt passage Passage performance postdisplay postMessage postrender predisplay "
    "prehistory "
    "prerender previous print Promise prompt Proxy queueMicrotask random randomFloat recall Reflect RegExp "
    "removeEventListener requestAnimationFrame require Save save saveAs screen Scripting scroll scrollBy "
    "scrollTo "
    "scrollX scrollY self Serial session sessionStorage Set setInterval setPageElement setTimeout Setting "
    "settings setup "
    "SimpleAudio speechSynthesis SpeechSynthesisUtterance State state status stop storage Story String "
    "structuredClone "
    "SugarCube Symbol tags tale Template temporary this time top triggerEvent turns UI UIBar unescape URL "
    "URLSearchParams Util variables version Visibility visited visitedTags WeakMap WeakSet WebSocket "
    "Wikifier window "
    "XMLHttpRequest");

bool is_engine_object(std::string_view path) { return path == "State" || path == "Engine"; }

// The parts of the engine by which a script can do anything.
std::string cause_in_path(const std::string& path) {
  const std::size_t dot = path.find('.');
  const std::string_view object = std::string_view(path).substr(0, dot);
  const std::string_view member = dot == std::string::npos ? "" : split(path, '.')[1];
  if (object == "Engine" && !reading_members.contains(member)) return "leads to a passage";
  if (object == "State" && !reading_members.contains(member) && member != "setVar")
    return "may change the story's state";
  if (path.starts_with("Config.navigation") || path == "Config.passages.start" ||
      path == "Config.passages.onProcess")
    return "changes which passage is shown, or its text";
  static const Words evaluating =
      words_in_list("eval Function Scripting importScripts import require requirejs");
  if (evaluating.contains(object) || path.ends_with(".getScript")) return "runs code that is not at hand";
  const bool restores =
      object == "Save" && (path.ends_with(".load") || path.ends_with(".continue") || member == "deserialize");
  return restores || path == "state.display" || path == "Story.add" ? "may change the story's state" : "";
}

bool has_link_or_macro(std::string_view text) {
  const std::size_t macro = text.find("<<");
  const bool names_macro = macro != std::string_view::npos && macro + 2 < text.size() &&
                           std::isalpha(static_cast<unsigned char>(text[macro + 2])) != 0;
  return names_macro || text.find("[[") != std::string_view::npos ||
         text.find("<a data-passage") != std::string_view::npos;
}

class ScriptWalker {
 public:
  ScriptWalker(bool has_sigils, const Definitions& known, Definitions& found)
      : has_sigils_(has_sigils), known_(known), found_(found) {}

  void walk(const Js& js, Effects& effects) {
    switch (js.type) {
      case Js::Type::value: note_string(js, effects); return;
      case Js::Type::name:
      case Js::Type::member: note_use(js, effects); return;
      case Js::Type::assign: note_assignment(js, effects); return;
      case Js::Type::call:
      case Js::Type::construct: note_call(js, effects); return;
      case Js::Type::function: note_callback(js, effects); return;
      case Js::Type::update: note_write(js.parts.front(), true, effects); break;
      case Js::Type::unary:
        if (js.text == "delete") note_write(js.parts.front(), true, effects);
        if (js.text == "typeof") {
          note_read(js.parts.front(), effects);
          return;
        }
        break;
      case Js::Type::declaration:
        for (const Js& part : js.parts) note_declaration(part, effects);
        return;
      default:
        if (js.text == "with") blame(effects, "may change any variable");
    }
    for (const Js& part : js.parts) walk(part, effects);
  }

 private:
  static void blame(Effects& effects, std::string_view cause) {
    if (effects.cause.empty()) effects.cause = cause;
  }

  void note_string(const Js& js, Effects& effects) {
    const auto* text = std::get_if<std::string>(&js.value);
    if (text == nullptr) return;
    effects.has_markup = effects.has_markup || has_link_or_macro(*text);
    constexpr std::size_t longest_selector = 200;
    if (text->size() > longest_selector) return;
    found_.names.insert(*text);
    effects.hides = effects.hides || *text == "display" || *text == "disabled" || *text == "visibility";
    // Of "#a .b, c" these are ".b" and "c": the elements that are meant.
    for (const std::string_view selector : split(*text, ',')) {
      const auto words = split_words(selector);
      if (words.empty()) continue;
      const std::string_view last = words.back().substr(0, words.back().find_first_of(":["));
      const std::size_t mark = last.find_last_of("#.");
      effects.selectors.emplace(last.substr(mark == std::string_view::npos ? 0 : mark));
    }
  }

  void mention(const std::string& name, Effects& effects) {
    found_.names.insert(name);
    effects.mentions.insert(name);
    effects.hides = effects.hides || hiding_words.contains(name);
    effects.renders = effects.renders || rendering_words.contains(name);
    effects.has_markup =
        effects.has_markup || name == "processText" || name == "wikiPassage" || name == "setPageElement";
  }

  // The story variable that the expression is or lies within; or "$" or "_" for all of them.
  std::string root_of(const Js& js) const {
    if (std::string name = variable_named_by(js, has_sigils_); !name.empty()) return name;
    if (js.type == Js::Type::name) {
      for (const Definitions* definitions : {&std::as_const(found_), &known_}) {
        if (const auto alias = definitions->aliases.find(js.text); alias != definitions->aliases.end())
          return alias->second;
      }
    }
    if (js.type == Js::Type::call && path_of(js.parts.front()) == "State.getVar")
      return js.parts.size() > 1 && js.parts[1].type == Js::Type::value ? first_name(js.parts[1]) : "$";
    const bool passes_on =
        js.type == Js::Type::conditional ||
        (js.type == Js::Type::binary && (js.text == "||" || js.text == "??" || js.text == "&&"));
    for (const Js& part : passes_on ? std::span(js.parts) : std::span<const Js>{}) {
      if (std::string root = root_of(part); !root.empty()) return root;
    }
    const bool finds =
        js.type == Js::Type::call && (js.parts.front().key() == "find" || js.parts.front().key() == "get");
    if (finds) return root_of(js.parts.front());
    if (js.type != Js::Type::member) return "";
    const std::string outer = root_of(js.parts.front());
    return outer.size() == 1 ? outer + js.key() : outer;
  }

  static std::string first_name(const Js& text) {
    const std::string written = shown(text.value);
    return written.substr(0, written.find_first_of(".["));
  }

  static void write(const std::string& root, Effects& effects) {
    if (root.size() == 1) blame(effects, "may change any variable");
    if (root.size() > 1) effects.writes.insert(root);
  }

  // Giving another value to an alias changes nothing.
  void note_write(const Js& target, bool is_whole, Effects& effects) {
    if (target.type == Js::Type::array || target.type == Js::Type::object ||
        target.type == Js::Type::property) {
      for (const Js& part : target.parts) note_write(part, true, effects);
    } else if (!is_whole || target.type != Js::Type::name ||
               !variable_named_by(target, has_sigils_).empty()) {
      write(root_of(target), effects);
    }
    if (target.type == Js::Type::member && target.key().empty() && path_of(target.parts.front()) == "setup")
      blame(effects, "may change any part of setup");
    const bool leaves = path_of(target) == "location" || path_of(target) == "location.href";
    if (leaves) blame(effects, "leaves the page");
  }

  // The expression is used as a whole, so whoever gets it may do with it what they like.
  void note_use(const Js& js, Effects& effects) {
    const bool is_store = root_of(js).size() == 1 && (js.type != Js::Type::member || !js.key().empty());
    if (is_store || is_engine_object(path_of(js)) || path_of(js) == "SugarCube")
      blame(effects, "may change any variable");
    note_read(js, effects);
  }

  void note_read(const Js& js, Effects& effects) {
    if (js.type == Js::Type::name) mention(js.text, effects);
    if (js.type == Js::Type::call && !variable_named_by(js, false).empty()) return;
    if (js.type != Js::Type::name && js.type != Js::Type::member) {
      walk(js, effects);
      return;
    }
    const std::string path = path_of(js);
    if (!is_engine_object(path)) blame(effects, cause_in_path(path));
    if (js.type == Js::Type::name) return;
    const Js& object = js.parts.front();
    if (js.key().empty() && is_engine_object(path_of(object))) blame(effects, "may change the story's state");
    js.key().empty() ? walk(js.parts[1], effects) : mention(js.key(), effects);
    if (object.type == Js::Type::call && path_of(object.parts.front()).starts_with("Story.") &&
        js.key() == "text")
      effects.has_markup = true;
    note_read(object, effects);
  }

  void note_declaration(const Js& part, Effects& effects) {
    if (part.type == Js::Type::name) found_.names.insert(part.text);
    if (part.type == Js::Type::assign) note_assignment(part, effects);
    if (part.type == Js::Type::binary) walk(part, effects);
  }

  void add_aliases(const Js& pattern, const std::string& root) {
    if (pattern.type == Js::Type::name) {
      const auto [alias, is_new] = found_.aliases.emplace(pattern.text, root);
      // A name that stands for several counts as all that it may be.
      if (!is_new && alias->second != root) found_.aliases[pattern.text] = "$";
      found_.names.insert(pattern.text);
    }
    if (pattern.type == Js::Type::property) {
      add_aliases(pattern.parts[1], root.size() == 1 ? root + pattern.key() : root);
      return;
    }
    for (const Js& part : pattern.parts) add_aliases(part, root);
  }

  void note_assignment(const Js& js, Effects& effects) {
    const Js& target = js.parts[0];
    const Js& value = js.parts[1];
    const std::string path = path_of(target);
    if (path.starts_with("Config.") && value.type == Js::Type::value) found_.settings[path] = value.value;
    const std::string source = root_of(value);
    const bool is_local = target.type != Js::Type::member && variable_named_by(target, has_sigils_).empty();
    if (!source.empty() && is_local) {
      add_aliases(target, source);
      note_read(value, effects);
      return;
    }
    note_write(target, true, effects);
    const bool is_own = is_local || path.starts_with("setup.") ||
                        path.find(".prototype.") != std::string::npos ||
                        !variable_named_by(target, has_sigils_).empty() ||
                        (path.find('.') == std::string::npos && !path.starts_with("on") && !path.empty());
    const std::string name = target.type == Js::Type::name ? target.text : target.key();
    if (!is_own || !define(name, value, effects)) walk(value, effects);
    // Naming a function is not calling it.
    const bool was_mentioned = effects.mentions.contains(name);
    if (target.type != Js::Type::array && target.type != Js::Type::object) note_read(target, effects);
    if (!was_mentioned) effects.mentions.erase(name);
  }

  bool define(const std::string& name, const Js& value, Effects& effects) {
    if (value.type == Js::Type::function && !name.empty()) {
      Effects own;
      walk_function(value, own);
      found_.functions[name].add(own);
      return true;
    }
    if (value.type != Js::Type::object) return false;
    for (const Js& property : value.parts) {
      const bool is_defined =
          property.type == Js::Type::property && define(property.key(), property.parts[1], effects);
      if (!is_defined) walk(property, effects);
      // Whoever gets the object may call any of them.
      if (is_defined) found_.functions[name].mentions.insert(property.key());
      found_.names.insert(property.key());
    }
    return true;
  }

  void walk_function(const Js& function, Effects& effects) {
    for (const Js& part : function.parts) walk(part, effects);
  }

  void note_callback(const Js& function, Effects& effects) {
    Effects own;
    walk_function(function, own);
    found_.callbacks.add(own);
    effects.add(own);
  }

  void note_macro(const Js& call) {
    Effects own;
    const Js& definition = call.parts[2];
    bool is_container = false;
    for (const Js& property :
         definition.type == Js::Type::object ? std::span(definition.parts) : std::span(&definition, 1)) {
      is_container = is_container || property.key() == "tags";
      const bool is_handler =
          property.type == Js::Type::property && property.parts[1].type == Js::Type::function;
      is_handler ? walk_function(property.parts[1], own) : walk(property, own);
    }
    if (definition.type != Js::Type::object) blame(own, "is defined in a way that is not followed");
    const Js& names = call.parts[1];
    for (const Js& name : names.type == Js::Type::array ? std::span(names.parts) : std::span(&names, 1)) {
      found_.has_unknown_parts = found_.has_unknown_parts || name.type != Js::Type::value;
      found_.macros[shown(name.value)].add(own);
      if (is_container) found_.container_macros.insert(shown(name.value));
    }
  }

  void note_callee(const Js& call, Effects& effects) {
    const Js& callee = call.parts.front();
    if (callee.type == Js::Type::function) {
      walk_function(callee, effects);
      return;
    }
    const std::string method = callee.type == Js::Type::name ? callee.text : callee.key();
    const std::string first = call.parts.size() > 1 ? shown(call.parts[1].value) : "";
    if (callee.type == Js::Type::member && !reading_methods.contains(method))
      note_write(callee.parts.front(), false, effects);
    if (path_of(callee) == "State.setVar")
      write(first.starts_with('$') || first.starts_with('_') ? first_name(call.parts[1]) : "$", effects);
    if (method.empty() && callee.type == Js::Type::member && path_of(callee.parts.front()) == "setup")
      blame(effects, "calls a function whose name is worked out");
    if (method == "createElement" && lower_case(first) == "script")
      blame(effects, "runs code that is not at hand");
    if (path_of(callee) == "Template.add" || path_of(callee) == "Wikifier.Parser.add") effects.renders = true;
    // Pressing a key for a link is the player's own click.
    const bool clicks =
        (method == "click" && call.parts.size() == 1) || (method == "trigger" && first == "click");
    if (clicks && !is_on_keys_) blame(effects, "clicks for the player");
    note_read(callee, effects);
  }

  void note_call(const Js& call, Effects& effects) {
    const Js& callee = call.parts.front();
    if (path_of(callee) == "Macro.add" && call.parts.size() > 2) {
      note_macro(call);
      return;
    }
    if (!variable_named_by(call, false).empty()) {
      blame(effects, "may change any variable");
      return;
    }
    note_callee(call, effects);
    const std::string method = callee.type == Js::Type::name ? callee.text : callee.key();
    const bool was_on_keys = is_on_keys_;
    is_on_keys_ = is_on_keys_ || method.starts_with("key") ||
                  (call.parts.size() > 1 && shown(call.parts[1].value).starts_with("key"));
    for (const Js& argument : std::span(call.parts).subspan(1))
      note_argument(argument, callee, method, effects);
    is_on_keys_ = was_on_keys;
  }

  void note_argument(const Js& argument, const Js& callee, const std::string& method, Effects& effects) {
    if (argument.type == Js::Type::function && iterating_methods.contains(method) &&
        callee.type == Js::Type::member) {
      const std::string root = root_of(callee.parts.front());
      if (!root.empty()) add_aliases(argument.parts.front(), root);
      walk_function(argument, effects);
      return;
    }
    if (reading_methods.contains(method)) {
      note_read(argument, effects);
      return;
    }
    if (const std::string root = root_of(argument); !root.empty()) effects.lends.insert(root);
    if (argument.type == Js::Type::name || argument.type == Js::Type::member) {
      const std::string name = argument.type == Js::Type::name ? argument.text : argument.key();
      found_.callbacks.mentions.insert(name);
    }
    walk(argument, effects);
  }

  bool has_sigils_;
  const Definitions& known_;
  Definitions& found_;
  bool is_on_keys_ = false;
};

}  // namespace

void Effects::add(const Effects& more) {
  writes.insert(more.writes.begin(), more.writes.end());
  lends.insert(more.lends.begin(), more.lends.end());
  mentions.insert(more.mentions.begin(), more.mentions.end());
  selectors.insert(more.selectors.begin(), more.selectors.end());
  if (cause.empty()) cause = more.cause;
  hides = hides || more.hides;
  renders = renders || more.renders;
  has_markup = has_markup || more.has_markup;
}

Effects read_script(const Js& script, bool has_sigils, Definitions& definitions) {
  // A function may use an alias that is declared below it.
  Effects effects;
  ScriptWalker(has_sigils, definitions, definitions).walk(script, effects);
  ScriptWalker(has_sigils, definitions, definitions).walk(script, effects);
  return effects;
}

Effects effects_of(const Js& script, bool has_sigils, const Definitions& definitions) {
  Definitions scratch;
  Effects effects;
  ScriptWalker(has_sigils, definitions, scratch).walk(script, effects);
  return with_calls(std::move(effects), definitions);
}

Effects with_calls(Effects effects, const Definitions& definitions) {
  std::set<std::string> called;
  for (std::vector<std::string> waiting(effects.mentions.begin(), effects.mentions.end());
       !waiting.empty();) {
    const auto function = definitions.functions.find(waiting.back());
    waiting.pop_back();
    if (function == definitions.functions.end() || !called.insert(function->first).second) continue;
    effects.add(function->second);
    waiting.insert(waiting.end(), function->second.mentions.begin(), function->second.mentions.end());
  }
  if (effects.renders && effects.has_markup && effects.cause.empty())
    effects.cause = "shows links or runs macros";
  return effects;
}

std::string path_of(const Js& js) {
  if (js.type == Js::Type::name) return js.text;
  if (js.type != Js::Type::member || js.key().empty()) return "";
  const std::string outer = path_of(js.parts.front());
  if (outer == "window" || outer == "SugarCube" || outer == "globalThis") return js.key();
  return outer.empty() ? "" : outer + "." + js.key();
}

std::string variable_named_by(const Js& js, bool has_sigils) {
  if (js.type == Js::Type::name) {
    const bool has_sigil = js.text.size() > 1 && (js.text.front() == '$' || js.text.front() == '_');
    return has_sigils && has_sigil && (js.text[1] < '0' || js.text[1] > '9') ? js.text : "";
  }
  std::string path = js.type == Js::Type::call ? path_of(js.parts.front()) + "()" : path_of(js);
  if (path == "State.variables" || path == "variables()" || path == "State.active.variables" ||
      path == "state.active.variables")
    return "$";
  if (path == "State.temporary" || path == "temporary()") return "_";
  if (js.type != Js::Type::member || js.key().empty()) return "";
  if (path_of(js.parts.front()) == "setup") return path;
  const std::string store = variable_named_by(js.parts.front(), false);
  return store.size() == 1 ? store + js.key() : "";
}

bool may_be_defined(const std::string& name, const Definitions& definitions) {
  return definitions.has_unknown_parts || known_globals.contains(name) || definitions.names.contains(name);
}

}  // namespace faden::twine
