#pragma once

#include <map>
#include <set>

#include "import/twine/javascript.hpp"

// What a story's JavaScript can write and where it can jump, told from its syntax. A function is known by its
// last name alone, and counts as called wherever that is mentioned.
namespace faden::twine {

struct Effects {
  std::set<std::string> writes{};     // story variables
  std::set<std::string> lends{};      // those that it gives to a function, which may change a collection
  std::set<std::string> mentions{};   // names of any kind
  std::set<std::string> selectors{};  // ids, classes and tags in its strings, as "#id", ".class" and "a"
  std::string cause{};                // why it may do anything
  bool hides = false;                 // or shows, or removes elements
  bool renders = false;               // markup
  bool has_markup = false;            // it has a string with a link or a macro, or reads a passage

  void add(const Effects& more);
};

struct Definitions {
  std::map<std::string, Effects> functions;
  std::map<std::string, Effects> macros;
  std::set<std::string> container_macros;
  std::map<std::string, std::string> aliases;  // of a story variable; or of "$" or "_", for all of them
  std::map<std::string, Constant> settings;    // such as "Config.history.maxStates"
  std::set<std::string> names;                 // all words and strings in the scripts
  Effects callbacks;                           // of what may be called at any time
  bool has_unknown_parts = false;              // scripts that are not at hand
  bool may_lack_files = false;                 // which would define more functions and macros
};

// Adds what the script defines, and gives what running it does at once. Where the story's variables have
// `sigils`, "$gold" is one; elsewhere it is a name like any other.
Effects read_script(const Js& script, bool has_sigils, Definitions& definitions);

// The same for a script that defines nothing new.
Effects effects_of(const Js& script, bool has_sigils, const Definitions& definitions);

// Adds what the functions do that are mentioned.
Effects with_calls(Effects effects, const Definitions& definitions);

// The story variable that the expression is, such as "$gold" for `State.variables.gold`; else empty.
std::string variable_named_by(const Js& js, bool has_sigils);

// "Config.history.maxStates" for that; empty if a part of it is worked out.
std::string path_of(const Js& js);

// Whether a browser, SugarCube or the story's scripts may have something of this name.
bool may_be_defined(const std::string& name, const Definitions& definitions);

}  // namespace faden::twine
