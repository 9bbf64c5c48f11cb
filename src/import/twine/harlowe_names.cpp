#include "import/twine/harlowe_names.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace faden::twine {
namespace {

// The list has a blank before and after each name.
bool is_listed(std::string_view list, std::string_view name) {
  return list.find(" " + std::string(name) + " ") != std::string_view::npos;
}

bool extends_any(std::string_view name, std::initializer_list<std::string_view> stems) {
  return std::ranges::any_of(stems,
                             [&](std::string_view stem) { return name.starts_with(stem) && name != stem; });
}

}  // namespace

std::string harlowe_name(std::string_view written) {
  std::string name = lower_case(written);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  return name;
}

bool is_harlowe_style(std::string_view name) {
  return is_listed(
             " align b4r background bg border box button charstyle collapse color colour cornerradius css "
             "floatbox "
             "font hoverstyle linestyle linkstyle nobr opacity size t8n transition ",
             name) ||
         extends_any(name, {"text", "t8n", "transition", "border", "b4r"});
}

bool is_harlowe_value(std::string_view name) {
  return is_listed(
             " a abs allpass altered array ceil complement cond confirm cos count currentdate currenttime "
             "dataentries "
             "datamap datanames datapattern dataset datatype datavalues digitformat dm ds either exp find "
             "floor "
             "folded gradient history hooksnamed hsl hsla interlaced joined lch lcha log log10 log2 "
             "lowercase "
             "lowerfirst max min mix monthday nonepass nth num number oklch oklcha openstorylets p pageurl "
             "palette "
             "pass passage passages pattern pbefore peither pend permutations pins pinsensitive plural pmany "
             "pnot "
             "pnotbefore popt poptional pow prompt pstart random range repeated replaced reversed rgb rgba "
             "rotated "
             "rotatedto round savedgames savegame shuffled sign sin somepass sorted source split splitted "
             "sqrt str "
             "string stripes subarray substring tan text trimmed trunc unique uppercase upperfirst visited "
             "weekday "
             "words ",
             name) ||
         extends_any(name, {"dm", "datamap", "pattern", "string"}) ||
         is_listed(" strfind strnth strrepeated strreplaced strreversed ", name);
}

bool is_harlowe_macro(std::string_view name) {
  return is_harlowe_style(name) || is_harlowe_value(name) ||
         extends_any(name, {"link", "click", "mouse", "icon", "input", "forceinput", "mock", "verbatim",
                            "v6m", "out", "seq"}) ||
         is_listed(
             " action after aftererror alert animate append appendwith assert assertexists change checkbox "
             "checkboxfullscreen click cyclinglink debug dialog display dropdown else elseif enchant "
             "enchantin error "
             "event exclusivity for forceinput forgetundos forgetvisits goto gotourl hidden hide hook if "
             "ignore input "
             "link live loadgame loop macro metadata meter more move ok openurl out partial prepend "
             "prependwith print "
             "put redirect reload replace replacewith rerun restart scroll seed set show stop storylet "
             "testfalse "
             "testtrue undo unless unpack urgency v6m verbatim ",
             name);
}

bool is_harlowe_keyword(std::string_view word) {
  return is_listed(
      " alnum alphanumeric any anycase aqua array black blue bool boolean changer codehook color colour "
      "command const cyan datamap dataset datatype digit dm ds empty even exit exits fuchsia gradient gray "
      "green grey int integer lambda lime linebreak lowercase macro magenta navy newline num number odd "
      "orange "
      "pos purple red str string time transparent uppercase white whitespace yellow ",
      word);
}

}  // namespace faden::twine
