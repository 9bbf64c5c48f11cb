#include "compile/naming.hpp"

#include <map>

#include "base/text.hpp"
#include "compile/passes.hpp"
#include "world/plural.hpp"

namespace faden::compiler {
namespace {

void read_words(Tokens& tokens, Naming& naming) {
  do {
    const Token first = tokens.peek();
    if (auto word = tokens.accept_plain_string()) {
      naming.words.push_back(*std::move(word));
      continue;
    }
    if (tokens.at_end() || tokens.sees(",")) tokens.fail_expecting("a word");
    while (!tokens.at_end() && !tokens.sees(",")) tokens.next();
    naming.words.push_back(printable(tokens.source_since(first)));
  } while (tokens.accept(","));
}

void read_form(Tokens& tokens, Naming& naming, bool is_own) {
  if (tokens.accept("plural")) {
    const std::string plural = printable(tokens.expect_plain_string("the name of several"));
    if (is_own) give_plural(naming, plural);
    return;
  }
  const int which = tokens.expect_one_of(case_names, "a case").value_or(0);
  std::string form = tokens.expect_plain_string("the name in that case");
  if (is_own) naming.forms[which] = std::move(form);
}

}  // namespace

void read_naming_line(Tokens& tokens, Naming& naming, bool is_own) {
  static constexpr std::array<std::string_view, 4> genders{"m", "f", "n", "plural"};
  const Token keyword = tokens.next();
  if (keyword.key == "words") {
    read_words(tokens, naming);
  } else if (keyword.key == "gender") {
    const auto gender = static_cast<Gender>(tokens.expect_one_of(genders, "a gender").value_or(0) + 1);
    if (naming.gender == Gender::unknown) naming.gender = gender;
  } else {
    do {
      read_form(tokens, naming, is_own);
    } while (tokens.accept(","));
  }
  tokens.expect_end();
}

void share_plurals(World& world) {
  std::map<std::string_view, std::string> plurals;  // by shown name
  for (const Item& item : world.items) {
    if (!own_plural(item).empty()) plurals.try_emplace(item.shown, own_plural(item));
  }
  for (Item& item : world.items) {
    if (const auto plural = plurals.find(item.shown); plural != plurals.end())
      give_plural(item, plural->second);
  }
}

void describe_topic(Compilation& c, Declaration& topic) {
  topic.rest.expect_end();
  for (const Line& line : topic.line->block) {
    expect_no_block(c, line);
    Tokens tokens(line, c);
    c.index.offer_at(line, naming_keywords);
    if (is_among(tokens.peek().key, naming_keywords))
      read_naming_line(tokens, c.world.topics[topic.index], true);
    else
      tokens.fail_expecting("'words', 'gender' or 'forms'",
                            "answer a topic with a rule in the person who is asked");
  }
}

}  // namespace faden::compiler
