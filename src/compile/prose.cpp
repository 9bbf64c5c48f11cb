#include "compile/prose.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "compile/expressions.hpp"
#include "compile/kinds.hpp"
#include "compile/limits.hpp"
#include "compile/operands.hpp"
#include "compile/statements.hpp"

namespace faden::compiler {
namespace {

struct Piece {
  enum class Kind : std::uint8_t { words, mark, telling, truth, open_if, or_if, otherwise, close_if };
  Kind kind = Kind::words;
  SourcePos pos{};
  std::string words{};  // a mark's stars, which print unless it finds a partner
  bool can_open = false;
  bool can_close = false;
  bool is_paired = false;
  Telling telling{};
  ExprId expr{};
  ExprId present = ExprId::one;
  StmtId before{};  // the test of an `open_if`
  StmtId taken{};   // begins its branch
};

// The modulus and the multiplier of Lehmer's generator "minstd".
constexpr Number chance_modulus = 2'147'483'647;
constexpr Number chance_multiplier = 48'271;

VarId prose_chance(Compilation& c, SourcePos pos) {
  if (!c.world.prose_chance) {
    c.world.prose_chance = c.world.variables.add({.name = "prose_chance",
                                                  .role = VarRole::system,
                                                  .low = 1,
                                                  .high = chance_modulus - 1,
                                                  .first = 1,
                                                  .is_fact = false,
                                                  .pos = pos});
  }
  return *c.world.prose_chance;
}

// Cuts lines of prose into pieces.
class ProseScanner {
 public:
  ProseScanner(Compilation& c, const Scope& scope) : c_(c), scope_(scope) {}

  // Without its line, the text is one that is looked at between moves, and so cannot vary.
  void scan(Quoted source, const Line* line) {
    line_ = line;
    std::string_view rest = source.text;
    SourcePos pos = source.pos;
    while (!rest.empty()) {
      const std::size_t at = source.text.size() - rest.size();
      std::size_t length = 0;
      if (rest.front() == '{')
        length = scan_braces(rest, pos);
      else if (rest.front() == '*')
        length = scan_stars(rest, at == 0 ? ' ' : source.text[at - 1], pos);
      else
        length = scan_words(rest, pos);
      pos.column += count_characters(rest.substr(0, length));
      rest.remove_prefix(length);
    }
  }

  void add(Tell what) { pieces_.push_back({.kind = Piece::Kind::telling, .telling = {what}}); }

  std::vector<Piece> finish() {
    if (!open_ifs_.empty())
      c_.diagnostics.report(open_ifs_.back().pos,
                            fmt::format("this {{{}}} has no {{end}}", open_ifs_.back().word),
                            "close it with {end}");
    for (; !open_ifs_.empty(); open_ifs_.pop_back()) pieces_.push_back({Piece::Kind::close_if});
    return std::move(pieces_);
  }

 private:
  struct OpenIf {
    SourcePos pos;
    std::string word;  // if, first or any
    bool has_else = false;
    std::vector<std::size_t> options{};  // the pieces that begin those of an {any}
  };

  std::size_t scan_words(std::string_view rest, SourcePos pos) {
    std::string words;
    std::size_t at = 0;
    while (at < rest.size() && rest[at] != '{' && rest[at] != '*') {
      const std::size_t end = std::min(rest.find_first_of("{*\\", at), rest.size());
      words += rest.substr(at, end - at);
      at = end;
      if (at == rest.size() || rest[at] != '\\') break;
      const auto character = at + 1 < rest.size() ? escaped(rest[at + 1]) : std::nullopt;
      if (character)
        words += *character;
      else
        report_bad_escape(c_.diagnostics,
                          {pos.file, pos.line, pos.column + count_characters(rest.substr(0, at))});
      at += character ? 2 : 1;
    }
    pieces_.push_back({Piece::Kind::words, pos, printable(words)});
    return at;
  }

  std::size_t scan_stars(std::string_view rest, char before, SourcePos pos) {
    const std::size_t count = std::min(rest.find_first_not_of('*'), rest.size());
    const bool is_mark = count <= 3;
    const bool can_open = is_mark && count < rest.size() && rest[count] != ' ';
    const bool can_close = is_mark && before != ' ';
    if (count == 3) pieces_.push_back({Piece::Kind::mark, pos, "*", can_open, can_close});
    pieces_.push_back(
        {Piece::Kind::mark, pos, std::string(count == 3 ? 2 : count, '*'), can_open, can_close});
    return count;
  }

  std::size_t scan_braces(std::string_view rest, SourcePos pos) {
    const std::size_t end = rest.find('}');
    if (end == std::string_view::npos) {
      c_.diagnostics.report(pos, "this '{' is not closed on its line",
                            "close it with '}', or write \\{ for the sign itself");
      return rest.size();
    }
    Tokens tokens(Quoted{rest.substr(1, end - 1), {pos.file, pos.line, pos.column + 1}}, c_);
    if (accept_lead(tokens, "list"))
      scan_list(tokens, pos);
    else if (accept_lead(tokens, "bar"))
      scan_bar(tokens, pos);
    else if (!scan_varying(tokens, pos, rest) && !scan_branching(tokens, pos))
      scan_value(tokens, pos);
    tokens.expect_end();
    return end + 1;
  }

  // A story may have a name of its own like this word. What follows such a name is an operator.
  static bool accept_lead(Tokens& tokens, std::string_view word) {
    static constexpr std::array<std::string_view, 6> operators{"and", "or", "in", "is", "at", "with"};
    const Token& next = tokens.peek(1);
    tokens.offer(word);
    return (next.key == "(" || (next.is_name() && !is_among(next.key, operators))) && tokens.accept(word);
  }

  void scan_list(Tokens& tokens, SourcePos pos) {
    read_for_each(c_, tokens, scope_, [&](ExprId item, ExprId condition, const Scope&) {
      pieces_.push_back(
          {.kind = Piece::Kind::telling, .telling = {Tell::list_entry}, .expr = item, .present = condition});
    });
    Telling form = item_form(tokens);
    form.what = Tell::list_end;
    if (form.article == Article::none) form.article = Article::indefinite;
    pieces_.push_back({.kind = Piece::Kind::telling, .pos = pos, .telling = form});
  }

  void scan_bar(Tokens& tokens, SourcePos pos) {
    const SourcePos name = tokens.peek().pos;
    const VariableChoice choice = read_variable(c_, tokens, scope_);
    const Type type = value_of(c_, choice).type;
    if (type != Type::number && type != Type::unknown) tokens.fail(name, "only a number has a bar");
    if (tokens.failed()) return;
    for (const auto& [item, symbol] : choice.options) {
      pieces_.push_back({.kind = Piece::Kind::telling,
                         .pos = pos,
                         .telling = {Tell::bar, symbol->index},
                         .present = item == Noun::none ? ExprId::one : c_.code.is(choice.noun.expr, item)});
    }
  }

  bool may_branch(Tokens& tokens, SourcePos pos) {
    if (++branches_ <= limits::depth && std::ssize(open_ifs_) < limits::nesting) return true;
    tokens.fail(pos, fmt::format("this prose passes the limit of {} {{if}}s, or of {} inside each other",
                                 limits::depth, limits::nesting));
    return false;
  }

  // {first}, {any} and {or}.
  bool scan_varying(Tokens& tokens, SourcePos pos, std::string_view rest) {
    static constexpr std::array<std::string_view, 3> words{"first", "any", "or"};
    const std::string word = tokens.peek().key;
    const bool is_own = find_symbol(c_.names, word) != nullptr || find_let(scope_, word) != nullptr;
    if (is_own || tokens.peek(1).kind != Token::Kind::end || !tokens.accept_one_of(words)) return false;
    if (line_ == nullptr)
      tokens.fail(pos, fmt::format("{{{}}} cannot stand in a title, a label or the status line", word),
                  "choose with {if}");
    else if (word == "or" && (open_ifs_.empty() || open_ifs_.back().word != "any"))
      tokens.fail(pos, "this {or} belongs to no {any}", "write {any}…{or}…{end}");
    if (tokens.failed() || !may_branch(tokens, pos)) return true;
    Builder& code = c_.code;
    if (word != "or") open_ifs_.push_back({pos, word});
    if (word == "first") {
      const VarId shown = hidden_variable(c_, *line_, scope_, VarRole::cycle, rest, 1, pos.column);
      pieces_.push_back({.kind = Piece::Kind::open_if,
                         .expr = code.negation(code.variable(shown)),
                         .taken = code.assign(shown, ExprId::one)});
      return true;
    }
    open_ifs_.back().options.push_back(pieces_.size());
    pieces_.push_back({word == "any" ? Piece::Kind::open_if : Piece::Kind::or_if});
    return true;
  }

  // Only at its end is it known how many there are to choose from.
  void settle_options(const OpenIf& any) {
    Builder& code = c_.code;
    const VarId chance = prose_chance(c_, any.pos);
    const ExprId product = code.apply(Op::multiply, code.variable(chance), code.constant(chance_multiplier));
    pieces_[any.options.front()].before =
        code.assign(chance, code.apply(Op::remainder, product, code.constant(chance_modulus)));
    const ExprId chosen =
        code.apply(Op::remainder, code.variable(chance), code.constant(std::ssize(any.options)));
    for (int index = 0; index < std::ssize(any.options); ++index)
      pieces_[any.options[index]].expr = code.is(chosen, index);
  }

  bool scan_branching(Tokens& tokens, SourcePos pos) {
    const bool stands_alone = tokens.peek(1).kind == Token::Kind::end;
    const bool is_elif = tokens.sees("elif") && !stands_alone;
    const bool is_closer = stands_alone && (tokens.sees("else") || tokens.sees("end"));
    if (tokens.sees("if") || is_elif) {
      if (!may_branch(tokens, pos)) return true;
    } else if (!is_closer || (open_ifs_.empty() && find_symbol(c_.names, tokens.peek().key) != nullptr)) {
      return false;
    }
    const Token word = tokens.next();
    if (word.key == "if") {
      open_ifs_.push_back({pos, word.key});
      pieces_.push_back({.kind = Piece::Kind::open_if, .expr = read_condition(c_, tokens, scope_)});
    } else if (open_ifs_.empty() ||
               (word.key != "end" && (open_ifs_.back().has_else || open_ifs_.back().word == "any"))) {
      tokens.fail(pos, fmt::format("this {{{}}} belongs to no {{if}}", word.key),
                  "write {if …}…{else}…{end}");
    } else if (is_elif) {
      pieces_.push_back({.kind = Piece::Kind::or_if, .expr = read_condition(c_, tokens, scope_)});
    } else if (word.key == "else") {
      open_ifs_.back().has_else = true;
      pieces_.push_back({Piece::Kind::otherwise});
    } else {
      if (open_ifs_.back().word == "any") settle_options(open_ifs_.back());
      open_ifs_.pop_back();
      pieces_.push_back({Piece::Kind::close_if});
    }
    return true;
  }

  void scan_value(Tokens& tokens, SourcePos pos) {
    const Typed value = read_expression(c_, tokens, scope_);
    Piece piece{.kind = Piece::Kind::telling,
                .pos = pos,
                .telling = {Tell::number},
                .expr = value.expr,
                .present = value.present};
    switch (value.type) {
      case Type::truth: piece.kind = Piece::Kind::truth; break;
      case Type::list: piece.telling = {Tell::list_value, value.variable}; break;
      case Type::text: piece.telling = {Tell::typed_text, value.variable}; break;
      case Type::noun: piece.telling = item_form(tokens); break;
      case Type::place:
        if (!scope_.no_places.empty())
          tokens.fail(pos, fmt::format("a place cannot be printed in {}", scope_.no_places),
                      "write its words out");
        piece.telling = {Tell::place_name};
        break;
      case Type::unknown: item_form(tokens); break;
      case Type::number: break;
    }
    pieces_.push_back(std::move(piece));
  }

  static Telling item_form(Tokens& tokens) {
    Telling telling{Tell::item_name};
    if (!tokens.accept(":")) return telling;
    if (tokens.accept("the"))
      telling.article = Article::definite;
    else if (tokens.accept("a"))
      telling.article = Article::indefinite;
    if (telling.article == Article::none || !tokens.at_end()) {
      telling.grammar_case = static_cast<GrammarCase>(tokens.expect_one_of(case_names, "a case").value_or(0));
    }
    return telling;
  }

  Compilation& c_;
  const Scope& scope_;
  const Line* line_ = nullptr;
  std::vector<Piece> pieces_;
  std::vector<OpenIf> open_ifs_;
  int branches_ = 0;
};

void pair_marks(std::vector<Piece>& pieces) {
  std::array<Piece*, 2> open{};  // for one star, and for two
  for (Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::telling && piece.telling.what == Tell::paragraph_end) open = {};
    if (piece.kind != Piece::Kind::mark || piece.words.size() > 2) continue;
    Piece*& opener = open[piece.words.size() - 1];
    if (opener != nullptr && piece.can_close) {
      piece.is_paired = std::exchange(opener, nullptr)->is_paired = true;
    } else if (piece.can_open) {
      opener = &piece;
    }
  }
}

// Turns pieces into statements.
class ProseWriter {
 public:
  ProseWriter(Builder& code, std::vector<Piece> pieces) : code_(code), pieces_(std::move(pieces)) {
    pair_marks(pieces_);
  }

  // Up to the end, or to the piece that ends this branch.
  StmtId run(std::string* plain = nullptr) {
    std::vector<StmtId> parts;
    for (; at_ < pieces_.size() && pieces_[at_].kind <= Piece::Kind::open_if; ++at_) {
      Piece& piece = pieces_[at_];
      if (piece.kind == Piece::Kind::open_if) {
        parts.push_back(piece.before);
        parts.push_back(branches());
      } else if (piece.is_paired) {
        bool& flag = piece.words.size() == 1 ? style_.emphasis : style_.strong;
        flag = !flag;
      } else {
        if (plain != nullptr) *plain += piece.words;
        const bool is_noun = piece.telling.what == Tell::item_name;
        const StmtId typed = is_noun ? code_.tell_typed(piece.expr, style_) : StmtId::nothing;
        parts.push_back(code_.branch(piece.present, tell(piece), typed));
      }
    }
    return code_.sequence(parts);
  }

 private:
  StmtId branches() {
    const Piece& head = pieces_[at_++];
    const StmtId body = code_.sequence({head.taken, run()});
    if (head.kind == Piece::Kind::otherwise) return body;
    return code_.branch(head.expr, body,
                        pieces_[at_].kind == Piece::Kind::close_if ? StmtId::nothing : branches());
  }

  StmtId tell(Piece& piece) {
    const auto words = [&](std::string text) { return code_.tell_text(std::move(text), piece.pos, style_); };
    if (piece.kind == Piece::Kind::truth) return code_.branch(piece.expr, words("true"), words("false"));
    if (piece.kind != Piece::Kind::telling) return words(std::move(piece.words));
    piece.telling.style = style_;
    return code_.tell(piece.telling, piece.expr);
  }

  Builder& code_;
  std::vector<Piece> pieces_;
  std::size_t at_ = 0;
  Style style_;
};

}  // namespace

StmtId read_prose(Compilation& c, std::span<const Line> lines, const Scope& scope) {
  const Scope inner = scope.without_dice("prose");
  ProseScanner scanner(c, inner);
  for (const Line& line : lines) {
    expect_no_block(c, line);
    const std::string_view text = trim(line.text.substr(1));
    const int skipped = count_characters(line.text.substr(0, line.text.size() - text.size()));
    scanner.scan({text, {line.pos.file, line.pos.line, line.pos.column + skipped}}, &line);
    scanner.add(text.empty() ? Tell::paragraph_end : Tell::line_end);
  }
  return c.code.narrate(ProseWriter(c.code, scanner.finish()).run());
}

Caption read_caption(Compilation& c, Quoted string, const Scope& scope, const Line* line) {
  const Scope inner = scope.without_dice("a text");
  ProseScanner scanner(c, inner);
  scanner.scan(string, line);
  Caption caption;
  caption.code = c.code.narrate(ProseWriter(c.code, scanner.finish()).run(&caption.plain));
  return caption;
}

}  // namespace faden::compiler
