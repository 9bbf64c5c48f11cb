#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/plain_page.hpp"

// A game as it was typed and shown, for `faden test`. docs/testing.md has the format.
namespace faden {

inline constexpr std::string_view transcript_format = "faden transcript";
inline constexpr int transcript_version = 1;
inline constexpr std::size_t max_transcript_bytes = std::size_t{64} << 20U;

struct Exchange {
  std::optional<std::string> input{};   // none for the opening
  std::vector<std::string> output{};    // with no blank line at either end
  std::vector<std::string> comments{};  // the lines that stand before it, with their "#"
  int line = 0;
};

struct Transcript {
  std::uint64_t seed = 0;
  std::optional<int> forced_face{};
  std::vector<Exchange> exchanges{};  // the opening comes first
  std::vector<std::string> closing_comments{};
};

Result<Transcript> read_transcript(std::string_view bytes);
std::string write_transcript(const Transcript& transcript);

// What `write_transcript` gives for one more exchange, so that a recording can grow line by line.
std::string write_exchange(const Exchange& exchange);

// The reply as a transcript has it. Use one pager, without the walking map, for a whole game.
std::vector<std::string> transcript_lines(PlainPager& pager, const Session& session, const Reply& reply);

// The same inputs, with what the story now answers. `options` gives all but the dice.
Transcript replay(std::shared_ptr<const World> world, Transcript transcript, SessionOptions options);

// The game that its inputs lead to. The World must outlive it.
Game game_of(std::shared_ptr<const World> world, const Transcript& transcript);

// The lines that differ, marked "-" and "+", with a little of what is around them.
std::string describe_difference(const Exchange& expected, const Exchange& actual);

}  // namespace faden
