#include <fmt/core.h>

#include "base/text.hpp"
#include "manual/manual.hpp"

namespace faden::manual {
namespace {

// The empty character in front keeps a line from being read as a request.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char byte : text) {
    if (byte == '-')
      escaped += "\\-";
    else if (byte == '\\')
      escaped += "\\e";
    else
      escaped += byte;
  }
  return escaped;
}

std::string usage_of(const cli::Option& option, std::string_view names) {
  if (is_positional(option)) return fmt::format("\\fI{}\\fR", roff(names));
  const std::string value = option.takes == cli::Takes::nothing ? "" : "\\ \\fI" + roff(option.placeholder);
  return fmt::format("\\fB{}{}\\fR", roff(names), value);
}

std::string synopsis_of(const cli::Command& command) {
  std::string synopsis = fmt::format("\\fBfaden {}\\fR", command.name);
  for (const cli::Option& option : command.options) {
    const std::string usage = usage_of(option, split(option.name, ',').front());
    synopsis += option.required ? " " + usage : " [" + usage + "]";
    if (option.takes == cli::Takes::texts) synopsis += "...";
  }
  return synopsis;
}

}  // namespace

std::string commands_as_roff(const Commands& commands) {
  std::string page = ".nh\n.ad l\n";
  for (const cli::Command& command : commands) {
    page += fmt::format(".SS {}\n{}\n.PP\n{}.\n", command.name, synopsis_of(command), roff(command.summary));
    for (const cli::Option& option : command.options)
      page += fmt::format(".TP\n{}\n{}.\n", usage_of(option, option.name), roff(option.help));
    page += fmt::format(".PP\nExample:\n\\fB{}\\fR\n", roff(command.example));
  }
  return page;
}

}  // namespace faden::manual
