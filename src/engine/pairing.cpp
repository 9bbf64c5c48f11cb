#include "engine/pairing.hpp"

#include <array>
#include <map>

namespace faden::save_parts {
namespace {

class Pairing {
 public:
  Pairing(const std::vector<Features>& saved, const std::vector<Features>& present)
      : saved_(saved), present_(present), partners_(saved.size()), is_taken_(present.size()) {}

  std::vector<Partner> find() && {
    pair_by([](const Features& thing) { return thing.text + '\n' + thing.deed; }, true);
    pair_by([](const Features& thing) { return thing.text + '\n'; }, true);
    pair_by([](const Features& thing) { return thing.deed; }, false);
    pair_by_neighbours();
    return std::move(partners_);
  }

 private:
  // The saved things and the present ones that are alike, and have no partner yet.
  using Group = std::array<std::vector<std::size_t>, 2>;

  // An empty key says nothing.
  void pair_by(std::string (*key_of)(const Features&), bool is_sure) {
    std::map<std::string, Group> groups;
    for (std::size_t index = 0; index < saved_.size(); ++index) {
      if (!partners_[index].index) groups[key_of(saved_[index])][0].push_back(index);
    }
    for (std::size_t index = 0; index < present_.size(); ++index) {
      if (!is_taken_[index]) groups[key_of(present_[index])][1].push_back(index);
    }
    groups.erase("");
    for (const auto& [key, group] : groups) pair_in_order(group, is_sure);
  }

  void pair_by_neighbours() {
    std::map<std::optional<std::size_t>, Group> groups;  // by the last thing before them that has a partner
    std::optional<std::size_t> last;
    for (std::size_t index = 0; index < saved_.size(); ++index) {
      if (partners_[index].index)
        last = partners_[index].index;
      else
        groups[last][0].push_back(index);
    }
    last.reset();
    for (std::size_t index = 0; index < present_.size(); ++index) {
      if (is_taken_[index])
        last = index;
      else
        groups[last][1].push_back(index);
    }
    for (const auto& [key, group] : groups) pair_in_order(group, false);
  }

  void pair_in_order(const Group& group, bool is_sure) {
    const auto& [saved, present] = group;
    if (saved.size() != present.size()) return;
    for (std::size_t index = 0; index < saved.size(); ++index) {
      partners_[saved[index]] = {present[index], is_sure};
      is_taken_[present[index]] = true;
    }
  }

  const std::vector<Features>& saved_;
  const std::vector<Features>& present_;
  std::vector<Partner> partners_;
  std::vector<bool> is_taken_;
};

}  // namespace

std::vector<Partner> pair_up(const std::vector<Features>& saved, const std::vector<Features>& present) {
  return Pairing(saved, present).find();
}

}  // namespace faden::save_parts
