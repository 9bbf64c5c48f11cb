#include "lsp/client.hpp"

#include <nlohmann/json.hpp>

#include "lsp/framing.hpp"
#include "lsp/protocol.hpp"
#include "lsp/uri.hpp"

namespace faden::lsp {

void Client::send(nlohmann::json message) {
  message["jsonrpc"] = "2.0";
  const std::scoped_lock lock(mutex_);
  write_frame(out_, message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void Client::remember(const std::string& uri) {
  const std::scoped_lock lock(mutex_);
  uris_[path_of_uri(uri)] = uri;
}

std::string Client::uri_of(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto known = uris_.find(path);
  return known != uris_.end() ? known->second : uri_of_path(path);
}

void Client::show(const Problems& problems, const std::set<std::string>& edited) {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, Problems> by_file;
  for (const std::string& path : edited) by_file.try_emplace(path);
  for (const auto& [path, old] : shown_) by_file.try_emplace(path);
  for (const Problem& problem : problems) by_file[problem.span.path].insert(problem);
  for (const auto& [path, now] : by_file) {
    if (now == shown_[path] && !edited.contains(path)) continue;
    send({{"method", "textDocument/publishDiagnostics"},
          {"params", {{"uri", uri_of(path)}, {"diagnostics", now}}}});
  }
  shown_ = std::move(by_file);
}

}  // namespace faden::lsp
