#include "web/browser_saves.hpp"

#include "base/text.hpp"
#include "web/bridge/browser.hpp"

namespace faden::web {

std::vector<std::string> BrowserSaves::names() const {
  const auto list = read("");
  if (!list || !*list) return {};
  const std::vector<std::string_view> lines = split(**list, '\n');
  return {lines.begin(), lines.end()};
}

Result<std::optional<std::string>> BrowserSaves::read(const std::string& name) const {
  return ask_page("read", key_of(name));
}

Result<Done> BrowserSaves::write(const std::string& name, std::string_view bytes) {
  std::vector<std::string> known = names();
  std::erase(known, name);
  known.insert(known.begin(), name);
  auto written = ask_page("write", key_of(name), bytes);
  if (written) written = ask_page("write", prefix_, join(known, "\n"));
  if (!written) return written.error();
  return Done{};
}

}  // namespace faden::web
