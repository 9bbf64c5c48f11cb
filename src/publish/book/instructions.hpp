#pragma once

#include <string>

#include "publish/book/draft.hpp"

namespace faden::publish {

// Turns statements into the author's paragraphs and instructions for the reader, as HTML.
class Instructions {
 public:
  // `place` is the passage or page that they belong to, if any.
  Instructions(Draft& draft, std::optional<PlaceId> place)
      : draft_(draft), code_(draft.world.code), place_(place) {}

  // False if the reader is then sure to have been sent elsewhere.
  bool add(StmtId id);
  void instruct(const std::string& sentence);
  void choose_again();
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
  void add_back();
  void end_paragraph();

  Draft& draft_;
  const Code& code_;
  std::optional<PlaceId> place_;
  std::string html_;
  std::string paragraph_;
  std::string sentences_;  // instructions in a row, which share a paragraph
};

}  // namespace faden::publish
