#pragma once

#include <string>

#include "publish/book/draft.hpp"

namespace faden::publish {

// Turns statements into the author's paragraphs and instructions for the reader, as HTML.
class Instructions {
 public:
  // Without a section, they are a check or the opening.
  Instructions(Draft& draft, std::optional<Draft::Section> section)
      : draft_(draft), code_(draft.world.code), section_(section) {}

  // False if the reader is then sure to have been sent elsewhere.
  bool add(StmtId id);
  void instruct(const std::string& sentence);
  // What follows the last of a section's statements.
  void conclude();
  std::string finish() &&;

  // A title or a label.
  static std::string caption(Draft& draft, StmtId id);
  // Such as "turn to 57".
  static std::string turn_to(Draft& draft, ExprId place);

 private:
  bool add_branch(const Stmt& stmt, std::string_view key);
  bool add_block(const std::string& heading, StmtId body);
  bool add_site(const Stmt& stmt);
  void add_assignment(const Stmt& stmt);
  void add_item_change(const Stmt& stmt);
  void add_prose(StmtId id);
  void add_telling(const Stmt& stmt);
  void add_line(const std::string& sentences);
  void add_leave(Label label);
  void add_let(const Stmt& stmt);
  std::string place_title(ExprId place);
  void end_paragraph();

  Draft& draft_;
  const Code& code_;
  std::optional<Draft::Section> section_;
  std::string html_;
  std::string paragraph_;
  std::string sentences_;  // instructions in a row, which share a paragraph
};

}  // namespace faden::publish
