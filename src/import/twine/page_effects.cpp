#include <fmt/core.h>

#include <algorithm>

#include "import/twine/program.hpp"

// What changes the page after it has been shown. faden only ever adds text and choices.
namespace faden::twine {
namespace {

struct Occurrence {
  const Node* node;
  bool is_certain;  // it is shown whenever the nodes that were searched run
};

bool is_built_in_hook(const std::string& target) {
  return target == "?page" || target == "?passage" || target == "?sidebar";
}

void find_occurrences(Nodes& nodes, const Node& seeker, bool is_certain, std::vector<Occurrence>& found) {
  const bool is_hook = seeker.text.starts_with('?');
  for (Node& node : nodes) {
    if (&node == &seeker) continue;
    const bool fits = is_hook ? node.kind == Kind::hook && node.text == seeker.text
                              : node.kind == Kind::text && node.text.find(seeker.text) != std::string::npos;
    if (fits) found.push_back({&node, is_certain});
    find_occurrences(node.body, seeker,
                     is_certain && (node.kind == Kind::hook || node.kind == Kind::included), found);
  }
}

std::vector<Occurrence> occurrences_in(Nodes& nodes, const Node& seeker) {
  std::vector<Occurrence> found;
  if (!seeker.text.empty()) find_occurrences(nodes, seeker, true, found);
  return found;
}

bool surely_occurs(Nodes& nodes, const Node& seeker) {
  const auto found = occurrences_in(nodes, seeker);
  return is_built_in_hook(seeker.text) ||
         std::ranges::any_of(found, [](const Occurrence& each) { return each.is_certain; });
}

class PageEffects {
 public:
  explicit PageEffects(Nodes& page) : page_(page) {
    each_node(page, [&](const Node& node) { timers_ += node.kind == Kind::timer && acts(node) ? 1 : 0; });
  }

  // The nodes stay where they are until all is decided, since they are found by their address.
  void decide(Nodes& nodes, bool is_certain) {
    for (Node& node : nodes) {
      decide(node.body, is_certain && (node.kind == Kind::hook || node.kind == Kind::included));
      if (node.kind == Kind::click) decide_click(node, nodes, is_certain);
      if (node.kind == Kind::replace && !is_harmless(node, nodes)) doubtful_.insert(&node);
    }
  }

  Nodes rewritten(Nodes& nodes) {
    Nodes out;
    for (Node& node : nodes) {
      if (!moved_.contains(&node)) append(out, rewritten(node));
      for (auto [click, end] = followers_.equal_range(&node); click != end; ++click)
        append(out, rewritten(*click->second));
    }
    return out;
  }

 private:
  static bool acts(const Node& timer) {
    return holds_any(timer.body, {Kind::set, Kind::jump, Kind::untranslated});
  }

  // A click is on offer only while its words are shown, so it goes to where they are.
  void decide_click(Node& click, Nodes& siblings, bool is_certain) {
    const auto found = occurrences_in(page_, click);
    std::string label = click.text.starts_with('?') || click.text.empty() ? "" : click.text;
    if (label.empty() && !found.empty()) {
      each_node(found.front().node->body,
                [&](const Node& node) { label += node.kind == Kind::text ? node.text : ""; });
    }
    click.label = {text_node(click.at, label.empty() ? "Continue" : excerpt(label))};
    const bool removes_links = !is_else(click) && std::ranges::any_of(found, [](const Occurrence& each) {
      return steers(each.node->body);
    });
    if (removes_links) doubtful_.insert(&click);
    if (surely_occurs(page_, click) || surely_occurs(siblings, click)) return;
    if (found.size() == 1 && is_certain) {
      followers_.emplace(found.front().node, &click);
      moved_.insert(&click);
    } else if (has_effects(click.body)) {
      doubtful_.insert(&click);
    }
  }

  bool is_harmless(const Node& replace, Nodes& siblings) {
    if (has_effects(replace.body) && !surely_occurs(page_, replace) && !surely_occurs(siblings, replace))
      return false;
    const bool only_adds = is_else(replace);
    if (only_adds || replace.text == "?sidebar") return true;
    if (replace.text.empty() || is_built_in_hook(replace.text) || replace.text == "?link") return false;
    const auto found = occurrences_in(page_, replace);
    return std::ranges::none_of(found, [](const Occurrence& each) { return steers(each.node->body); });
  }

  Nodes rewritten(Node& node) {
    Nodes out;
    if (doubtful_.contains(&node)) {
      out.push_back(untranslated(
          node.at, fmt::format("what {} '{}' does depends on what the page shows",
                               node.kind == Kind::click ? "a click on" : "rewriting", excerpt(node.text))));
    }
    const bool repeats = node.repeats && std::ranges::none_of(node.body, [](const Node& each) {
                           return each.kind == Kind::stop;
                         });
    const bool waits = node.kind == Kind::timer && acts(node);
    Nodes body = rewritten(node.body);
    if (waits) {
      // The player may act before the time is up, or wait. Only the order of several timers is lost.
      if (repeats || timers_ > 1)
        out.push_back(untranslated(node.at, "a timer may change the course of play"));
      out.push_back(button_node(node.at, "Wait", std::move(body)));
      out.back().repeats = repeats;
    } else if (node.kind == Kind::click) {
      out.push_back(
          {Kind::action, node.at, "", {}, std::move(body), node.label, Trigger::button, node.repeats});
    } else if (node.kind == Kind::timer || node.kind == Kind::hook || node.kind == Kind::replace) {
      append(out, std::move(body));
    } else if (node.kind != Kind::stop) {
      out.push_back({node.kind, node.at, node.text, node.value, std::move(body), node.label, node.trigger,
                     node.repeats, node.is_fallback});
    }
    return out;
  }

  Nodes& page_;
  int timers_ = 0;
  std::set<const Node*> doubtful_;
  std::set<const Node*> moved_;
  std::multimap<const Node*, Node*> followers_;
};

}  // namespace

void lower_page_effects(Nodes& body) {
  if (!holds_any(body, {Kind::click, Kind::replace, Kind::timer, Kind::hook, Kind::stop})) return;
  PageEffects effects(body);
  effects.decide(body, true);
  body = effects.rewritten(body);
}

}  // namespace faden::twine
