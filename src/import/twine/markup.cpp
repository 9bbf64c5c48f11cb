#include "import/twine/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {

bool Scanner::take(std::string_view word) {
  if (!sees(word)) return false;
  at += word.size();
  return true;
}

std::optional<std::string_view> Scanner::take_enclosed(std::string_view opener, std::string_view closer) {
  if (!sees(opener) || absent.contains(closer)) return std::nullopt;
  const std::size_t start = at + opener.size();
  const std::size_t end = text.find(closer, start);
  if (end == std::string_view::npos) {
    absent.emplace(closer);
    return std::nullopt;
  }
  at = end + closer.size();
  return text.substr(start, end - start);
}

bool Scanner::descend() {
  if (++depth <= max_markup_depth) return true;
  if (!too_deep) too_deep = spot();
  at = text.size();
  return false;
}

void add_text(Nodes& out, Spot at, std::string_view text) {
  if (out.empty() || out.back().kind != Kind::text) out.push_back(text_node(at, ""));
  out.back().text += text;
}

Nodes read_string(const Scanner& around, Spot at, std::string_view text) {
  Scanner in{text, around.context, around.passage, around.joins_lines, around.depth + 1, 0, at};
  std::map<std::string, Nodes> widgets;
  Nodes nodes = in.is_harlowe() ? read_harlowe(in) : read_sugarcube(in, widgets);
  if (in.too_deep) return only(untranslated(at, "this markup is nested too deeply"));
  return nodes;
}

Nodes printed(const Scanner& around, Spot at, Expr value,
              const std::vector<std::pair<Constant, std::string>>& spellings) {
  if (const auto* text = literal<std::string>(value)) return read_string(around, at, *text);
  Node print{Kind::print, at, "", std::move(value)};
  for (const auto& [meant, words] : spellings)
    print.label.push_back({Kind::text, at, words, constant(meant)});
  return only(std::move(print));
}

Node jump_node(Spot at, Expr target, std::string_view written) {
  return {Kind::jump, at, excerpt(written), std::move(target)};
}

Node link_node(Spot at, Nodes label, Nodes body, Expr target, std::string_view written) {
  body.push_back(with(Trait::own, jump_node(at, std::move(target), written)));
  return action_node(at, std::move(label), std::move(body));
}

Nodes cycling_link(Spot at, const std::string& name, const std::vector<std::pair<Nodes, Expr>>& options,
                   Expr position) {
  const std::string place = fmt::format("_cycle {}", at.offset);
  Nodes out = only(set_node(at, place, std::move(position)));
  Nodes actions;
  for (Integer i = 0; i < std::ssize(options); ++i) {
    const Integer next = (i + 1) % std::ssize(options);
    Nodes shown_first = only({Kind::label, at, "", {}, {}, options[i].first});
    Nodes step = only(set_node(at, place, number(next)));
    if (!name.empty()) {
      shown_first.push_back(set_node(at, name, options[i].second));
      step.push_back(set_node(at, name, options[next].second));
    }
    append(out, when(at, is_value(variable(place), i), std::move(shown_first)));
    Node& action = actions.emplace_back(action_node(at, options[i].first, std::move(step), Trigger::button));
    action.value = is_value(variable(place), i);
    action.repeats = true;
  }
  append(out, std::move(actions));
  return out;
}

std::size_t name_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() &&
         (text[length] == '_' || std::isalnum(static_cast<unsigned char>(text[length])) != 0))
    ++length;
  return length;
}

std::size_t variable_length(std::string_view text) {
  const bool has_sigil = text.starts_with('$') || text.starts_with('_');
  if (!has_sigil || text.size() < 2 || std::isalpha(static_cast<unsigned char>(text[1])) == 0) return 0;
  return 1 + name_length(text.substr(1));
}

std::optional<std::size_t> string_length(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text.front()) return at + 1;
  }
  return std::nullopt;
}

std::optional<Integer> duration_of(std::string_view text) {
  const bool is_short = text.ends_with("ms");
  if (!text.ends_with('s') || text.size() < (is_short ? 3U : 2U)) return std::nullopt;
  const auto amount = to_double(std::string(text.substr(0, text.size() - (is_short ? 2 : 1))));
  if (!amount || std::isnan(*amount) || std::abs(*amount) > 1e6) return std::nullopt;
  return std::llround(*amount * (is_short ? 1 : 1000));
}

}  // namespace faden::twine
