#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "import/twine/expander.hpp"
#include "import/twine/sugarcube_macros.hpp"

// Which passages are places, and what the story format runs around each of them.
namespace faden::twine {
namespace {

// Passages by their index, in the order in which they run.
struct Frame {
  std::vector<int> startup;
  std::vector<int> before;
  std::vector<int> after;
  std::vector<int> side_bar;
};

bool is_special(const Passage& passage, Dialect dialect) {
  static const std::set<std::string_view> names{
      "StoryAuthor", "StoryBanner",   "StoryCaption",  "StoryDisplayTitle", "StoryInit",     "StoryInterface",
      "StoryMenu",   "StorySettings", "StoryShare",    "StorySubtitle",     "StoryIncludes", "StoryTitle",
      "StoryData",   "PassageReady",  "PassageHeader", "PassageFooter",     "PassageDone"};
  if (names.contains(passage.name)) return true;
  if (dialect == Dialect::sugarcube) {
    return passage.has_tag("init") || passage.has_tag("widget") ||
           std::ranges::any_of(passage.tags,
                               [](const std::string& tag) { return tag.starts_with("Twine."); });
  }
  return std::ranges::any_of(passage.tags, [](const std::string& tag) {
    return tag == "startup" || tag == "header" || tag == "footer" || tag.starts_with("debug-");
  });
}

Frame frame_of(const Story& story, const Parsed& parsed) {
  const auto select = [&](std::string_view tag, std::initializer_list<std::string_view> names) {
    std::vector<int> found;
    for (const auto& [name, index] : parsed.index) {
      if (story.passages[index].has_tag(tag)) found.push_back(index);
    }
    for (const std::string_view name : names) {
      if (const auto named = parsed.index.find(name); named != parsed.index.end())
        found.push_back(named->second);
    }
    return found;
  };
  if (parsed.dialect == Dialect::harlowe)
    return {select("startup", {}), select("header", {}), select("footer", {}), {}};
  return {select("init", {"StoryInit"}), select("", {"PassageReady", "PassageHeader"}),
          select("", {"PassageFooter", "PassageDone"}),
          select("", {"StoryBanner", "StorySubtitle", "StoryAuthor", "StoryCaption", "StoryMenu",
                      "StoryInterface"})};
}

// Of the side bar, only the links and what it sets are kept. A way back counts only in a passage's own text.
void strip_frame(Nodes& nodes, bool is_side_bar) {
  std::erase_if(nodes, [&](const Node& node) {
    return node.kind == Kind::undo || (is_side_bar && (node.kind == Kind::text || node.kind == Kind::print ||
                                                       node.kind == Kind::skipped));
  });
  for (Node& node : nodes) {
    if (node.kind == Kind::action && is_side_bar && node.trigger == Trigger::link)
      node.trigger = Trigger::button;
    strip_frame(node.body, is_side_bar && node.kind != Kind::action);
  }
}

// A winning passage is only read. So is one whose actions lead nowhere.
void make_final(Nodes& nodes, bool wins) {
  Nodes out;
  for (Node& node : nodes) {
    if (node.kind == Kind::jump && wins) continue;
    const bool is_link = node.kind == Kind::action && holds_any(node.body, {Kind::jump});
    make_final(node.body, wins);
    if (node.kind != Kind::action) {
      out.push_back(std::move(node));
      continue;
    }
    if (node.trigger == Trigger::link) append(out, std::move(node.label));
    if (is_link || node.repeats || node.trigger == Trigger::answer) continue;
    out.push_back(text_node(node.at, " "));
    append(out, std::move(node.body));
  }
  nodes = std::move(out);
}

bool offers_a_way_on(const Nodes& nodes) {
  bool found = false;
  each_node(nodes, [&](const Node& node) {
    found = found || node.kind == Kind::undo ||
            (node.kind == Kind::action && holds_any(node.body, {Kind::jump, Kind::untranslated, Kind::undo}));
  });
  return found;
}

class ProgramBuilder {
 public:
  ProgramBuilder(const Story& story, const Parsed& parsed)
      : story_(story), parsed_(parsed), frame_(frame_of(story, parsed)), expander_(story, parsed) {}

  Result<Program> build(const std::vector<std::string>& wins) {
    program_.dialect = parsed_.dialect;
    program_.story_wide = parsed_.story_wide;
    // A special passage, or one that is included, is a place only if something leads there.
    std::set<std::string> targets(wins.begin(), wins.end());
    targets.insert(story_.start);
    for (const Nodes& body : parsed_.passages) note_targets(body, targets);
    for (const auto& [name, body] : parsed_.widgets) note_targets(body, targets);

    for (int i = 0; i < static_cast<int>(story_.passages.size()); ++i) {
      const Passage& passage = story_.passages[i];
      if (parsed_.index.at(passage.name) != i) continue;
      if (!is_special(passage, parsed_.dialect) || targets.contains(passage.name))
        program_.places.push_back(place_of(i));
    }
    if (expander_.is_exhausted()) {
      return Error{"this story is too large, once its headers, footers and includes stand where they run"};
    }
    for (Place& place : program_.places) {
      place.wins = std::ranges::count(wins, place.name) > 0;
      place.ends = place.wins || !offers_a_way_on(place.body);
      if (place.ends) make_final(place.body, place.wins);
    }
    lower_jumps(program_, parsed_.index);
    for (const Place& place : program_.places) note_targets(place.body, targets);
    std::erase_if(program_.places, [&](const Place& place) {
      return expander_.is_included(place.name) && !targets.contains(place.name);
    });
    for (const Place& place : program_.places) program_.index.emplace(place.name, program_.index.size());
    program_.start = program_.index.at(story_.start);
    add_bookkeeping(program_);
    return std::move(program_);
  }

 private:
  static void note_targets(const Nodes& body, std::set<std::string>& targets) {
    each_node(body, [&](const Node& node) {
      if (node.kind == Kind::jump && literal<std::string>(node.value) != nullptr && !node.is_fallback)
        targets.insert(target_of(node));
    });
  }

  Nodes parts(const std::vector<int>& indices, const Passage& present, bool is_side_bar = false) {
    Nodes out;
    for (const int index : indices) {
      const std::string& name = story_.passages[index].name;
      Nodes body = expander_.run(index, present);
      if (name == "PassageReady" || name == "PassageDone") silence(body);
      strip_frame(body, is_side_bar);
      if (body.empty()) continue;
      out.push_back(text_node({index}, "\n\n"));
      out.push_back({Kind::included, {index}, name, {}, std::move(body)});
      out.push_back(text_node({index}, "\n\n"));
    }
    return out;
  }

  Place place_of(int index) {
    const Passage& passage = story_.passages[index];
    Nodes body = passage.name == story_.start ? opening(passage) : Nodes{};
    append(body, parts(frame_.before, passage));
    append(body, expander_.run(index, passage));
    append(body, parts(frame_.after, passage));
    append(body, parts(frame_.side_bar, passage, true));
    lower_page_effects(body);
    return {index, passage.name, std::move(body)};
  }

  // Plain first values go to the variables' declarations, and the rest runs once, in the start passage.
  Nodes opening(const Passage& start) {
    Nodes all;
    for (const int index : frame_.startup) append(all, expander_.run(index, start));
    if (parsed_.dialect == Dialect::sugarcube) silence(all);
    Nodes rest;
    std::set<std::string> mentioned;
    for (Node& node : all) {
      const bool is_plain = node.value.op == Op::constant || node.value.op == Op::unknown;
      const bool is_first_value =
          node.kind == Kind::set && is_plain && node.text.starts_with('$') && !mentioned.contains(node.text);
      each_node(std::span(&node, 1), [&](const Node& inner) {
        mentioned.merge(variables_in(inner.value));
        if (inner.kind == Kind::set) mentioned.insert(inner.text);
      });
      if (is_first_value) {
        program_.first_values.push_back(std::move(node));
      } else if (node.kind == Kind::skipped) {
        program_.story_wide.push_back(std::move(node));
      } else if (!rest.empty() || node.kind != Kind::text || !trim(node.text).empty()) {
        rest.push_back(std::move(node));
      }
    }
    if (rest.empty()) return {};
    return {{Kind::opening, rest.front().at, "", {}, rest}};
  }

  const Story& story_;
  const Parsed& parsed_;
  Frame frame_;
  Expander expander_;
  Program program_;
};

}  // namespace

Result<Program> expand(const Story& story, const Parsed& parsed, const std::vector<std::string>& wins) {
  return ProgramBuilder(story, parsed).build(wins);
}

void add_bookkeeping(Program& program) {
  std::set<std::string> counters;
  std::vector<std::set<std::string>> read(program.places.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    each_node(program.places[i].body, [&](const Node& node) { read[i].merge(variables_in(node.value)); });
    for (const std::string& name : read[i]) {
      if (name.starts_with('#') && counters.insert(name).second) {
        const Constant first = name == previous_passage ? Constant{""} : Constant{Integer{0}};
        program.first_values.push_back(set_node({program.places[i].passage}, name, constant(first)));
      }
    }
  }
  for (std::size_t i = 0; i < read.size(); ++i) {
    Place& place = program.places[i];
    Nodes body;
    for (const std::string& name : {std::string(visits_prefix) + place.name, std::string(turn_count)}) {
      const bool is_last = place.ends && !holds_any(place.body, {Kind::jump});
      if ((is_last ? read[i] : counters).contains(name)) {
        body.push_back(
            set_node({place.passage}, name, binary(Op::add, variable(name), constant(Integer{1}))));
      }
    }
    for (const std::string& name : read[i]) {
      if (name.starts_with('_')) body.push_back(set_node({place.passage}, name, constant(Nothing::unset)));
    }
    append(body, std::move(place.body));
    place.body = std::move(body);
  }
}

}  // namespace faden::twine
