#pragma once

#include <optional>

#include "import/twine/block.hpp"
#include "import/twine/cases.hpp"

namespace faden::twine {

// What the parts of the source share while it is written.
struct Output {
  const Program& program;
  Names names{};
  std::vector<std::string> place_names{};
  Variables variables{};
  std::vector<std::string> offer_flags{};  // shared by all passages, as each sets those that it uses
  std::map<std::pair<Spot, int>, std::string> roll_names{};
  Names routine_names{};
  std::map<std::string, std::string> routines_by_text{};
  Lines routines{};
  std::set<Spot> written_gaps{};
  Lines allowances{};         // for the places where the player can take a turn back
  std::string last_ending{};  // of the links that only begin the story anew
};

// Writes the statements of one place that hold no others.
class StatementWriter {
 public:
  explicit StatementWriter(Output& output) : output_(output) {}

  void print(const Node& node, Block& block, bool is_label);
  void set(const Node& node, Block& block);
  // Gives the variable its first value, so that states which differ only in it become one.
  void forget(Spot at, const std::string& name, Block& block) const;
  static void untranslated(Spot at, const std::string& cause, Block& block);
  void missing(Spot at, const std::string& name, Block& block);

  // The dice that it needs more than once are rolled in `block`.
  std::optional<Code> condition(const Node& arm, Block& block);

 private:
  CaseMaker case_maker(Spot at, bool may_roll = true, bool is_for_prose = false);
  void print_constant(const Node& node, const Constant& value, Block& block) const;
  bool print_cases(const Node& node, Block& block, bool is_label);
  bool set_cases(const Node& node, const Variable& variable, Block& block);
  static void guard_range(const Node& node, const Variable& variable, Block& block);

  Output& output_;
  int lets_ = 0;
  std::map<Spot, int> rolls_at_;
};

// The lines of a place, and of the ending that it leads to if it needs one.
Lines write_place(Output& output, int index);

}  // namespace faden::twine
