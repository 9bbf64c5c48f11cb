#pragma once

#include "shell/save_store.hpp"

namespace faden::web {

// Keeps saves in the browser's local storage. All pages of a site share that, so keys name their owner.
class BrowserSaves final : public SaveStore {
 public:
  explicit BrowserSaves(const std::string& owner) : prefix_("faden/" + owner + "/") {}

  std::vector<std::string> names() const override;
  Result<std::optional<std::string>> read(const std::string& name) const override;
  Result<Done> write(const std::string& name, std::string_view bytes) override;

  std::string key_of(const std::string& name) const { return prefix_ + name; }

 private:
  std::string prefix_;  // alone, it is the key of the list of names
};

}  // namespace faden::web
