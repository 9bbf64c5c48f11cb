#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "import/twine/story_scripts.hpp"

// Tells the story's format, and settles what that makes of the story as a whole.
namespace faden::twine {
namespace {

int count_in_passages(const Story& story, std::initializer_list<std::string_view> signs) {
  int count = 0;
  for (const Passage& passage : story.passages) {
    for (const std::string_view sign : signs) count += passage.text.find(sign) != std::string::npos ? 1 : 0;
  }
  return count;
}

// A Twee file need not name its format, as that may stand in another file of the story.
Dialect dialect_of(const Story& story) {
  if (!story.format.empty())
    return lower_case(story.format).starts_with("harlowe") ? Dialect::harlowe : Dialect::sugarcube;
  int harlowe = 0;
  for (const Passage& passage : story.passages) {
    const std::string_view text = passage.text;
    for (std::size_t at = text.find('('); at != std::string_view::npos; at = text.find('(', at + 1)) {
      const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at + 1);
      if (end > at + 1 && end < text.size() && text[end] == ':' && !text.substr(end).starts_with(":/")) {
        ++harlowe;
        break;
      }
    }
    harlowe += passage.has_tag("startup") || passage.has_tag("header") || passage.has_tag("footer") ? 1 : 0;
  }
  return harlowe > count_in_passages(story, {"<<", "][$", "[img["}) ? Dialect::harlowe : Dialect::sugarcube;
}

// Other formats write their links alike, so a story with nothing else is understood.
bool has_foreign_code(const Story& story) {
  const std::string format = lower_case(story.format);
  if (format.empty() || format.starts_with("harlowe") || format.starts_with("sugar")) return false;
  return count_in_passages(story, {"<%", "{", "\n--", "[if ", "[unless ", "[JavaScript]", "@"}) > 0;
}

// A story that names none is taken to be for the latest.
std::pair<Integer, Integer> version_of(const Story& story, Dialect dialect) {
  const auto parts = split(story.format_version, '.');
  const auto major = parts.size() > 1 ? parse_integer(parts[0]) : std::nullopt;
  if (major) return {*major, parse_integer(parts[1]).value_or(0)};
  return dialect == Dialect::harlowe ? std::pair<Integer, Integer>(3, 3) : std::pair<Integer, Integer>(2, 37);
}

// Runs of digits count as numbers. Case decides only between runs of letters that are otherwise alike.
std::vector<std::pair<std::string, std::string>> natural_key(std::string_view name) {
  std::vector<std::pair<std::string, std::string>> key;
  while (!name.empty()) {
    const bool is_number = name.front() >= '0' && name.front() <= '9';
    const std::string run(
        name.substr(0, is_number ? name.find_first_not_of("0123456789") : name.find_first_of("0123456789")));
    name.remove_prefix(run.size());
    std::string lower_first = run;
    for (char& c : lower_first) c = std::isupper(static_cast<unsigned char>(c)) != 0 ? '1' : '0';
    key.emplace_back(is_number ? fmt::format("\1{:0>20}", run) : lower_case(run), std::move(lower_first));
  }
  return key;
}

// In the order of the file.
std::vector<int> passages_tagged(const Story& story, const PassageIndex& index, std::string_view tag) {
  std::vector<int> found;
  for (int i = 0; i < std::ssize(story.passages); ++i) {
    if (story.passages[i].has_tag(tag) && index.at(story.passages[i].name) == i) found.push_back(i);
  }
  return found;
}

void add_harlowe_frame(const Story& story, const Context& context, Parsed& parsed) {
  parsed.rules.unset_value = Integer{0};
  for (const auto& [tag, parts] :
       {std::pair{"startup", &parsed.start_up}, {"header", &parsed.before}, {"footer", &parsed.after}}) {
    std::vector<int> found = passages_tagged(story, parsed.index, tag);
    if (context.version >= std::pair<Integer, Integer>(3, 3))
      std::ranges::stable_sort(found, {},
                               [&](int passage) { return natural_key(story.passages[passage].name); });
    for (const int passage : found) parts->push_back({passage});
    parsed.special.insert(found.begin(), found.end());
    found = passages_tagged(story, parsed.index, fmt::format("debug-{}", tag));
    parsed.special.insert(found.begin(), found.end());
  }
}

void add_sugarcube_frame(const Story& story, const Context& context, Parsed& parsed) {
  parsed.rules = {.jumps_wait = true, .previous_is_another = true, .start_up_is_a_turn = true};
  const auto add = [&](std::vector<Part>& parts, std::string_view name, Part part) {
    const auto named = parsed.index.find(name);
    part.passage = named != parsed.index.end() ? named->second : -1;
    if (part.passage >= 0) parts.push_back(part);
  };
  for (const std::string_view tag : {"widget", "init"}) {
    for (const int passage : passages_tagged(story, parsed.index, tag))
      parsed.start_up.push_back({passage, true});
  }
  for (const Part& part : parsed.start_up) parsed.special.insert(part.passage);
  add(parsed.start_up, "StoryInit", {.is_silent = true});
  add(parsed.before, "PassageReady", {.is_silent = true});
  add(parsed.before, "PassageHeader", {});
  add(parsed.after, "PassageFooter", {});
  add(parsed.after, "PassageDone", {.is_silent = true, .is_late = true});
  add(parsed.after, "StoryInterface", {.is_late = true, .is_side_bar = true});
  const auto interface = parsed.index.find("StoryInterface");
  for (const auto& [name, id] : {std::pair{"StoryBanner", "story-banner"},
                                 {"StorySubtitle", "story-subtitle"},
                                 {"StoryAuthor", "story-author"},
                                 {"StoryCaption", "story-caption"},
                                 {"StoryMenu", "menu-story"}}) {
    if (interface == parsed.index.end() ||
        story.passages[interface->second].text.find(id) != std::string::npos)
      add(parsed.after, name,
          {.is_silent = removes_side_bar(context, parsed), .is_late = true, .is_side_bar = true});
  }
}

bool is_special_anywhere(const Passage& passage) {
  static const std::set<std::string_view> names{
      "StoryAuthor", "StoryBanner",   "StoryCaption",  "StoryDisplayTitle", "StoryInit",     "StoryInterface",
      "StoryMenu",   "StorySettings", "StoryShare",    "StorySubtitle",     "StoryIncludes", "StoryTitle",
      "StoryData",   "PassageReady",  "PassageHeader", "PassageFooter",     "PassageDone"};
  const auto is_twines = [](const std::string& tag) { return tag.starts_with("Twine."); };
  return names.contains(passage.name) || std::ranges::any_of(passage.tags, is_twines);
}

bool defines_widgets(const Passage& passage) {
  return passage.has_tag("widget") || passage.has_tag("init") || passage.name == "StoryInit";
}

// Whether a widget has a closing tag must be known wherever it is used. One that an ordinary passage defines
// exists only once that has been shown.
void note_widgets(const Story& story, Context& context) {
  for (const Passage& passage : story.passages) {
    const std::string_view text = passage.text;
    const auto mentions = [&](const Passage& other) {
      return &other != &passage && other.text.find(passage.name) != std::string::npos;
    };
    std::size_t at = text.find("<<widget ");
    const bool is_late = at != std::string_view::npos && !defines_widgets(passage) &&
                         (passage.name == story.start || is_special_anywhere(passage) ||
                          std::ranges::any_of(story.passages, mentions));
    for (; at != std::string_view::npos; at = text.find("<<widget ", at + 1)) {
      const auto words = split_words(text.substr(at, std::min<std::size_t>(text.find(">>", at) - at, 200)));
      std::string name(words.size() > 1 ? words[1] : "");
      std::erase_if(name, [](char c) { return c == '"' || c == '\''; });
      if (words.back() == "container") context.container_widgets.insert(name);
      if (!defines_widgets(passage)) (is_late ? context.late_widgets : context.idle_widgets).insert(name);
    }
  }
}

Nodes read_markup(Scanner& in, std::map<std::string, Nodes>& widgets) {
  return in.is_harlowe() ? read_harlowe(in) : read_sugarcube(in, widgets);
}

// A script that is not at hand may set the parts of `setup` that nothing here does.
void give_up_unset_setup(Parsed& parsed) {
  std::set<std::string> read;
  std::set<std::string> set = variables_set_by(parsed.scripted);
  const auto note = [&](const Node& node) {
    each_part(node.value, [&](const Expr& part) {
      if (part.op == Op::variable && part.name.starts_with("setup.")) read.insert(part.name);
    });
    if (node.kind == Kind::set) set.insert(node.text);
  };
  for (const Nodes& body : parsed.passages) each_node(body, note);
  for (const auto& [name, body] : parsed.widgets) each_node(body, note);
  std::ranges::set_difference(read, set,
                              std::inserter(parsed.volatile_variables, parsed.volatile_variables.end()));
}

Result<Parsed> read_passages(const Story& story, const std::shared_ptr<const Context>& context,
                             Parsed parsed) {
  const auto setting = context->scripts.settings.find("Config.passages.nobr");
  const bool joins_lines = setting != context->scripts.settings.end() && counts_as_true(setting->second);
  for (int i = 0; i < std::ssize(story.passages); ++i) {
    const Passage& passage = story.passages[i];
    Scanner in{passage.text, *context, i, joins_lines || passage.has_tag("nobr")};
    in.is_interface = passage.name == "StoryInterface";
    std::map<std::string, Nodes> unused;
    parsed.passages.push_back(read_markup(in, defines_widgets(passage) ? parsed.widgets : unused));
    if (in.too_deep) {
      return Error{fmt::format("the passage '{}' nests its hooks or macros more than {} deep", passage.name,
                               max_markup_depth),
                   "look for one that is never closed", "", passage.header.line, passage.header.column};
    }
  }
  if (context->scripts.may_lack_files || context->scripts.has_unknown_parts) give_up_unset_setup(parsed);
  parsed.read_markup = [context](Spot at, std::string_view text) {
    return read_string({"", *context, at.passage}, at, text);
  };
  return parsed;
}

}  // namespace

FrontEnd front_end_for(const Story& story) {
  Context context{dialect_of(story)};
  context.version = version_of(story, context.dialect);
  for (int i = 0; i < std::ssize(story.passages); ++i) context.passages.emplace(story.passages[i].name, i);
  if (context.dialect == Dialect::sugarcube) note_widgets(story, context);

  Parsed frame = read_scripts_and_styles(story, context);
  frame.index = context.passages;
  (context.dialect == Dialect::harlowe ? add_harlowe_frame : add_sugarcube_frame)(story, context, frame);
  for (int i = 0; i < std::ssize(story.passages); ++i) {
    if (is_special_anywhere(story.passages[i])) frame.special.insert(i);
  }
  if (has_foreign_code(story)) {
    frame.story_wide.push_back(untranslated(
        {}, fmt::format("of the format {}, only the links are understood", excerpt(story.format))));
  }
  return [&story, context, frame](const Observed& observed) {
    const auto known = std::make_shared<Context>(context);
    known->observed = &observed;
    return read_passages(story, known, frame);
  };
}

}  // namespace faden::twine
