#include "front/screen/user_files.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "engine/save.hpp"
#include "host/disk.hpp"
#include "host/user_folders.hpp"

namespace faden::front {
namespace {

class UserStore final : public SaveStore {
 public:
  std::vector<std::string> names() const override { return {"continue", "options"}; }

  Result<std::optional<std::string>> read(const std::string& name) const override {
    const auto folder = folder_for(name);
    if (!folder || !file_exists(*folder + "/" + name + ".json")) return std::optional<std::string>();
    // Quoting can double the length of the save inside.
    auto bytes = read_file(*folder + "/" + name + ".json", 2 * max_save_bytes);
    if (!bytes) return bytes.error();
    return std::optional(*std::move(bytes));
  }

  Result<Done> write(const std::string& name, std::string_view bytes) override {
    const auto folder = folder_for(name);
    if (!folder) return folder.error();
    if (auto made = make_folders(*folder); !made) return made;
    return write_file(*folder + "/" + name + ".json", bytes);
  }

 private:
  static Result<std::string> folder_for(std::string_view name) {
    return name == "options" ? config_folder() : data_folder();
  }
};

bool is_named_like_story(std::string_view name) {
  constexpr std::array endings{".faden", ".twee", ".tw", ".html", ".htm", ".dat"};
  return std::ranges::any_of(
      endings, [lower = lower_case(name)](const char* ending) { return lower.ends_with(ending); });
}

}  // namespace

std::shared_ptr<SaveStore> user_store() { return std::make_shared<UserStore>(); }

std::string absolute_path(const std::string& path) {
  const char* home = std::getenv("HOME");
  std::error_code failure;
  const std::filesystem::path whole = std::filesystem::absolute(
      home != nullptr && path.starts_with("~/") ? home + path.substr(1) : path, failure);
  return failure ? path : whole.lexically_normal().string();
}

Result<shell::Folder> list_folder(const std::string& path) {
  shell::Folder folder{absolute_path(path + "/")};
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder.path, failure), end; entry != end;
       entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.') || !decode_text(name)) continue;
    std::error_code ignored;
    if (entry->is_directory(ignored)) folder.folders.push_back(name);
    if (entry->is_regular_file(ignored) && is_named_like_story(name)) folder.stories.push_back(name);
  }
  if (failure) return Error{"cannot read '" + path + "': " + failure.message()};
  std::ranges::sort(folder.stories);
  std::ranges::sort(folder.folders);
  if (folder.path != "/") folder.folders.insert(folder.folders.begin(), "..");
  return folder;
}

std::string user_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return value;
  }
  return "";
}

}  // namespace faden::front
