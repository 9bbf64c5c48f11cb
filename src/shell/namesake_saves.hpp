#pragma once

#include <memory>

#include "shell/save_store.hpp"
#include "world/world.hpp"

namespace faden {

// The saves of a story whose id others may have too. It writes only to its own store, and also finds what is
// its own in theirs.
class NamesakeSaves final : public SaveStore {
 public:
  struct Stores {
    std::shared_ptr<SaveStore> own;
    // Where all stories of this id once saved. A save there counts if it resembles the story.
    std::shared_ptr<const SaveStore> common;
    // Those of other homes, from which the story may have moved, the last used first. A save there counts if
    // it has the same text.
    std::vector<std::shared_ptr<const SaveStore>> others{};
  };
  NamesakeSaves(std::shared_ptr<const World> world, Stores stores);

  std::vector<std::string> names() const override;
  Result<std::optional<std::string>> read(const std::string& name) const override;
  Result<Done> write(const std::string& name, std::string_view bytes) override {
    return own_->write(name, bytes);
  }
  Result<std::optional<std::string>> write_transcript(const std::string& name,
                                                      std::string_view text) override {
    return own_->write_transcript(name, text);
  }

 private:
  std::optional<std::string> find_elsewhere(const std::string& name) const;

  std::shared_ptr<const World> world_;
  std::shared_ptr<SaveStore> own_;
  std::vector<std::shared_ptr<const SaveStore>>
      elsewhere_;  // the common one last, as its saves are the oldest
};

}  // namespace faden
