#pragma once

#include <optional>
#include <string_view>

#include "import/twine/syntax.hpp"

namespace faden::twine {

// The compiler takes 64 levels, and translating adds some.
inline constexpr int max_markup_depth = 40;

// A passage's text as it is being read.
struct Scanner {
  std::string_view text;
  Dialect dialect = Dialect::harlowe;
  const PassageIndex* passages = nullptr;
  int passage = 0;
  bool joins_lines = false;
  int depth = 0;
  std::size_t at = 0;
  std::optional<Spot> fixed_spot{};  // for a string that is read as markup
  std::optional<Spot> too_deep{};
  std::set<std::string, std::less<>> absent{};  // closers that the rest lacks, so none is sought twice

  bool done() const { return at >= text.size(); }
  std::string_view rest() const { return text.substr(at); }
  Spot spot() const { return fixed_spot.value_or(Spot{passage, static_cast<int>(at)}); }
  bool sees(std::string_view word) const { return rest().starts_with(word); }
  bool take(std::string_view word);
  bool at_line_start() const { return at == 0 || text[at - 1] == '\n'; }

  // If the text goes on with `opener` and has `closer` later, takes all that and gives what is between.
  std::optional<std::string_view> take_enclosed(std::string_view opener, std::string_view closer);

  // Goes one level down. Too far down, reading stops.
  bool descend();
};

struct Widget {
  std::string name;
  Nodes body;
};

// Each reads up to the end of the text.
Nodes read_harlowe(Scanner& in);
Nodes read_sugarcube(Scanner& in, std::vector<Widget>& widgets);

// The rest is what the two formats share.

// Reads a piece of what is neither macro nor link: text, HTML, a comment or styling.
void read_prose(Scanner& in, Nodes& out);
void add_text(Nodes& out, Spot at, std::string_view text);

// A string that is shown, read as markup.
Nodes read_string(const Scanner& around, Spot at, std::string_view text);
Nodes printed(const Scanner& around, Spot at, Expr value);

// An action that shows this label, runs the body and goes to the target.
Node link_node(Spot at, Nodes label, Nodes body, Expr target, std::string_view written);
Node jump_node(Spot at, Expr target, std::string_view written);

// What the expressions do when they are run as statements. `written` is for messages.
Nodes statements(Spot at, std::vector<Expr> exprs, std::string_view written);

// False only if it is plain that the JavaScript cannot change the course of play.
bool script_may_matter(std::string_view script);

}  // namespace faden::twine
