#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/limits.hpp"
#include "compile/passes.hpp"

namespace faden::compiler {
namespace {

// The places come first, in the order of PlaceKind.
constexpr std::array<std::string_view, 25> declaration_keywords{
    "room",     "map",     "passage", "page",     "ending", "story",        "var",      "item",   "verb",
    "topic",    "routine", "on",      "before",   "after",  "every",        "whenever", "always", "never",
    "possible", "allow",   "include", "messages", "faden",  "untranslated", "missing"};

bool has_room(Declaration& declaration, int count, int limit, std::string_view what) {
  if (count >= limit)
    declaration.rest.fail(declaration.line->pos,
                          fmt::format("the story passes the limit of {} {}", limit, what));
  return count < limit;
}

void declare_place(Compilation& c, Declaration& declaration, const Token& name, PlaceKind kind) {
  if (!has_room(declaration, c.world.places.size(), limits::places, "places")) return;
  // A place whose name is in error still gets an id, so that the errors inside it are found.
  declaration.index = c.world.places.size();
  declare_name(c, c.names, name, NameKind::place, declaration.index);
  Place place{.name = lower_case(name.text),
              .kind = kind,
              .pos = declaration.line->pos,
              .plain_title = std::string(name.text)};
  place.visited = c.world.variables.add({.name = place.name,
                                         .role = VarRole::visited,
                                         .type = VarType::truth,
                                         .high = 1,
                                         .is_fact = false,
                                         .pos = place.pos});
  const PlaceId id = c.world.places.add(std::move(place));
  if (kind == PlaceKind::page) c.world.pages.push_back(id);
}

Naming read_naming(Declaration& declaration, const Token& name) {
  Naming naming{.name = lower_case(name.text), .shown = std::string(name.text), .pos = declaration.line->pos};
  const SourcePos pos = declaration.rest.peek().pos;
  if (declaration.rest.sees_string()) naming.shown = trim(declaration.rest.expect_plain_string("its name"));
  if (naming.shown.empty())
    declaration.rest.fail(pos, "this name is empty", "write what the player calls it");
  return naming;
}

void declare_item(Compilation& c, Declaration& declaration, const Token& name) {
  if (!has_room(declaration, c.world.items.size(), limits::items, "items")) return;
  declaration.index = c.world.items.size();
  const bool is_named = declare_name(c, c.names, name, NameKind::item, declaration.index) != nullptr;
  Item item{read_naming(declaration, name)};
  item.first_field = VarId{c.world.variables.size()};
  for (const std::string_view field : {"location", "open", "locked", "lit"}) {
    c.world.variables.add({.name = fmt::format("{}.{}", item.name, field),
                           .role = VarRole::item_field,
                           .type = field == "location" ? VarType::location : VarType::truth,
                           .pos = item.pos});
  }
  c.world.items.add(std::move(item));
  ItemSource source{.line = declaration.line,
                    .key = is_named ? name.key : fmt::format("#{}", declaration.index)};
  if (declaration.rest.accept("like")) source.like = declaration.rest.expect_name("an item");
  declaration.rest.expect_end();
  c.items.add(std::move(source));
}

void declare_named(Compilation& c, Declaration& declaration, int keyword) {
  const auto name = declaration.rest.expect_name("a name");
  if (!name) return;
  declaration.key = name->key;
  if (keyword <= number(PlaceKind::ending)) {
    declare_place(c, declaration, *name, static_cast<PlaceKind>(keyword));
  } else if (declaration.keyword == "item") {
    declare_item(c, declaration, *name);
  } else if (declaration.keyword == "var") {
    if (declare_name(c, c.names, *name, NameKind::variable, -1) != nullptr) declaration.index = 0;
  } else if (declaration.keyword == "topic") {
    declaration.index = static_cast<int>(c.world.topics.size());
    declare_name(c, c.topics, *name, NameKind::topic, declaration.index);
    c.world.topics.push_back(read_naming(declaration, *name));
  } else if (declaration.keyword == "routine") {
    declare_name(c, c.routine_names, *name, NameKind::routine, static_cast<int>(c.routines.size()));
    c.routines.push_back({declaration.line, lower_case(name->text)});
    declaration.rest.expect_end();
  } else if (is_among(name->key, builtin_names)) {
    declaration.index = find_symbol(c.verbs, name->key)->index;
  } else if (name->key == "any") {
    declaration.rest.fail(name->pos, "'any' stands for all verbs", "choose another name");
  } else if (declare_name(c, c.verbs, *name, NameKind::verb, c.world.verbs.size()) != nullptr) {
    declaration.index = number(c.world.verbs.add({.name = lower_case(name->text)}));
  }
}

// False if the file is of a later version, whose lines would only give false errors.
bool read_version(Compilation& c, const Line& line, Tokens& tokens, bool is_first) {
  const SourcePos pos = tokens.peek().pos;
  const auto version = tokens.expect_integer("the language's version", 1, limits::value);
  tokens.expect_end();
  expect_no_block(c, line);
  if (version > 1)
    tokens.fail(
        pos, fmt::format("this story is written in faden {}, but this program knows only faden 1", version),
        "install a newer faden");
  else if (!is_first)
    tokens.fail(line.pos, "the version belongs on the first line", "move it there");
  return version == 1;
}

class FileReader {
 public:
  explicit FileReader(Compilation& c) : c_(c) {}

  void read(const std::string& path, std::string_view bytes) {
    const FileId file = c_.paths.add(path);
    c_.world.files.add({c_.resources.folder + path, ""});
    size_ += bytes.size();
    auto text =
        size_ > limits::source_bytes ? file_too_large(path, limits::source_bytes) : decode_text(bytes);
    if (!text) {
      c_.diagnostics.report({file}, text.error().message, text.error().hint);
      return;
    }
    c_.world.files[file].text = *text;
    const std::string& source = c_.sources.emplace_back(*std::move(text));
    const std::vector<Line>& lines = c_.outlines.emplace_back(outline(source, file, c_.diagnostics));
    open_.push_back(path);
    for (const Line& line : lines) {
      if (c_.diagnostics.is_full() || !declare(line, &line == lines.data())) break;
    }
    open_.pop_back();
  }

 private:
  bool declare(const Line& line, bool is_first) {
    if (line.is_prose()) {
      c_.diagnostics.report(line.pos, "this prose belongs to nothing",
                            "indent it under a story, place or item");
      return true;
    }
    Declaration declaration{&line, "", Tokens(line, c_)};
    const auto keyword = declaration.rest.expect_one_of(declaration_keywords, "a declaration");
    if (!keyword) return true;
    declaration.keyword = declaration_keywords[*keyword];
    if (declaration.keyword == "faden") return read_version(c_, line, declaration.rest, is_first);
    if (declaration.keyword == "include") {
      include(line, declaration.rest);
      return true;
    }
    const auto* last_named = std::ranges::find(declaration_keywords, "routine");
    const bool is_named =
        *keyword <= last_named - declaration_keywords.begin() && declaration.keyword != "story";
    c_.index.add_section(line, is_named);
    if (is_named) declare_named(c_, declaration, *keyword);
    if (!is_named || declaration.index >= 0) c_.declarations.push_back(std::move(declaration));
    return true;
  }

  void include(const Line& line, Tokens& tokens) {
    const Token written = tokens.peek();
    const SourcePos pos = written.pos;
    const auto path = expect_path(c_, tokens);
    tokens.expect_end();
    expect_no_block(c_, line);
    if (!path) return;
    if (std::ranges::find(open_, *path) != open_.end()) {
      tokens.fail(pos,
                  fmt::format("the includes form a cycle: {} includes {}", join(open_, " includes "), *path),
                  "remove this line");
    } else if (std::ssize(open_) >= limits::nesting) {
      tokens.fail(pos, fmt::format("includes are nested deeper than the limit of {}", limits::nesting));
    } else if (std::ranges::find(c_.paths, *path) == c_.paths.end() && size_ <= limits::source_bytes) {
      const MemoryFiles none;
      const auto bytes =
          (c_.resources.files != nullptr ? *c_.resources.files : none).read(*path, limits::source_bytes);
      if (bytes)
        read(*path, *bytes);
      else
        tokens.fail(pos, bytes.error().message, bytes.error().hint);
    }
    if (const auto found = std::ranges::find(c_.paths, *path); found != c_.paths.end())
      c_.index.mention(written, {static_cast<FileId>(found - c_.paths.begin()), 1, 1},
                       Mention::Kind::include);
  }

  Compilation& c_;
  std::vector<std::string> open_;
  std::size_t size_ = 0;
};

}  // namespace

void declare_all(Compilation& c, const std::string& path, std::string_view bytes) {
  FileReader(c).read(path, bytes);
}

}  // namespace faden::compiler
