#include "front/disk_saves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "engine/save.hpp"
#include "host/disk.hpp"
#include "host/user_folders.hpp"
#include "shell/namesake_saves.hpp"

namespace faden {
namespace {

constexpr std::string_view save_extension = ".json";

// The hash keeps apart the ids whose letters are alike.
Result<std::string> saves_folder(std::string_view id) {
  const auto data = data_folder();
  if (!data) return data.error();
  std::string letters;
  for (std::string_view rest = first_characters(id, max_save_name_characters); !rest.empty();) {
    const char32_t character = pop_character(rest);
    append_character(letters, is_letter_or_digit(character) ? to_lower(character) : U'-');
  }
  return fmt::format("{}/saves/{}-{:08x}", *data, letters, static_cast<std::uint32_t>(stable_hash(id)));
}

bool holds_something_else(const std::string& path) {
  const auto stamp = stamp_of(path);
  if (!stamp || stamp->size == 0) return false;
  const auto bytes = read_file(path, max_save_bytes);
  return !bytes || !looks_like_save(*bytes);
}

class DiskSaves final : public SaveStore {
 public:
  explicit DiskSaves(Result<std::string> folder) : folder_(std::move(folder)) {}

  std::vector<std::string> names() const override;
  Result<std::optional<std::string>> read(const std::string& name) const override;
  Result<Done> write(const std::string& name, std::string_view bytes) override;
  Result<std::optional<std::string>> write_transcript(const std::string& name,
                                                      std::string_view text) override;

 private:
  Result<std::string> path_of(const std::string& name) const;

  Result<std::string> folder_;
};

Result<std::string> DiskSaves::path_of(const std::string& name) const {
  if (const char* home = std::getenv("HOME"); home != nullptr && name.starts_with("~/"))
    return home + name.substr(1);
  if (is_save_path(name)) return name;
  if (!folder_) return folder_.error();
  return fmt::format("{}/{}{}", *folder_, name, save_extension);
}

std::vector<std::string> DiskSaves::names() const {
  if (!folder_) return {};
  std::vector<std::pair<std::int64_t, std::string>> by_age;
  for (const std::string& file : files_in(*folder_)) {
    if (!file.ends_with(save_extension)) continue;
    const auto name = decode_text(std::string_view(file).substr(0, file.size() - save_extension.size()));
    const auto stamp = stamp_of(*folder_ + "/" + file);
    if (name && stamp && save_name(*name) == *name) by_age.emplace_back(-stamp->modified, *name);
  }
  std::ranges::sort(by_age);
  std::vector<std::string> names;
  names.reserve(by_age.size());
  for (auto& save : by_age) names.push_back(std::move(save.second));
  return names;
}

Result<std::optional<std::string>> DiskSaves::read(const std::string& name) const {
  const auto path = path_of(name);
  if (!path) return path.error();
  if (!file_exists(*path)) return std::optional<std::string>();
  auto bytes = read_file(*path, max_save_bytes);
  if (!bytes) return bytes.error();
  return std::optional(*std::move(bytes));
}

Result<Done> DiskSaves::write(const std::string& name, std::string_view bytes) {
  const auto path = path_of(name);
  if (!path) return path.error();
  if (!is_save_path(name)) {
    if (auto made = make_folders(*folder_); !made) return made;
  } else if (holds_something_else(*path)) {
    return Error{fmt::format("'{}' exists and is not a save", *path)};
  }
  return write_file(*path, bytes);
}

Result<std::optional<std::string>> DiskSaves::write_transcript(const std::string& name,
                                                               std::string_view text) {
  const std::string path =
      is_save_path(name) ? *path_of(name) : name + (name.ends_with(".txt") ? "" : ".txt");
  if (file_exists(path)) return Error{fmt::format("'{}' exists", path)};
  if (const auto written = write_file(path, text); !written) return written.error();
  return std::optional(path);
}

}  // namespace

std::shared_ptr<SaveStore> disk_saves(const std::shared_ptr<const World>& world) {
  const Result<std::string> folder = saves_folder(world->id);
  auto common = std::make_shared<DiskSaves>(folder);
  if (!world->home || !folder) return common;
  const std::string own = fmt::format("{}/{:016x}", *folder, stable_hash(*world->home));
  NamesakeSaves::Stores stores{std::make_shared<DiskSaves>(own), common};
  std::vector<std::pair<std::int64_t, std::string>> by_age;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(*folder, ignored)) {
    const auto stamp = stamp_of(entry.path());
    if (stamp && entry.is_directory(ignored) && entry.path() != own)
      by_age.emplace_back(-stamp->modified, entry.path());
  }
  std::ranges::sort(by_age);
  for (const auto& [age, path] : by_age) stores.others.push_back(std::make_shared<DiskSaves>(path));
  return std::make_shared<NamesakeSaves>(world, std::move(stores));
}

}  // namespace faden
