#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "publish/phrases.hpp"
#include "world/world.hpp"

namespace faden::publish {

// What the reader's sheet calls things, as HTML. It is set in small capitals, and no two things look alike.
class Terms {
 public:
  Terms(const World& world, const Phrases& phrases);

  // A `once` gets its mark when it is first asked for.
  const std::string& variable(VarId id);
  const std::string& text(int index) const { return texts_[index]; }
  const std::string& list_value(std::string_view name) const;
  const std::string& item(ItemId id) const { return items_[number(id)]; }
  // The value of the `let` in this Local.
  const std::string& note(Number local);

  // Those that were asked for.
  const std::vector<std::string>& marks() const { return marks_; }
  bool has_notes() const { return !notes_.empty(); }

 private:
  const Phrases& phrases_;
  std::set<std::string> taken_;  // folded
  std::map<VarId, std::string> variables_;
  std::vector<std::string> texts_;
  std::map<std::string, std::string> list_values_;  // by folded name
  std::vector<std::string> items_;
  std::map<Number, std::string> notes_;
  std::vector<std::string> marks_;
  int marks_tried_ = 0;
  int notes_tried_ = 0;
};

}  // namespace faden::publish
