#include "compile/statements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "compile/awards.hpp"
#include "compile/calls.hpp"
#include "compile/effects.hpp"
#include "compile/expressions.hpp"
#include "compile/guesses.hpp"
#include "compile/kinds.hpp"
#include "compile/limits.hpp"
#include "compile/menus.hpp"
#include "compile/operands.hpp"
#include "compile/pauses.hpp"
#include "compile/prose.hpp"
#include "compile/routines.hpp"
#include "compile/sounds.hpp"
#include "compile/timers.hpp"

namespace faden::compiler {
namespace {

// Reads the statements of one block. Its scope grows with each `let`.
class BlockReader {
 public:
  BlockReader(Compilation& c, const Lines& lines, Scope scope)
      : c_(c), lines_(lines), scope_(std::move(scope)) {}

  StmtId read() {
    Steps steps(c_);
    while (at_ < lines_.size()) {
      if (lines_[at_]->is_prose())
        steps.add(prose());
      else
        steps.add(is_at_choice() ? menu() : statement());
      scope_.is_resumed |= steps.has_paused();
    }
    return steps.finish();
  }

 private:
  enum class Keyword : std::uint8_t {
    if_,
    once,
    undo,
    for_,
    in,
    cycle,
    award,
    cancel,
    call,
    return_,
    jump,
    back,
    continue_,
    let,
    do_,
    set,
    move,
    walk,
    step,
    clear,
    error,
    missing,
    untranslated
  };
  static constexpr std::array<std::string_view, 23> keywords{
      "if",   "once",   "undo", "for",   "in",       "cycle",   "award",       "cancel",
      "call", "return", "->",   "back",  "continue", "let",     "do",          "set",
      "move", "walk",   "step", "clear", "error",    "missing", "untranslated"};

  StmtId prose() {
    const Line* first = lines_[at_];
    std::size_t count = 0;
    for (; at_ < lines_.size() && lines_[at_] == first + count && lines_[at_]->is_prose(); ++at_) ++count;
    return read_prose(c_, {first, count}, scope_);
  }

  bool is_at_choice() {
    static constexpr std::array<std::string_view, 2> words{"choice", "answer"};
    if (at_ == lines_.size() || !scope_.may_ask || !scope_.no_effects.empty()) return false;
    c_.index.offer_at(*lines_[at_], std::span(words).first(1));
    return is_among(keyword_of(*lines_[at_]), words);
  }

  StmtId menu() {
    Lines group;
    while (is_at_choice()) group.push_back(lines_[at_++]);
    Scope inner = scope_;
    return descend(c_, inner, group.front()->pos) ? read_menu(c_, group, inner) : StmtId::nothing;
  }

  StmtId pass_on(const Line& line, Tokens& tokens) {
    if (scope_.is_resumed && scope_.has_nouns) {
      tokens.fail(line.pos, "after a choice or a 'call', the action is over and cannot be passed on",
                  "move this line above them, or into an 'else'");
    }
    ++c_.continues;
    return c_.code.leave(Label::rule);
  }

  StmtId statement() {
    const Line& line = *lines_[at_++];
    Tokens tokens(line, c_);
    const Token first = tokens.peek();
    // It is no effect, so it may stand in a description.
    if (tokens.accept("sound")) {
      const StmtId sound = read_sound(c_, tokens);
      tokens.expect_end();
      expect_no_block(c_, line);
      return sound;
    }
    // Any other `in` is more likely meant for an exit or an item's start.
    if (first.key == "in" && !is_timer(tokens)) {
      reject(first, false);
      return {};
    }
    const auto index =
        tokens.accept_one_of(std::span(keywords).first(scope_.no_effects.empty() ? keywords.size() : 1));
    if (!index) {
      reject(first, is_among(first.key, keywords));
      return {};
    }
    const auto keyword = static_cast<Keyword>(*index);
    if (keyword > Keyword::cycle) expect_no_block(c_, line);
    const StmtId code = dispatch(keyword, line, tokens);
    tokens.expect_end();
    return code;
  }

  StmtId dispatch(Keyword keyword, const Line& line, Tokens& tokens) {
    switch (keyword) {
      case Keyword::if_: return conditional(line, tokens);
      case Keyword::once: return once(line);
      case Keyword::cycle: return cycle(line);
      case Keyword::jump: return jump_to(c_, read_place(c_, tokens, scope_), line.pos);
      case Keyword::back: return go_back(c_);
      case Keyword::continue_: return pass_on(line, tokens);
      case Keyword::call: return read_call(c_, line, tokens, scope_);
      case Keyword::return_: return read_return(c_, line, scope_);
      case Keyword::let: return let(tokens);
      case Keyword::do_: return read_do(c_, line, tokens, scope_);
      case Keyword::for_: return loop(line, tokens);
      case Keyword::in: return read_timer(c_, line, tokens, scope_);
      case Keyword::cancel: return read_cancel(c_, tokens);
      case Keyword::award: return read_award(c_, line, tokens, scope_);
      case Keyword::set: return read_set(c_, tokens, scope_);
      case Keyword::move: return read_move(c_, tokens, scope_);
      case Keyword::walk: return read_walk(c_, tokens, scope_);
      case Keyword::step: return read_step(c_, tokens, scope_);
      case Keyword::undo: return undo(line, tokens);
      case Keyword::clear: return for_shell(line, SiteKind::clear);
      case Keyword::error: return gap(line, tokens, RemarkKind::runtime_error);
      case Keyword::missing: return gap(line, tokens, RemarkKind::broken_link);
      default: return gap(line, tokens, RemarkKind::untranslated);
    }
  }

  void reject(const Token& word, bool is_effect) {
    std::string message = fmt::format("'{}' starts no line that can stand here", word.text);
    std::string hint = "start prose with '|'";
    if (is_effect) {
      message = fmt::format("{} can hold only prose and 'if'", scope_.no_effects);
      hint = "put effects into a rule, such as 'on enter' or 'on examine'";
    } else if (word.key == "else" || word.key == "elif") {
      message = fmt::format("this '{}' follows no 'if'", word.key);
      hint = "indent it exactly as far as its 'if'";
    } else if (word.key == "choice" || word.key == "answer" || word.key == "on") {
      hint = fmt::format("put it directly under its place, with its condition as in '{} … if …'", word.key);
    } else if (const Symbol* symbol = find_symbol(c_.names, word.key);
               symbol != nullptr && symbol->kind == NameKind::variable) {
      hint = "change a variable with 'set'";
    } else if (const auto guessed = hint_for_guess(GuessAt::line_start, word.text)) {
      hint = *guessed;
    } else if (word.text == word.key) {  // With a capital, it is more likely a sentence than a slip.
      std::vector<std::string> known{"choice",  "else",   "elif",     "dark",      "picture", "fixed",
                                     "scenery", "person", "wearable", "container", "surface", "openable",
                                     "locked",  "light",  "carried",  "words",     "gender"};
      known.insert(known.end(), keywords.begin(), keywords.end());
      known.insert(known.end(), direction_names.begin(), direction_names.end());
      std::erase(known, word.key);
      hint = c_.diagnostics.suggest(word.text, known, hint);
    }
    c_.diagnostics.report(word.pos, message, hint);
  }

  StmtId branch(const Line& line, Scope inner, int deeper = 0) {
    if (line.block.empty())
      c_.diagnostics.report(line.pos, "this line needs a block", "indent what belongs to it");
    inner.depth += deeper;
    if (!descend(c_, inner, line.pos)) return {};
    const SiteId site = enter_site(c_, line, SiteKind::branch, inner);
    return c_.code.site(site, read_statements(c_, lines_of(line), std::move(inner)));
  }

  const Line* following(std::string_view keyword) {
    if (at_ == lines_.size()) return nullptr;
    c_.index.offer_at(*lines_[at_], {&keyword, 1});
    return keyword_of(*lines_[at_]) == keyword ? lines_[at_++] : nullptr;
  }

  StmtId otherwise(int deeper = 0) {
    const Line* line = following("else");
    if (line == nullptr) return {};
    Tokens tokens(*line, c_);
    tokens.next();
    if (tokens.sees("if")) tokens.fail(line->pos, "'else' takes no condition", "write 'elif'");
    tokens.expect_end();
    return branch(*line, scope_, deeper);
  }

  StmtId conditional(const Line& line, Tokens& tokens) {
    std::vector<std::pair<ExprId, StmtId>> arms;
    const auto add_arm = [&](const Line& head, Tokens& rest) {
      const ExprId condition = read_condition(c_, rest, scope_);
      rest.expect_end();
      arms.emplace_back(condition, branch(head, scope_, static_cast<int>(arms.size())));
    };
    add_arm(line, tokens);
    while (const Line* next = following("elif")) {
      Tokens rest(*next, c_);
      rest.next();
      add_arm(*next, rest);
    }
    StmtId code = otherwise(static_cast<int>(arms.size()));
    for (; !arms.empty(); arms.pop_back()) code = c_.code.branch(arms.back().first, arms.back().second, code);
    return code;
  }

  static std::string_view first_text(const Line& line) {
    return line.block.empty() ? "" : line.block.front().text;
  }

  StmtId once(const Line& line) {
    const VarId done = hidden_variable(c_, line, scope_, VarRole::once, first_text(line), 1);
    const StmtId first_time = c_.code.sequence({c_.code.assign(done, ExprId::one), branch(line, scope_)});
    return c_.code.branch(c_.code.variable(done), otherwise(), first_time);
  }

  StmtId cycle(const Line& line) {
    std::vector<Case> cases;
    for (const Line& inner : line.block) {
      if (inner.is_prose())
        cases.push_back({std::ssize(cases), read_prose(c_, {&inner, 1}, scope_)});
      else
        c_.diagnostics.report(inner.pos, "a cycle holds nothing but lines of prose",
                              "move this line out of it");
    }
    if (line.block.empty())
      c_.diagnostics.report(line.pos, "this cycle is empty", "indent lines of prose under it");
    Builder& code = c_.code;
    const int count = static_cast<int>(cases.size());
    const VarId turn = hidden_variable(c_, line, scope_, VarRole::cycle, first_text(line), count - 1);
    const ExprId next = code.apply(Op::remainder, code.apply(Op::add, code.variable(turn), ExprId::one),
                                   code.constant(count));
    return code.narrate(
        code.sequence({code.select(code.variable(turn), std::move(cases)), code.assign(turn, next)}));
  }

  StmtId let(Tokens& tokens) {
    const auto name = tokens.expect_name("a name");
    tokens.expect("=");
    const Typed value = read_expression(c_, tokens, scope_);
    if (!name) return {};
    if (may_name_value(c_, tokens, scope_, *name) && (value.type == Type::noun || value.type == Type::text))
      tokens.fail(name->pos, "'let' cannot name an item or a text", "use it directly");
    if (std::ssize(scope_.lets) >= limits::lets) return {};
    return bind_let(c_, scope_, *name, tokens.failed() ? Typed{} : value);
  }

  StmtId loop(const Line& line, Tokens& tokens) {
    Steps rounds(c_);
    read_for_each(c_, tokens, scope_, [&](ExprId, ExprId condition, const Scope& inner) {
      if (!may_copy(c_, line, line.pos)) tokens.give_up();
      if (!tokens.failed()) rounds.add(c_.code.branch(condition, branch(line, inner)));
    });
    return rounds.finish();
  }

  StmtId undo(const Line& line, Tokens& tokens) {
    return for_shell(line, tokens.accept("visit") ? SiteKind::undo_visit : SiteKind::undo);
  }

  StmtId for_shell(const Line& line, SiteKind kind) {
    Scope inner = scope_;
    const SiteId site = enter_site(c_, line, kind, inner);
    const bool has_block = kind != SiteKind::clear && !line.block.empty();
    // The checker replaces the body, which must therefore be a statement of its own.
    return c_.code.site(site, has_block ? branch(line, inner) : c_.code.announce(Tell::line_end));
  }

  // What an importer could not carry over.
  StmtId gap(const Line& line, Tokens& tokens, RemarkKind kind) {
    const std::string text =
        tokens.expect_plain_string(kind == RemarkKind::broken_link ? "a passage's name" : "the cause");
    if (!c_.sites.contains({&line, SiteKind::gap})) add_gap(c_, kind, line.pos, scope_.owner, text);
    Scope inner = scope_;
    const SiteId site = enter_site(c_, line, SiteKind::gap, inner);
    // `untranslated` says nothing, but has a statement of its own, which the checker replaces.
    return c_.code.site(site, kind == RemarkKind::broken_link ? c_.code.message(Message::missing_passage)
                                                              : c_.code.announce(Tell::line_end));
  }

  Compilation& c_;
  const Lines& lines_;
  Scope scope_;
  std::size_t at_ = 0;
};

void append_source(std::string& source, const Line& line) {
  source.append(line.text).push_back('\n');
  for (const Line& inner : line.block) append_source(source, inner);
}

// By this a save still knows a `once` or `cycle` whose text was reworded.
std::string deed_of(const Line& line, std::string_view text) {
  std::string source;
  append_source(source, line);
  if (const std::size_t at = source.find(text); at != std::string::npos) source.erase(at, text.size());
  return trim(source) == line.text ? "" : std::to_string(stable_hash(source));
}

}  // namespace

Lines lines_of(const Line& parent) {
  Lines lines;
  for (const Line& line : parent.block) lines.push_back(&line);
  return lines;
}

StmtId read_statements(Compilation& c, const Lines& lines, Scope scope) {
  return BlockReader(c, lines, std::move(scope)).read();
}

StmtId read_description(Compilation& c, const Lines& lines, Scope scope) {
  scope.no_effects = scope.no_dice = "a description";
  return read_statements(c, lines, std::move(scope));
}

bool descend(Compilation& c, Scope& scope, SourcePos pos) {
  if (++scope.depth <= limits::depth) return true;
  c.diagnostics.report(
      pos, fmt::format("blocks, 'elif's and routines go deeper than the limit of {}", limits::depth));
  return false;
}

bool may_name_value(Compilation& c, Tokens& tokens, const Scope& scope, const Token& name) {
  c.index.mention(name, name.pos);
  if (!is_reserved(name) && name.kind != Token::Kind::number && find_symbol(c.names, name.key) == nullptr)
    return has_room_for_let(tokens, scope, name.pos);
  tokens.fail(name.pos, fmt::format("'{}' already has a meaning", name.text), "choose another name");
  return false;
}

StmtId bind_let(Compilation& c, Scope& scope, const Token& name, Typed value) {
  Builder& code = c.code;
  const Local slot = free_local(scope);
  const ExprId absent = value.type == Type::noun ? code.constant(Noun::none) : code.constant(value.low);
  const StmtId binding = code.bind(slot, code.apply(Op::choose, value.present, value.expr, absent));
  value.expr = code.local(slot);
  scope.lets.push_back({name, slot, value});
  return binding;
}

SiteId enter_site(Compilation& c, const Line& line, SiteKind kind, Scope& scope) {
  const auto [entry, is_new] = c.sites.try_emplace({&line, kind});
  if (is_new)
    entry->second =
        c.world.sites.add({kind, line.pos, scope.site, scope.routines.empty() ? scope.self : Noun::none, {}});
  scope.site = entry->second;
  return entry->second;
}

StmtId as_body(Compilation& c, StmtId statements) {
  return c.code.sequence({c.code.announce(Tell::paragraph_end), c.code.block(Label::rule, statements)});
}

StmtId read_body(Compilation& c, const Line& line, Tokens& rest, const Scope& scope, StmtId last) {
  if (rest.accept("->")) {
    const StmtId jump = jump_to(c, read_place(c, rest, scope), line.pos);
    rest.expect_end();
    if (!line.block.empty())
      rest.fail(line.block.front().pos, "the line above has an arrow, so it takes no block",
                "move its jump to the end of this block");
    return jump;
  }
  rest.expect_end();
  if (line.block.empty())
    rest.fail(line.pos, "this line does nothing", "add '-> PLACE', or indent a block under it");
  Scope inner = scope;
  inner.may_ask = true;
  return as_body(c, c.code.sequence({read_statements(c, lines_of(line), std::move(inner)), last}));
}

StmtId jump_to(Compilation& c, ExprId place, SourcePos pos) {
  return c.code.jump(place, c.world.sites.add({.kind = SiteKind::jump, .pos = pos}));
}

VarId hidden_variable(Compilation& c, const Line& line, const Scope& scope, VarRole role,
                      std::string_view text, int high, int column) {
  const auto [entry, is_new] = c.hidden_variables.try_emplace({&line, scope.owner, column});
  if (is_new) {
    entry->second = c.world.variables.add({.name = scope.owner,
                                           .role = role,
                                           .high = high,
                                           .is_fact = role == VarRole::once,
                                           .pos = line.pos,
                                           .text = std::string(text),
                                           .deed = deed_of(line, text),
                                           .ordinal = c.hidden_counts[{scope.owner, role}]++});
  }
  return entry->second;
}

}  // namespace faden::compiler
