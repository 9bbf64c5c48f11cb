#pragma once

#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "engine/save_parts.hpp"

namespace faden::save_parts {

// Reads JSON without exceptions. What has the wrong shape reads as empty, and marks its part as damaged.
class Fields {
 public:
  explicit Fields(const Json& root) : root_(root) {}

  const Json& whole() const { return root_; }
  const std::string& damaged_part() const { return damaged_; }
  void require(bool condition) {
    if (!condition && damaged_.empty()) damaged_ = part_;
  }

  const Json& part(std::string_view name) {
    part_ = name;
    require(root_.contains(name));
    return member(root_, name);
  }
  // For a part that not every save has. Null if it is absent.
  const Json& optional_part(std::string_view name) {
    part_ = name;
    return member(root_, name);
  }
  static const Json& member(const Json& json, std::string_view name) {
    static const Json null;
    const auto found = json.find(name);
    return found == json.end() ? null : *found;
  }

  const Json::object_t& object(const Json& json) { return as<Json::object_t>(json); }
  const Json::array_t& array(const Json& json) { return as<Json::array_t>(json); }
  const std::string& text(const Json& json) { return as<std::string>(json); }
  bool truth(const Json& json) { return as<bool>(json); }
  int integer(const Json& json) {
    const bool fits = json.is_number_integer() && json.get<double>() >= std::numeric_limits<int>::min() &&
                      json.get<double>() <= std::numeric_limits<int>::max();
    require(fits);
    return fits ? json.get<int>() : 0;
  }

 private:
  template <class T>
  const T& as(const Json& json) {
    static const T empty{};
    const T* value = json.get_ptr<const T*>();
    require(value != nullptr);
    return value != nullptr ? *value : empty;
  }

  const Json& root_;
  std::string_view part_;
  std::string damaged_;
};

}  // namespace faden::save_parts
