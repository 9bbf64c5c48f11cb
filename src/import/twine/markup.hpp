#pragma once

#include <optional>
#include <string_view>

#include "import/twine/scripts.hpp"
#include "import/twine/syntax.hpp"

// What the front ends of the story formats share.
namespace faden::twine {

enum class Dialect { harlowe, sugarcube };

// The compiler takes 64 levels, and translating adds some.
inline constexpr int max_markup_depth = 40;

// What is known of the story while its passages are read.
struct Context {
  Dialect dialect = Dialect::harlowe;
  std::pair<Integer, Integer> version{};
  PassageIndex passages{};
  Definitions scripts{};
  std::set<std::string> hiding_selectors{};  // ".class" and "#id", for which the style sheet hides an element
  std::set<std::string> container_widgets{};
  std::set<std::string> late_widgets{};  // that a passage defines when it is shown
  std::set<std::string> idle_widgets{};  // whose passage is never shown
  const Observed* observed = nullptr;
};

// A passage's text as it is being read.
struct Scanner {
  std::string_view text;
  const Context& context;
  int passage = 0;
  bool joins_lines = false;
  int depth = 0;
  std::size_t at = 0;
  std::optional<Spot> fixed_spot{};  // for a string that is read as markup
  std::optional<Spot> too_deep{};
  std::set<std::string, std::less<>> absent{};      // closers that the rest lacks, so none is sought twice
  std::set<std::string, std::less<>> open_marks{};  // of emphasis
  bool is_interface = false;                        // its elements show passages, and do not lead to them

  bool done() const { return at >= text.size(); }
  std::string_view rest() const { return text.substr(at); }
  Spot spot() const { return fixed_spot.value_or(Spot{passage, static_cast<int>(at)}); }
  bool sees(std::string_view word) const { return rest().starts_with(word); }
  bool take(std::string_view word);
  bool at_line_start() const { return at == 0 || text[at - 1] == '\n'; }
  bool is_harlowe() const { return context.dialect == Dialect::harlowe; }

  // If the text goes on with `opener` and has `closer` later, takes all that and gives what is between.
  std::optional<std::string_view> take_enclosed(std::string_view opener, std::string_view closer);

  // Goes one level down. Too far down, reading stops.
  bool descend();
};

// Each reads up to the end of the text. Widgets are kept like passages, under "<<name>>".
Nodes read_harlowe(Scanner& in);
Nodes read_sugarcube(Scanner& in, std::map<std::string, Nodes>& widgets);

// Reads a piece of what is neither macro nor link: text, HTML, a comment or styling.
void read_prose(Scanner& in, Nodes& out);
void add_text(Nodes& out, Spot at, std::string_view text);

// `read_prose` leaves a mark for each HTML tag that can hold something. This makes hooks of what they
// enclose.
void close_elements(Nodes& nodes);

// A string that is shown, read as markup.
Nodes read_string(const Scanner& around, Spot at, std::string_view text);

// `spellings` are the constants that the format prints in its own way.
Nodes printed(const Scanner& around, Spot at, Expr value,
              const std::vector<std::pair<Constant, std::string>>& spellings = {});

// An action that shows this label, runs the body and goes to the target.
Node link_node(Spot at, Nodes label, Nodes body, Expr target, std::string_view written);
Node jump_node(Spot at, Expr target, std::string_view written);

// A link that shows the value of the variable, and gives it the next of these at each click. `position` is
// the place of the first.
Nodes cycling_link(Spot at, const std::string& name, const std::vector<std::pair<Nodes, Expr>>& options,
                   Expr position);

// The length of the name at the start of the text, and of the variable with its `$` or `_`; 0 if there is
// none.
std::size_t name_length(std::string_view text);
std::size_t variable_length(std::string_view text);

// The length of the quoted string at the start of the text; nothing if it is never closed.
std::optional<std::size_t> string_length(std::string_view text);

// "1.5s" and "200ms", in milliseconds.
std::optional<Integer> duration_of(std::string_view text);

}  // namespace faden::twine
