#include "shell/transcript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden {
namespace {

// Editors strip blanks from the ends of lines, so they do not count.
std::string_view without_trailing_blanks(std::string_view line) {
  const std::string_view core = trim(line);
  return core.empty() ? core : line.substr(0, core.data() - line.data() + core.size());
}

void drop_outer_blank_lines(std::vector<std::string>& lines) {
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, &std::string::empty));
}

template <class Integer>
bool read_setting_number(std::string_view digits, Integer& value) {
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return parsed.ec == std::errc{} && parsed.ptr == digits.data() + digits.size();
}

Result<Done> check_first_line(std::string_view line) {
  const auto version = line.starts_with(transcript_format)
                           ? parse_integer(trim(line.substr(transcript_format.size())))
                           : std::nullopt;
  if (!version || *version < 1) {
    return Error{"this is not a transcript",
                 fmt::format("one begins with the line '{} {}'; faden play --record writes one",
                             transcript_format, transcript_version),
                 "", 1};
  }
  if (*version > transcript_version) {
    return Error{fmt::format("this transcript is of version {}, and this faden reads version {}", *version,
                             transcript_version),
                 "update faden", "", 1};
  }
  return Done{};
}

bool read_setting(std::string_view line, Transcript& transcript) {
  const auto words = split_words(line);
  if (words.size() != 2) return false;
  if (words[0] == "seed") return read_setting_number(words[1], transcript.seed);
  return words[0] == "roll" && read_setting_number(words[1], transcript.forced_face.emplace());
}

std::string comment_lines(const std::vector<std::string>& comments) {
  return comments.empty() ? "" : join(comments, "\n") + "\n";
}

}  // namespace

Result<Transcript> read_transcript(std::string_view bytes) {
  const auto text = decode_text(bytes);
  if (!text) return text.error();
  const std::vector<std::string_view> lines = split(*text, '\n');
  if (const auto checked = check_first_line(lines.empty() ? "" : trim(lines.front())); !checked)
    return checked.error();
  Transcript transcript{.exchanges = {{.line = 1}}};
  std::vector<std::string> comments;
  bool in_header = true;
  for (int number = 2; number <= std::ssize(lines); ++number) {
    const std::string_view line = without_trailing_blanks(lines[number - 1]);
    in_header = in_header && !line.empty() && !line.starts_with('>');
    if (line.starts_with('#')) {
      (in_header ? transcript.exchanges.front().comments : comments).emplace_back(line);
    } else if (in_header) {
      if (read_setting(line, transcript)) continue;
      return Error{"expected 'seed NUMBER' or 'roll NUMBER'",
                   "a blank line ends the settings",
                   "",
                   number,
                   1,
                   std::string(line)};
    } else if (line.starts_with('>')) {
      transcript.exchanges.push_back(
          {std::string(trim(line.substr(1))), {}, std::exchange(comments, {}), number});
    } else {
      Exchange& current = transcript.exchanges.back();
      current.output.emplace_back(line.substr(line.starts_with('\\') ? 1 : 0));
      if (line.empty()) continue;
      current.comments.insert(current.comments.end(), comments.begin(), comments.end());
      comments.clear();
    }
  }
  for (Exchange& exchange : transcript.exchanges) drop_outer_blank_lines(exchange.output);
  transcript.closing_comments = std::move(comments);
  return transcript;
}

std::string write_exchange(const Exchange& exchange) {
  std::string text = "\n" + comment_lines(exchange.comments);
  if (exchange.input) text += exchange.input->empty() ? ">\n" : "> " + *exchange.input + "\n";
  for (const std::string& line : exchange.output) {
    text.append(line.find_first_of(">#\\") == 0 ? "\\" : "").append(line).append("\n");
  }
  return text;
}

std::string write_transcript(const Transcript& transcript) {
  std::string text = fmt::format("{} {}\nseed {}\n", transcript_format, transcript_version, transcript.seed);
  if (transcript.forced_face) text += fmt::format("roll {}\n", *transcript.forced_face);
  for (const Exchange& exchange : transcript.exchanges) text += write_exchange(exchange);
  return transcript.closing_comments.empty() ? text
                                             : text + "\n" + comment_lines(transcript.closing_comments);
}

std::vector<std::string> transcript_lines(PlainPager& pager, const Session& session, const Reply& reply) {
  // Pieces that were composed apart may compose further together, as they will when the file is read.
  const auto page = decode_text(set_page(pager.page(session, reply)));
  std::vector<std::string> lines;
  for (const std::string_view line : split(page ? std::string_view(*page) : "", '\n'))
    lines.emplace_back(without_trailing_blanks(line));
  drop_outer_blank_lines(lines);
  return lines;
}

Transcript replay(std::shared_ptr<const World> world, Transcript transcript, SessionOptions options) {
  options.seed = transcript.seed;
  options.forced_face = transcript.forced_face;
  const auto listener = options.listener;
  Session session(std::move(world), std::move(options));
  PlainPager pager(false);
  for (Exchange& exchange : transcript.exchanges) {
    const Reply reply = exchange.input ? session.input(*exchange.input) : session.start();
    exchange.output = transcript_lines(pager, session, reply);
    if (!listener || !reply.shows_state) continue;
    // The page shows these too, though no move tells them.
    const World& story = session.world();
    listener(recite(story, session.state(), story.status));
    for (const ChoiceId choice : listed_choices(story, session.state())) {
      listener(recite(story, session.state(), story.choices[choice].label));
    }
  }
  return transcript;
}

Game game_of(std::shared_ptr<const World> world, const Transcript& transcript) {
  Session session(std::move(world), {.seed = transcript.seed, .forced_face = transcript.forced_face});
  for (const Exchange& exchange : transcript.exchanges)
    exchange.input ? session.input(*exchange.input) : session.start();
  return session.game();
}

std::string describe_difference(const Exchange& expected, const Exchange& actual) {
  const std::vector<std::string>& before = expected.output;
  const std::vector<std::string>& after = actual.output;
  const auto [old_first, new_first] = std::ranges::mismatch(before, after);
  const auto [old_last, new_last] = std::mismatch(before.rbegin(), std::make_reverse_iterator(old_first),
                                                  after.rbegin(), std::make_reverse_iterator(new_first));
  std::string text;
  const auto show = [&](char mark, auto first, auto last) {
    for (; first != last; ++first) text += fmt::format("  {} {}\n", mark, printable(*first));
  };
  show(' ', old_first - (old_first == before.begin() ? 0 : 1), old_first);
  show('-', old_first, old_last.base());
  show('+', new_first, new_last.base());
  show(' ', old_last.base(), old_last.base() + (old_last.base() == before.end() ? 0 : 1));
  return text;
}

}  // namespace faden
