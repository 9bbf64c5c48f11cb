#include "shell/namesake_saves.hpp"

#include <algorithm>

#include "engine/save.hpp"

namespace faden {

NamesakeSaves::NamesakeSaves(std::shared_ptr<const World> world, Stores stores)
    : world_(std::move(world)), own_(std::move(stores.own)), elsewhere_(std::move(stores.others)) {
  elsewhere_.push_back(std::move(stores.common));
}

std::vector<std::string> NamesakeSaves::names() const {
  std::vector<std::string> names = own_->names();
  for (const auto& store : elsewhere_) {
    for (const std::string& name : store->names()) {
      if (std::ranges::count(names, name) == 0 && find_elsewhere(name)) names.push_back(name);
    }
  }
  return names;
}

Result<std::optional<std::string>> NamesakeSaves::read(const std::string& name) const {
  auto bytes = own_->read(name);
  if (!bytes || *bytes) return bytes;
  return find_elsewhere(name);
}

std::optional<std::string> NamesakeSaves::find_elsewhere(const std::string& name) const {
  for (const auto& store : elsewhere_) {
    const auto bytes = store->read(name);
    if (!bytes || !*bytes) continue;
    const auto save = read_save(*world_, **bytes);
    // The player should hear why a damaged save does not load.
    const bool may_be_own = save || save.error().kind != SaveRefusal::Kind::other_story;
    if (store == elsewhere_.back() ? may_be_own : save && !save->story_was_edited) return *bytes;
  }
  return std::nullopt;
}

}  // namespace faden
