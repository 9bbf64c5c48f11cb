#pragma once

#include <string>
#include <vector>

#include "import/twine/syntax.hpp"

namespace faden::twine {

struct Line {
  int indent = 0;
  std::string text;
  Spot at{};
};
using Lines = std::vector<Line>;

// Lines of faden source in the making. Prose is held back until it is known how its line ends.
class Block {
 public:
  Block() = default;
  // For a block that is to stand in `around`, maybe in the middle of a sentence.
  static Block inside(const Block& around);

  // Story text, with its marks; what stands between braces; and prose that another block has given up.
  void say(Spot at, std::string_view text);
  void say_code(Spot at, std::string_view code);
  void say_prose(Spot at, std::string_view prose);

  // A line that has nothing but links is left out, since the choices say the same.
  void say_as_link(Spot at, std::string_view prose);

  void comment(Spot at, std::string_view text);
  void statement(Spot at, std::string text);
  // A statement that prose with nothing to work out need not wait for, so that its sentence stays whole.
  void quiet_statement(Spot at, std::string text);
  void nest(Spot at, std::string head, Block body);
  void splice(Block other);
  // After a statement that may have said something.
  void note_unseen_prose() { is_after_break_ = false; }

  bool is_only_prose() const { return !has_statements_; }
  bool fits_in_line() const { return is_only_prose() && prose_.find('\n') == std::string::npos; }
  bool is_only_links() const;
  // Whether the present line has words that are no link.
  bool is_in_sentence() const { return inside(*this).in_sentence_; }
  bool is_blank() const;
  // Whether it has only prose and `if`, as an ending must.
  bool is_description() const { return is_description_; }

  // The prose so far, for use inside a line. The comments go to `heir`.
  std::string give_up_prose(Block& heir);
  // The prose as a string in quotes.
  std::string as_label();
  Lines finish();

 private:
  void flush(std::size_t length);
  void write_line(std::string_view prose);
  void write_break();

  Lines lines_;
  std::string prose_;
  Spot prose_at_{};
  bool has_statements_ = false;
  bool is_description_ = true;
  bool in_sentence_ = false;  // words that are written already stand on the present line
  bool is_after_break_ = true;
};

}  // namespace faden::twine
