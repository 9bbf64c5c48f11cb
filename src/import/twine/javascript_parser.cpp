#include <map>
#include <optional>
#include <set>
#include <utility>

#include "import/twine/javascript.hpp"
#include "import/twine/javascript_tokens.hpp"

// Patterns and parameters are read as the expressions that they look like, so this takes a little more than
// JavaScript does.
namespace faden::twine {
namespace {

using Type = Js::Type;

// Later passes recurse over the tree.
constexpr int max_js_depth = 400;

const std::map<std::string_view, std::string_view> twinescript_words{
    {"to", "="}, {"eq", "=="},  {"neq", "!="}, {"is", "==="}, {"isnot", "!=="}, {"gt", ">"},
    {"lt", "<"}, {"gte", ">="}, {"lte", "<="}, {"and", "&&"}, {"or", "||"},     {"not", "!"}};

const std::map<std::string_view, int> binary_ranks{
    {"??", 1}, {"||", 2},         {"&&", 3},  {"|", 4},  {"^", 5},   {"&", 6},  {"==", 7},
    {"!=", 7}, {"===", 7},        {"!==", 7}, {"<", 8},  {">", 8},   {"<=", 8}, {">=", 8},
    {"in", 8}, {"instanceof", 8}, {"<<", 9},  {">>", 9}, {">>>", 9}, {"+", 10}, {"-", 10},
    {"*", 11}, {"/", 11},         {"%", 11},  {"**", 12}};

template <class... Parts>
Js js_node(Type type, std::string_view text, Parts... parts) {
  Js node{type, std::string(text)};
  (node.parts.push_back(std::move(parts)), ...);
  return node;
}

Js js_value(Constant value) { return {Type::value, "", {}, std::move(value)}; }

class JsParser {
 public:
  JsParser(std::string_view source, bool is_twinescript) : source_(source), is_twinescript_(is_twinescript) {
    read_from(0);
  }

  ParsedScript script() {
    Js all = statements();
    if (token_.type != JsToken::Type::end) fail();
    if (failed_) return {std::nullopt, is_too_deep_};
    return {std::move(all)};
  }

 private:
  void read_from(std::size_t at, bool expects_operand = false) {
    token_ = failed_ ? JsToken{} : js_token_at(source_, at, expects_operand);
    word_ = token_.type == JsToken::Type::word ? token_.text : "";
    const auto sign = is_twinescript_ ? twinescript_words.find(word_) : twinescript_words.end();
    if (sign == twinescript_words.end()) return;
    token_.type = JsToken::Type::symbol;
    token_.text = sign->second;
    if (const JsToken next = js_token_at(source_, token_.end, false); word_ == "is" && next.text == "not") {
      token_.text = "!==";
      token_.end = next.end;
    }
  }

  JsToken take() {
    JsToken taken = token_;
    read_from(taken.end);
    return taken;
  }

  bool sees(std::string_view text) const {
    return token_.text == text && token_.type != JsToken::Type::value;
  }
  bool at_end() const { return token_.type == JsToken::Type::end; }
  JsToken next() const { return js_token_at(source_, token_.end, false); }

  bool take(std::string_view text) {
    if (!sees(text)) return false;
    take();
    return true;
  }

  void expect(std::string_view text) {
    if (!take(text)) fail();
  }

  // After a failure there are no more tokens, so every loop ends.
  Js fail() {
    failed_ = true;
    token_ = {};
    word_ = {};
    return {};
  }

  bool descend() {
    if (++depth_ <= max_js_depth) return true;
    is_too_deep_ = is_too_deep_ || !failed_;
    fail();
    return false;
  }

  Js statements() {
    Js all{Type::sequence};
    while (!at_end() && !sees("}")) {
      if (!take(";")) all.parts.push_back(statement());
    }
    return all;
  }

  Js block() {
    expect("{");
    Js all = statements();
    expect("}");
    return all;
  }

  bool at_statement_end() const { return at_end() || sees(";") || sees("}") || token_.starts_line; }

  Js statement() {
    const int depth = depth_;
    Js result = descend() ? bare_statement() : Js{};
    depth_ = depth;
    return result;
  }

  Js bare_statement() {
    if (sees("{")) return block();
    if (take(";")) return {Type::sequence};
    if (sees("function") || sees("class") || (sees("async") && next().text == "function")) {
      Js definition = primary();
      const std::string name = definition.text;
      return js_node(Type::declaration, "",
                     js_node(Type::assign, "=", Js{Type::name, name}, std::move(definition)));
    }
    if (auto compound = compound_statement()) return *std::move(compound);
    Js result;
    if (sees("return") || sees("throw") || sees("break") || sees("continue")) {
      result = {Type::statement, std::string(take().text)};
      if (!at_statement_end()) result.parts.push_back(expression());
    } else {
      result = declaration_or_expression();
    }
    if (result.type == Type::name && take(":")) return js_node(Type::statement, "label", statement());
    if (!at_statement_end()) return fail();
    take(";");
    return result;
  }

  Js declaration_or_expression() {
    if (!take("var") && !take("let") && !take("const")) return expression();
    Js all{Type::declaration};
    do {
      all.parts.push_back(assignment());
    } while (take(","));
    return all;
  }

  Js bracketed() {
    expect("(");
    Js inner = expression();
    expect(")");
    return inner;
  }

  std::optional<Js> compound_statement() {
    static const std::set<std::string_view> keywords{"if", "while", "with", "for", "do", "try", "switch"};
    if (!keywords.contains(word_)) return std::nullopt;
    Js result{Type::statement, std::string(take().text)};
    if (result.text == "for") {
      loop_head(result);
    } else if (result.text == "try") {
      result.parts.push_back(block());
      if (take("catch")) {
        if (sees("(")) result.parts.push_back(bracketed());
        result.parts.push_back(block());
      }
      if (take("finally")) result.parts.push_back(block());
      return result;
    } else if (result.text != "do") {
      result.parts.push_back(bracketed());
    }
    result.parts.push_back(result.text == "switch" ? switch_body() : statement());
    if (result.text == "do" && take("while")) result.parts.push_back(bracketed());
    if (result.text == "if") result.type = Type::if_statement;
    if (result.text == "if" && take("else")) result.parts.push_back(statement());
    return result;
  }

  void loop_head(Js& loop) {
    take("await");
    expect("(");
    while (!at_end() && !sees(")")) {
      if (take(";")) continue;
      Js part = declaration_or_expression();
      // The variable stands for what it goes through, as far as effects go.
      if (take("of")) {
        Js& name = part.type == Type::declaration ? part.parts.front() : part;
        name = js_node(Type::assign, "=", std::move(name), js_node(Type::member, "", expression(), Js{}));
      }
      loop.parts.push_back(std::move(part));
    }
    expect(")");
  }

  Js switch_body() {
    Js all{Type::sequence};
    expect("{");
    while (!at_end() && !sees("}")) {
      const bool is_label = sees("case") || sees("default");
      if (take("case") || !take("default")) all.parts.push_back(is_label ? expression() : statement());
      if (is_label) expect(":");
    }
    expect("}");
    return all;
  }

  Js expression() {
    Js first = assignment();
    if (!sees(",")) return first;
    Js all = js_node(Type::sequence, "", std::move(first));
    while (take(",")) all.parts.push_back(assignment());
    return all;
  }

  Js assignment() {
    const int depth = depth_;
    Js result = descend() && descend() ? bare_assignment() : Js{};
    depth_ = depth;
    return result;
  }

  Js bare_assignment() {
    if (take("...")) return js_node(Type::spread, "", assignment());
    if (sees("async") && (next().text == "(" || next().type == JsToken::Type::word)) take();
    Js left = operation(1);
    if (take("=>")) return js_node(Type::function, "", std::move(left), sees("{") ? block() : assignment());
    if (take("?")) {
      left = js_node(Type::conditional, "", std::move(left), assignment());
      expect(":");
      left.parts.push_back(assignment());
      return left;
    }
    const bool assigns = token_.type == JsToken::Type::symbol && token_.text.ends_with('=') &&
                         !binary_ranks.contains(token_.text);
    if (!assigns) return left;
    const bool is_target = left.type == Type::name || left.type == Type::member || left.type == Type::array ||
                           left.type == Type::object;
    if (!is_target) return fail();
    const std::string_view sign = take().text;
    return js_node(Type::assign, sign, std::move(left), assignment());
  }

  Js operation(int rank) {
    const int depth = depth_;
    Js left = prefixed();
    for (;;) {
      const auto found =
          token_.type == JsToken::Type::value ? binary_ranks.end() : binary_ranks.find(token_.text);
      if (found == binary_ranks.end() || found->second < rank || !descend()) break;
      take();
      left = js_node(Type::binary, found->first, std::move(left),
                     operation(found->second + (found->first == "**" ? 0 : 1)));
    }
    depth_ = depth;
    return left;
  }

  Js prefixed() {
    static const std::set<std::string_view> signs{"!",      "-",     "+",     "~",  "typeof", "void",
                                                  "delete", "await", "yield", "++", "--"};
    const bool tests_definition = is_twinescript_ && (sees("def") || sees("ndef"));
    if (!tests_definition && (token_.type == JsToken::Type::value || !signs.contains(token_.text))) {
      Js operand = suffixed(true);
      if ((!sees("++") && !sees("--")) || token_.starts_line) return operand;
      return js_node(Type::update, take().text, std::move(operand));
    }
    if (!descend()) return {};
    const std::string_view sign = take().text;
    Js result = js_node(sign == "++" || sign == "--" ? Type::update : Type::unary, sign, prefixed());
    result.value = true;
    return result;
  }

  void add_list(Js& node, std::string_view closer) {
    while (!at_end() && !sees(closer)) {
      node.parts.push_back(sees(",") ? js_value(Nothing::unset) : assignment());
      if (!take(",")) break;
    }
    expect(closer);
  }

  Js suffixed(bool takes_calls) {
    const int depth = depth_;
    Js value = primary();
    while (descend()) {
      const bool is_optional = take("?.");
      if (takes_calls && take("(")) {
        value = js_node(Type::call, "", std::move(value));
        add_list(value, ")");
      } else if (take("[")) {
        value = js_node(Type::member, "", std::move(value), expression());
        expect("]");
      } else if (is_optional || take(".")) {
        value = word_.empty() ? fail()
                              : js_node(Type::member, "", std::move(value), js_value(std::string(word_)));
        take();
      } else if (token_.type == JsToken::Type::template_start) {
        value = js_node(Type::call, "", std::move(value), template_string());
      } else {
        break;
      }
      value.value = is_optional;
    }
    depth_ = depth;
    return value;
  }

  Js template_string() {
    Js all{Type::template_string};
    for (;;) {
      JsToken part = js_template_part(source_, token_.end);
      if (part.type == JsToken::Type::wrong) return fail();
      all.parts.push_back(js_value(std::move(part.value)));
      read_from(part.end);
      if (part.text == "`") return all;
      all.parts.push_back(expression());
      if (!sees("}")) return fail();
    }
  }

  Js function_rest(std::string_view name) {
    Js function{Type::function, std::string(name)};
    expect("(");
    add_list(function, ")");
    function.parts.push_back(block());
    return function;
  }

  Js property() {
    if (sees("...")) return assignment();
    const auto is_modifier = [&] {
      const bool may_be = sees("get") || sees("set") || sees("async") || sees("static") || sees("*");
      return may_be && std::string_view("(:,}=;").find(next().text) == std::string_view::npos;
    };
    while (is_modifier()) take();
    const std::string word(word_);
    Js key = js_value(word.empty() ? token_.value : word);
    if (take("[")) {
      key = assignment();
      expect("]");
    } else if (!word.empty() || token_.type == JsToken::Type::value || token_.type == JsToken::Type::opaque) {
      take();
    } else {
      return fail();
    }
    Js value{Type::name, word};
    if (sees("(")) {
      value = function_rest("");
    } else if (take(":") || take("=")) {
      value = assignment();
    }
    return js_node(Type::property, "", std::move(key), std::move(value));
  }

  // Also the body of a class.
  Js object(bool is_class) {
    Js all{Type::object};
    expect("{");
    while (!at_end() && !sees("}")) {
      if (is_class && take(";")) continue;
      all.parts.push_back(property());
      if (!is_class && !take(",")) break;
    }
    expect("}");
    return all;
  }

  Js definition() {
    take("async");
    const bool is_class = take().text == "class";
    take("*");
    const std::string name(word_.empty() || word_ == "extends" ? "" : take().text);
    if (!is_class) return function_rest(name);
    Js base = take("extends") ? suffixed(true) : Js{};
    return js_node(Type::function, name, std::move(base), object(true));
  }

  Js word() {
    static const std::map<std::string_view, Constant> constants{{"true", true},
                                                                {"false", false},
                                                                {"null", Nothing::null},
                                                                {"undefined", Nothing::unset},
                                                                {"NaN", Nothing::not_a_number}};
    if (sees("function") || sees("class") || (sees("async") && next().text == "function"))
      return definition();
    const std::string_view name = take().text;
    if (const auto found = constants.find(name); found != constants.end()) return js_value(found->second);
    if (name != "new" || sees(".")) return {Type::name, std::string(name)};
    Js made = descend() ? js_node(Type::construct, "", suffixed(false)) : Js{};
    if (take("(")) add_list(made, ")");
    return made;
  }

  Js primary() {
    if (sees("/") || sees("/=")) read_from(token_.start, true);
    if (token_.type == JsToken::Type::word) return word();
    if (token_.type == JsToken::Type::template_start) return template_string();
    if (token_.type == JsToken::Type::value) return js_value(take().value);
    if (sees("{")) return object(false);
    const JsToken opener = take();
    if (opener.type == JsToken::Type::opaque) return {};
    if (opener.text != "(" && opener.text != "[") return fail();
    Js all{opener.text == "[" ? Type::array : Type::sequence};
    add_list(all, opener.text == "[" ? "]" : ")");
    if (all.type == Type::sequence && all.parts.empty() && !sees("=>")) return fail();
    return all.type == Type::sequence && all.parts.size() == 1 ? std::move(all.parts.front())
                                                               : std::move(all);
  }

  std::string_view source_;
  bool is_twinescript_;
  JsToken token_;
  std::string_view word_;  // the token as written, if it is a word
  int depth_ = 0;
  bool failed_ = false;
  bool is_too_deep_ = false;
};

}  // namespace

std::string Js::key() const {
  const Js* named = type == Type::member ? &parts[1] : nullptr;
  if (type == Type::property) named = parts.data();
  return named != nullptr && named->type == Type::value ? shown(named->value) : "";
}

ParsedScript parse_javascript(std::string_view source, bool is_twinescript) {
  return JsParser(source, is_twinescript).script();
}

}  // namespace faden::twine
