#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"

namespace faden {

// Where one story's saves are kept. A name has passed `save_name`.
class SaveStore {
 public:
  virtual ~SaveStore() = default;

  // The newest first.
  virtual std::vector<std::string> names() const = 0;
  // Nothing if there is no such save.
  virtual Result<std::optional<std::string>> read(const std::string& name) const = 0;
  // Replaces the save whole or not at all.
  virtual Result<Done> write(const std::string& name, std::string_view bytes) = 0;
  // Makes a new text file for `transcript NAME`, and gives its path. Nothing where there are no files.
  virtual Result<std::optional<std::string>> write_transcript(const std::string& /*name*/,
                                                              std::string_view /*text*/) {
    return std::optional<std::string>();
  }
};

// Keeps saves for as long as it lives.
class MemorySaves final : public SaveStore {
 public:
  std::vector<std::string> names() const override { return names_; }
  Result<std::optional<std::string>> read(const std::string& name) const override;
  Result<Done> write(const std::string& name, std::string_view bytes) override;

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::string> saves_;
};

inline constexpr int max_save_name_characters = 40;

inline bool is_save_path(std::string_view name) { return name.find('/') != std::string_view::npos; }

// What the player typed as a path, if it has a "/", or else as a name that is safe for a file, in lower case.
std::optional<std::string> save_name(std::string_view typed);

}  // namespace faden
