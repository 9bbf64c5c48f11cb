#pragma once

#include "compile/scope.hpp"

// The compiler's passes, in the order in which compile.cpp runs them.
namespace faden::compiler {

// Reads the file and its includes, and declares every name, since the order of declaration is free.
void declare_all(Compilation& c, const std::string& path, std::string_view bytes);
void declare(Compilation& c, const Line& line, Tokens tokens);

// What expressions must know before any is read: types, traits, verbs and tiles.
void declare_builtin_verbs(Compilation& c);
void trace_lineages(Compilation& c);
void read_parameters(Compilation& c, Declaration& routine);
struct PendingValue {
  Symbol* symbol;
  Tokens rest;
  ItemId self;
};
std::vector<PendingValue> declare_variables(Compilation& c);
void lay_out_map(Compilation& c, const Declaration& declaration);
void describe_item(Compilation& c, ItemId id);
void describe_topic(Compilation& c, Declaration& topic);
void read_verb(Compilation& c, Declaration& declaration);

// The code.
void read_first_values(Compilation& c, std::vector<PendingValue>& pending);
void read_story(Compilation& c, Declaration& story);
void read_messages(Compilation& c, Declaration& messages);
void read_place_block(Compilation& c, Declaration& place);
void read_tiles(Compilation& c, const Declaration& declaration, const Scope& scope);
void read_item_rules(Compilation& c, ItemId id);
void read_introductions(Compilation& c);
Rule& read_rule(Compilation& c, const Line& line, const Scope& outer, std::optional<PlaceId> place = {});
// `every turn`, `whenever` or `on enter`, after those words.
StmtId read_block_if(Compilation& c, const Line& line, Tokens& tokens, SiteKind kind, Scope scope);

// Joins the parts.
void settle_items(Compilation& c);
StmtId builtin_verb(Compilation& c, const Verb& verb);
void assemble(Compilation& c);
void add_notes(Compilation& c);
void note_skipped_checks(Compilation& c);

// `Local::departed` after a step on a map; an arrival makes it 1.
inline constexpr int stepped = 2;

// Makes the item a door that stands here, and perhaps elsewhere too.
void make_door(Compilation& c, ItemId door, Location location);

}  // namespace faden::compiler
