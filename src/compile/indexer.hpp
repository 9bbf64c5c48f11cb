#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "compile/index.hpp"
#include "compile/outline.hpp"

namespace faden::compiler {

struct Token;
using Keywords = std::span<const std::string_view>;

// Fills a SourceIndex. Without one, it does nothing.
class Indexer {
 public:
  explicit Indexer(SourceIndex* index = nullptr) : index_(index) {}
  bool is_recording() const { return index_ != nullptr; }

  void mention(const Token& name, SourcePos declaration, Mention::Kind kind = Mention::Kind::name);

  // A list's values, in their order.
  void declare_value(int list, const Token& value);
  void mention_value(const Token& name, int list, int value);
  // Where the values of two lists meet, the lists must stay equal.
  void join_lists(int a, int b);

  void add_section(const Line& line, bool is_named);

  void offer(std::string_view word, NameKind kind);
  // Keywords that could begin this line.
  void offer_at(const Line& line, Keywords keywords);

 private:
  SourceIndex* index_;
  std::map<int, std::vector<Mention>> values_;  // by variable
};

// Whom the readers tell what they find.
struct Feedback {
  Diagnostics diagnostics;
  Indexer index;
  // The value of the constant of this name, if there is one that is a number.
  std::function<std::optional<Number>(const Token&)> constant{};
};

}  // namespace faden::compiler
