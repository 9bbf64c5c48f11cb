#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/program.hpp"

// Text that is only shown is asked for as such. Where it is compared, each text that counts is an answer, and
// all others are one.
namespace faden::twine {
namespace {

constexpr const char* prompt_is_open = "_open prompt#";

bool is_prompt(const Node& node) { return node.kind == Kind::input && node.is(Trait::modal); }

bool holds_prompt(const Nodes& nodes) {
  return std::ranges::any_of(nodes, [](const Node& node) {
    return is_prompt(node) || (!is_deferred(node) && holds_prompt(node.body));
  });
}

std::string letters_of(std::string_view text) {
  std::string letters;
  while (!text.empty()) {
    if (const char32_t character = pop_character(text); is_letter_or_digit(character))
      append_character(letters, character);
  }
  return fold_word(letters);
}

class InputLowering {
 public:
  InputLowering(const Nodes& page, const Observed& observed) : observed_(observed) {
    each_node(page, [&](const Node& node) { choices_ += is_deferred(node) ? 1 : 0; });
  }

  // Makes all that follows a prompt a part of it, in each arm that has one.
  void suspend(Nodes& nodes) {
    for (auto node = nodes.begin(); node != nodes.end(); ++node) {
      if (!is_prompt(*node) && (is_deferred(*node) || !holds_prompt(node->body))) {
        suspend(node->body);
        continue;
      }
      Nodes rest(std::make_move_iterator(node + 1), std::make_move_iterator(nodes.end()));
      nodes.erase(node + 1, nodes.end());
      Node& last = nodes.back();
      if (last.kind != Kind::branch) {
        append(last.body, std::move(rest));
        suspend(last.body);
        return;
      }
      if (!is_else(last.body.back())) last.body.push_back(arm_node(last.at, constant(true), {}));
      for (Node& arm : last.body) {
        append(arm.body, has_room_for(rest) ? rest : only(too_many_prompts(last.at)));
        suspend(arm.body);
      }
      return;
    }
  }

  void lower(Nodes& nodes, bool has_prompts) {
    rewrite(nodes, [&](Node& node) {
      lower(node.body, has_prompts);
      if (node.kind == Kind::input) return answers_to(node);
      if (node.kind == Kind::action && has_prompts)
        node.value = conjunction(std::move(node.value), negation(variable(prompt_is_open)));
      return only(std::move(node));
    });
  }

 private:
  static Node too_many_prompts(Spot at) {
    return untranslated(at, "too many prompts follow each other here");
  }

  bool has_room_for(const Nodes& nodes) {
    each_node(nodes, [&](const Node&) { --nodes_left_; });
    return nodes_left_ > 0;
  }

  Node reply(const Node& input, Trigger trigger, std::string text, Expr value) {
    const Spot at = input.at;
    Node action = action_node(at, {}, only(set_node(at, input.text, std::move(value))), trigger);
    action.text = std::move(text);
    action.repeats = !is_prompt(input);
    if (is_prompt(input)) {
      action.value = is_value(variable(prompt_is_open), Integer{input.id});
      action.body.push_back(set_node(at, prompt_is_open, number(0)));
    }
    append(action.body, has_room_for(input.body) ? input.body : only(too_many_prompts(at)));
    return action;
  }

  Nodes answers_to(Node& input) {
    const Spot at = input.at;
    input.id = ++inputs_;
    Nodes out = only(is_prompt(input) ? set_node(at, prompt_is_open, number(input.id))
                                      : set_node(at, input.text, input.value));
    if (input.is(Trait::numeric)) {
      out.push_back(reply(input, Trigger::answer, "", variable(input.text)));
      prepend(out.back().body,
              only(untranslated(
                  at, fmt::format("the number that is typed into {} is not followed", input.text))));
      return out;
    }
    const std::set<Constant>& compared = observed_.at({}, input.text);
    const bool may_be_empty = compared.contains("");
    if (compared.size() == (may_be_empty ? 1U : 0U)) {
      out.push_back(reply(input, Trigger::asks, input.text, constant(Typed{input.text})));
      out.back().label =
          is_prompt(input) ? input.label : only(text_node(at, "Type in: " + input.text.substr(1)));
    } else {
      append(out, input.label);
      add_answers(input, compared, out);
    }
    if (may_be_empty && (!input.body.empty() || !is_literal(input.value, ""))) {
      out.push_back(reply(input, Trigger::button, "", constant("")));
      out.back().label = only(text_node(at, "Type nothing"));
    }
    // The only reply is used up by itself.
    if (out.size() == 2) out.back().value = constant(true);
    return out;
  }

  // faden's answers ignore case, and a page has one set of them.
  void add_answers(const Node& input, const std::set<Constant>& compared, Nodes& out) {
    const bool is_shared = !answered_.empty() && answered_ != input.text && !is_prompt(input);
    if (is_shared) out.push_back(untranslated(input.at, "several text fields of one passage are tested"));
    answered_ = input.text;
    std::set<std::string> taken;
    for (const Constant& answer : compared) {
      const std::string text = shown(answer);
      if (text.empty()) continue;
      // A number that a choice may have is taken for that.
      const bool is_choice = parse_integer(trim(text)).value_or(INT64_MAX) <= choices_ + std::ssize(compared);
      const std::string letters = letters_of(text);
      const bool is_typable = !is_choice && !letters.empty() &&
                              text.find_first_of("\n@") == std::string::npos && taken.insert(letters).second;
      out.push_back(reply(input, is_typable ? Trigger::answer : Trigger::button, text, constant(text)));
      if (!is_typable)
        out.back().label = only(text_node(input.at, fmt::format("Type \"{}\"", excerpt(text))));
    }
    out.push_back(reply(input, Trigger::answer, "", constant(Typed{input.text})));
  }

  const Observed& observed_;
  std::string answered_;
  Integer choices_ = 0;
  int inputs_ = 0;
  int nodes_left_ = 20'000;
};

}  // namespace

void lower_inputs(Nodes& body, const Observed& observed) {
  if (!holds_any(body, {Kind::input})) return;
  bool has_prompts = false;
  each_node(body, [&](const Node& node) { has_prompts = has_prompts || is_prompt(node); });
  InputLowering lowering(body, observed);
  if (has_prompts) lowering.suspend(body);
  lowering.lower(body, has_prompts);
}

}  // namespace faden::twine
