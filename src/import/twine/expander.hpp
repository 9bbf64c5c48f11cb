#pragma once

#include <span>

#include "import/twine/program.hpp"

namespace faden::twine {

// Copies nodes for use in one passage: puts includes in their place, and works out what depends on the
// passage.
class Expander {
 public:
  Expander(const Story& story, const Parsed& parsed);

  // The passage `part`, as it runs while the player is in `present`.
  Nodes run(int part, const Passage& present);

  bool is_included(const std::string& name) const { return included_.contains(name); }
  bool is_exhausted() const { return budget_ < 0; }

 private:
  Nodes copy(std::span<const Node> nodes);
  Nodes copy_one(const Node& node);
  Nodes copy_branch(const Node& branch);
  Nodes include(const Node& node, const std::string& name);
  Nodes input(const Node& node, std::span<const Node> then);
  Expr resolved(const Expr& expr) const;

  const Parsed& parsed_;
  Candidates candidates_;
  std::map<std::string, std::set<Constant>> compared_with_;
  const Passage* present_ = nullptr;
  std::vector<std::string> including_;
  std::set<std::string> included_;
  int depth_ = 0;
  // Passages that include each other twice over could ask for any size.
  std::int64_t budget_ = 20'000'000;
};

}  // namespace faden::twine
