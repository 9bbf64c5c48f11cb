#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "check/report.hpp"
#include "studio/project.hpp"

// The answers to the script's requests. app/types.d.ts has their forms.
namespace faden::studio {

using Json = nlohmann::json;

Json refusal(const Errors& errors);
Json line_at(const World& world, SourcePos pos);

// editing.cpp
Json describe_compiled(const Compiled& story);
Json answer_editor(const Compiled& story, const Json& request);

// The rest need a story that has compiled.

// proving.cpp
Json prove(const Compiled& story, double seconds);
Json draw_map(const Compiled& story, const check::Report& report);

// weighing.cpp
Json weigh_odds(const Compiled& story, double seconds);

// testing.cpp
Json run_transcripts(const Compiled& story);

// publishing.cpp
Json publish_story(const Compiled& story, const Json& request);

// opening.cpp: these make the files of a new project.
Json list_examples();
Json open_example(const std::string& name);
Json open_starter(const Json& request);
Json list_tweego_sources(const Json& request);
Json import_tweego_folder(const Json& request);
Json identify_file(const std::string& name, const std::string& bytes);

}  // namespace faden::studio
