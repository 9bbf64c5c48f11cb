#pragma once

#include <map>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <ostream>
#include <string>

#include "lsp/abilities.hpp"
#include "lsp/problems.hpp"

namespace faden::lsp {

// The editor at the other end, to which any thread may write.
class Client {
 public:
  explicit Client(std::ostream& out) : out_(out) {}

  Abilities abilities;  // for the thread that answers requests

  void send(nlohmann::json message);

  // Editors tell files apart by the spelling of their URIs, so each is answered in its own.
  void remember(const std::string& uri);
  std::string uri_of(const std::string& path);

  // These are all problems of all files. A file is told of if they have changed in it, or if it is edited.
  void show(const Problems& problems, const std::set<std::string>& edited);

 private:
  std::ostream& out_;
  std::recursive_mutex mutex_;
  std::map<std::string, std::string> uris_;
  std::map<std::string, Problems> shown_;
};

}  // namespace faden::lsp
