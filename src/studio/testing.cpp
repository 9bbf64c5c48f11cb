#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "shell/coverage.hpp"
#include "studio/answers.hpp"

namespace faden::studio {
namespace {

Json compare_transcripts(const Transcript& expected, const Transcript& actual) {
  Json differences = Json::array();
  for (std::size_t index = 0; index < expected.exchanges.size(); ++index) {
    const Exchange& exchange = expected.exchanges[index];
    if (exchange.output == actual.exchanges[index].output) continue;
    differences.push_back(
        {{"line", exchange.line}, {"text", describe_difference(exchange, actual.exchanges[index])}});
  }
  return differences;
}

}  // namespace

Json run_transcripts(const Compiled& story) {
  Coverage coverage(*story.world);
  const SessionOptions options{.author_tools = true,
                               .listener = [&](const Events& events) { coverage.hear(events); }};
  Json results = Json::array();
  for (const auto& [path, expected] : read_transcripts()) {
    if (!expected) {
      results.emplace_back(refusal({in_file(expected.error(), path)}))["path"] = path;
      continue;
    }
    const Transcript actual = replay(story.world, *expected, options);
    results.push_back({{"path", path},
                       {"differences", compare_transcripts(*expected, actual)},
                       {"updated", write_transcript(actual)}});
  }
  const Coverage::Tally tally = coverage.tally();
  Json unseen = Json::array();
  for (const TextId id : tally.unseen) {
    const Text& text = story.world->code.texts[id];
    unseen.emplace_back(line_at(*story.world, text.pos))["words"] = trim(text.words);
  }
  return {{"results", results}, {"lines", tally.lines}, {"unseen", unseen}};
}

}  // namespace faden::studio
