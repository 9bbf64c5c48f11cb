#include "compile/indexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/tokens.hpp"

namespace faden::compiler {
namespace {

int last_line_of(const Line& line) {
  return line.block.empty() ? line.pos.line : last_line_of(line.block.back());
}

Section section_of(const Line& line, bool is_named) {
  Feedback unheard;
  Tokens tokens(line, unheard);
  const Token first = tokens.next();
  const Token name = tokens.peek();
  if (is_named && name.is_name())
    return {first.key, line.pos, last_line_of(line), std::string(name.text), name.pos};
  while (!tokens.at_end()) tokens.next();
  return {first.key, line.pos, last_line_of(line), std::string(tokens.source_since(first)), line.pos};
}

}  // namespace

void Indexer::mention(const Token& name, SourcePos declaration, Mention::Kind kind) {
  // What is built in has no line.
  if (index_ == nullptr || (declaration.line == 0 && kind == Mention::Kind::name)) return;
  index_->mentions.insert({name.pos, count_characters(name.text), declaration, kind});
}

void Indexer::declare_value(int list, const Token& value) {
  if (index_ == nullptr) return;
  mention(value, value.pos);
  values_[list].push_back({value.pos, count_characters(value.text), value.pos});
}

void Indexer::mention_value(const Token& name, int list, int value) {
  if (index_ != nullptr) mention(name, values_[list][value].pos);
}

void Indexer::join_lists(int a, int b) {
  if (index_ == nullptr) return;
  const auto& [first, second] = std::tie(values_[std::min(a, b)], values_[std::max(a, b)]);
  for (std::size_t value = 0; value < std::min(first.size(), second.size()); ++value)
    index_->mentions.insert({second[value].pos, second[value].length, first[value].pos});
}

void Indexer::add_section(const Line& line, bool is_named) {
  static constexpr std::array<std::string_view, 6> parts{"var", "on", "before", "after", "choice", "answer"};
  if (index_ == nullptr) return;
  Section& section = index_->sections.emplace_back(section_of(line, is_named));
  for (const Line& inner : line.block) {
    const std::string keyword = keyword_of(inner);
    if (is_among(keyword, parts)) section.parts.push_back(section_of(inner, keyword == "var"));
  }
}

void Indexer::offer(std::string_view word, NameKind kind) {
  const bool is_sign = kind == NameKind::keyword && (word.front() < 'a' || word.front() > 'z');
  if (index_ != nullptr && !is_sign) index_->offers.insert({kind, std::string(word)});
}

void Indexer::offer_at(const Line& line, Keywords keywords) {
  if (index_ == nullptr || !line.text.starts_with(cursor_mark)) return;
  for (const std::string_view keyword : keywords) offer(keyword, NameKind::keyword);
}

}  // namespace faden::compiler

namespace faden {

std::string_view name_of(NameKind kind) {
  constexpr std::array<std::string_view, 14> names{
      "place", "item",    "variable", "text variable", "topic",  "routine", "verb",
      "value", "keyword", "constant", "definition",    "region", "kind",    "timer"};
  return names[number(kind)];
}

Result<Done> check_name(std::string_view bytes) {
  const auto text = decode_text(bytes);
  if (!text) return text.error();
  compiler::Feedback unheard;
  const compiler::Token name = compiler::Tokens(compiler::Quoted{*text, {}}, unheard).next();
  if (!name.is_name() || name.text != *text)
    return Error{fmt::format("'{}' is no name", *text), "use letters, digits and _, but not as in 2d6"};
  if (is_reserved(name)) return compiler::reserved_word(name);
  return Done{};
}

}  // namespace faden
