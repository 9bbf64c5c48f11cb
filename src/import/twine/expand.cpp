#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "import/twine/expander.hpp"
#include "import/twine/fractions.hpp"

// Which passages are places, and what the story format runs around each of them.
namespace faden::twine {
namespace {

// A link that begins the story anew stands beside every passage of many a story, and makes none an ending.
void strip_frame(Nodes& nodes, bool is_side_bar) {
  std::erase_if(nodes, [&](const Node& node) {
    if (node.kind == Kind::action && holds_any(node.body, {Kind::finish})) return true;
    return is_side_bar && (node.kind == Kind::text || node.kind == Kind::skipped);
  });
  for (Node& node : nodes) {
    if (node.kind == Kind::print && is_side_bar) node.is_silent = true;
    if (node.kind == Kind::action && is_side_bar && node.trigger == Trigger::link)
      node.trigger = Trigger::button;
    strip_frame(node.body, is_side_bar && node.kind != Kind::action);
  }
}

// A winning passage is only read. So is one whose actions lead nowhere.
void make_final(Nodes& nodes, bool wins) {
  rewrite(nodes, [&](Node& node) -> Nodes {
    if (wins && (node.kind == Kind::jump || node.kind == Kind::undo || node.kind == Kind::finish)) return {};
    const bool is_link =
        node.kind == Kind::action && holds_any(node.body, {Kind::jump, Kind::undo, Kind::finish});
    make_final(node.body, wins);
    if (node.kind == Kind::label) return std::move(node.label);
    if (node.kind != Kind::action) return only(std::move(node));
    Nodes out = node.trigger == Trigger::link ? std::move(node.label) : Nodes{};
    if (is_link || node.repeats || node.trigger == Trigger::answer) return out;
    out.push_back(text_node(node.at, " "));
    append(out, when(node.at, std::move(node.value), std::move(node.body)));
    return out;
  });
}

bool offers_a_way_on(const Nodes& nodes) {
  bool found = false;
  each_node(nodes, [&](const Node& node) {
    found = found || (node.kind == Kind::action &&
                      holds_any(node.body, {Kind::jump, Kind::untranslated, Kind::undo, Kind::finish}));
  });
  return found;
}

std::map<std::string, int> count_elements(const Parsed& parsed) {
  std::map<std::string, int> counts;
  const auto count_in = [&](const Nodes& body) {
    std::set<std::string_view> targets;
    each_node(body, [&](const Node& node) {
      if (node.kind != Kind::hook) return;
      for (const std::string_view target : split(node.text, '\n')) targets.insert(target);
    });
    for (const std::string_view target : targets) ++counts[std::string(target)];
  };
  std::ranges::for_each(parsed.passages, count_in);
  for (const auto& [name, body] : parsed.widgets) count_in(body);
  return counts;
}

class ProgramBuilder {
 public:
  ProgramBuilder(const Story& story, const Parsed& parsed, const Observed& observed)
      : story_(story), parsed_(parsed), observed_(observed), expander_(story, parsed, observed) {}

  Result<Program> build(const std::vector<std::string>& wins, Purpose purpose) {
    program_.purpose = purpose;
    program_.unset_value = parsed_.rules.unset_value;
    program_.story_wide = parsed_.story_wide;
    add_places(wins);
    if (expander_.is_exhausted()) {
      return Error{"this story is too large, once its headers, footers and includes stand where they run"};
    }
    split_collections(program_, observed_);
    scale_fractions(program_, observed_);
    const PageElements elements{count_elements(parsed_), parsed_.volatile_elements};
    for (Place& place : program_.places) {
      unroll_loops(place.body, observed_);
      lower_inputs(place.body, observed_);
      fix_links(place.body);
      lower_page_effects(place.body, elements);
      place.wins = std::ranges::count(wins, place.name) > 0;
      place.ends = place.wins || !offers_a_way_on(place.body);
      place.is_included = expander_.is_included(place.name);
      if (place.ends) make_final(place.body, place.wins);
    }
    take_first_values(program_.places[program_.start].body);
    lower_jumps(program_, parsed_.index, parsed_.rules);
    add_bookkeeping(program_, story_);
    return std::move(program_);
  }

 private:
  // A special passage is a place only if something leads there.
  void add_places(const std::vector<std::string>& wins) {
    std::set<std::string> targets(wins.begin(), wins.end());
    targets.insert(story_.start);
    const auto note_target = [&](const Node& node) {
      if (node.kind == Kind::jump && target_of(node) != nullptr) targets.insert(*target_of(node));
    };
    for (const Nodes& body : parsed_.passages) each_node(body, note_target);
    for (const auto& [name, body] : parsed_.widgets) each_node(body, note_target);
    for (int i = 0; i < std::ssize(story_.passages); ++i) {
      const std::string& name = story_.passages[i].name;
      if (parsed_.index.at(name) != i || (parsed_.special.contains(i) && !targets.contains(name))) continue;
      program_.index.emplace(name, program_.places.size());
      program_.places.push_back(place_of(i));
    }
    program_.start = program_.index.at(story_.start);
  }

  void add_parts(const std::vector<Part>& parts, Nodes& page, Nodes& beside) {
    for (const Part& part : parts) {
      Nodes body = expander_.copy(parsed_.passages[part.passage]);
      if (part.is_silent) silence(body);
      strip_frame(body, part.is_side_bar);
      if (body.empty()) continue;
      Node included{Kind::included, {part.passage}, story_.passages[part.passage].name, {}, std::move(body)};
      if (part.is_late) included.make(Trait::late);
      (part.is_late ? beside : page).push_back(std::move(included));
    }
  }

  Place place_of(int index) {
    const Passage& passage = story_.passages[index];
    expander_.enter(passage);
    Nodes body = passage.name == story_.start ? opening() : Nodes{};
    Node page{Kind::hook, {index}, "?page\n?passage\n#passages\n.passage"};
    Nodes beside;
    add_parts(parsed_.before, page.body, beside);
    append(page.body, expander_.copy(parsed_.passages[index]));
    add_parts(parsed_.after, page.body, beside);
    body.push_back(std::move(page));
    append(body, std::move(beside));
    repeat_start_up(body);
    return {index, passage.name, std::move(body)};
  }

  Nodes start_up() {
    Nodes all;
    for (const Part& part : parsed_.start_up) {
      Nodes body = expander_.copy(parsed_.passages[part.passage]);
      if (part.is_silent) silence(body);
      append(all, std::move(body));
    }
    return all;
  }

  // The start-up passages run before each passage of the first turn, and a redirect begins no other.
  void repeat_start_up(Nodes& nodes) {
    rewrite(nodes, [&](Node& node) {
      repeat_start_up(node.body);
      Nodes out = node.is(Trait::redirect) ? start_up() : Nodes{};
      silence(out);
      if (steers(out)) out = only(untranslated(node.at, "this runs the start-up passages again"));
      if (!out.empty()) out = when(node.at, is_value(variable(turn_count), Integer{1}), std::move(out));
      out.push_back(std::move(node));
      return out;
    });
  }

  Nodes opening() {
    Nodes all = expander_.copy(parsed_.scripted);
    append(all, start_up());
    if (all.empty()) return {};
    const Spot at = all.front().at;
    for (const std::string& name :
         parsed_.rules.start_up_is_a_turn ? variables_set_by(all) : std::set<std::string>{}) {
      if (name.starts_with('_') && name.find(' ') == std::string::npos) all.push_back(set_node(at, name, {}));
    }
    return only({Kind::opening, at, "", {}, std::move(all)});
  }

  // Plain first values go to the variables' declarations, and the rest runs once, in the start passage.
  void take_first_values(Nodes& start) {
    if (start.empty() || start.front().kind != Kind::opening) return;
    Nodes rest;
    std::set<std::string> mentioned;
    bool is_cut_short = false;
    for (Node& node : start.front().body) {
      const bool is_plain = node.value.op == Op::constant || node.value.op == Op::unknown;
      const bool is_first_value =
          node.kind == Kind::set && is_plain && !node.text.starts_with('_') && !mentioned.contains(node.text);
      each_node(std::span(&node, 1), [&](const Node& inner) {
        mentioned.merge(variables_in(inner.value));
        if (inner.kind == Kind::set) mentioned.insert(inner.text);
        // What follows a jump may never run.
        is_cut_short = is_cut_short || inner.kind == Kind::jump;
      });
      if (is_first_value && !is_cut_short) {
        program_.first_values.push_back(std::move(node));
      } else if (node.kind == Kind::skipped) {
        program_.story_wide.push_back(std::move(node));
      } else if (!rest.empty() || node.kind != Kind::text || !trim(node.text).empty()) {
        rest.push_back(std::move(node));
      }
    }
    start.front().body = std::move(rest);
    if (start.front().body.empty()) start.erase(start.begin());
  }

  const Story& story_;
  const Parsed& parsed_;
  const Observed& observed_;
  Expander expander_;
  Program program_;
};

}  // namespace

Constant unset_value_of(const Program& program, const std::string& name) {
  const std::size_t mark =
      name.starts_with('_') ? name.find_first_of({flag_mark, count_mark, '.'}) : std::string::npos;
  if (mark != std::string::npos && name[mark] != '.')
    return name[mark] == flag_mark ? Constant{false} : Constant{Integer{0}};
  const bool is_whole = name.starts_with('$') && name.find_first_of(". ") == std::string::npos;
  return is_whole ? program.unset_value : Nothing::unset;
}

Result<Program> expand(const Story& story, const Parsed& parsed, const Observed& observed,
                       const std::vector<std::string>& wins, Purpose purpose) {
  return ProgramBuilder(story, parsed, observed).build(wins, purpose);
}

}  // namespace faden::twine
