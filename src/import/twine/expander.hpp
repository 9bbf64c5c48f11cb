#pragma once

#include <functional>

#include "import/twine/program.hpp"

namespace faden::twine {

// Copies nodes for use in one passage: puts includes and printed markup in their place, gives temporary
// variables their scopes, and works out what depends on the passage.
class Expander {
 public:
  Expander(const Story& story, const Parsed& parsed, const Observed& observed);

  // What follows runs while the player is in `present`.
  void enter(const Passage& present);
  Nodes copy(const Nodes& nodes);

  bool is_included(const std::string& name) const { return included_.contains(name); }
  bool is_exhausted() const { return budget_ < 0; }

 private:
  // What the temporary variables of a hook or a widget stand for.
  using Scope = std::map<std::string, Expr>;

  Nodes copy_in_scope(const Nodes& nodes, bool is_scope);
  Nodes copy_one(const Node& node);
  Nodes copy_branch(const Node& branch);
  Nodes copy_set(const Node& set);
  Nodes copy_capture(const Node& capture);
  Nodes copy_print(const Node& print, Expr value);
  Nodes markup(const Node& print, const std::string& text);
  Nodes include(const Node& node, const std::string& name);
  Nodes for_each_value(const Node& node, Expr value, const std::function<Nodes(const std::string&)>& make,
                       Nodes otherwise);
  Expr resolved(const Expr& expr) const;
  const Expr* meaning_of(const std::string& name) const;
  std::string fresh_name(const std::string& name);
  std::string declared(const std::string& name, bool is_new);
  bool may_be_active(const Expr& value) const;

  const Parsed& parsed_;
  const Observed& observed_;
  std::set<std::string> markup_holders_;  // variables that may hold a link or a macro
  const Passage* present_ = nullptr;
  std::vector<Scope> scopes_;
  std::map<std::string, int> names_;
  std::vector<std::string> including_;
  std::set<std::string> included_;
  int depth_ = 0;
  int markup_depth_ = 0;
  // Passages that include each other twice over could ask for any size.
  std::int64_t budget_ = 20'000'000;
};

}  // namespace faden::twine
