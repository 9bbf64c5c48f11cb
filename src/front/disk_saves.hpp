#pragma once

#include <string>
#include <string_view>

#include "shell/save_store.hpp"

namespace faden {

// A story's saves, in a folder of their own in the user's data folder. A name with a "/" is a path.
class DiskSaves final : public SaveStore {
 public:
  explicit DiskSaves(std::string_view story_id);

  std::vector<std::string> names() const override;
  Result<std::optional<std::string>> read(const std::string& name) const override;
  // Replaces no file at a path but a save.
  Result<Done> write(const std::string& name, std::string_view bytes) override;

 private:
  Result<std::string> path_of(const std::string& name) const;

  Result<std::string> folder_;
};

}  // namespace faden
