#pragma once

#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "base/asset.hpp"

namespace faden {
// The style sheets, the page's scripts and languages/publish/.
std::span<const Asset> publish_assets();
}  // namespace faden

namespace faden::publish {

// The words of books, maps and pages in one language, from languages/publish/.
class Phrases {
 public:
  // An unknown code gives English.
  explicit Phrases(std::string_view language);

  // With the values in place of {1}, {2} and so on. Phrases hold no markup, and values go in as they are.
  std::string operator()(std::string_view key, std::initializer_list<std::string_view> values = {}) const;

  const std::map<std::string_view, std::string_view>& all() const { return table_; }

 private:
  std::map<std::string_view, std::string_view> table_;
};

}  // namespace faden::publish
