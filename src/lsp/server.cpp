#include "lsp/server.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "lsp/checker.hpp"
#include "lsp/features.hpp"
#include "lsp/framing.hpp"
#include "lsp/protocol.hpp"

namespace faden::lsp {
namespace {

using nlohmann::json;

class Server {
 public:
  explicit Server(std::ostream& out) : client_(out), checker_(client_) {}

  bool is_shut_down() const { return stage_ == Stage::shut_down; }

  // False at `exit`.
  bool receive(const Result<std::string>& frame) {
    json message = frame ? json::parse(*frame, nullptr, false) : json();
    if (!frame || message.is_discarded()) {
      refuse({}, ErrorCode::parse_error, frame ? "the message is not JSON in UTF-8" : frame.error().message);
      return true;
    }
    const bool has_id = message.contains("id") && (message["id"].is_number() || message["id"].is_string());
    const json id = has_id ? message["id"] : json();
    if (!message.contains("method") || !message["method"].is_string() || message.contains("id") != has_id) {
      const bool is_response = message.contains("result") || message.contains("error");
      if (!is_response) refuse(id, ErrorCode::invalid_request, "the message is no request or notification");
      return true;
    }
    const auto method = message["method"].get<std::string>();
    if (!has_id && method == "exit") return false;
    dispatch(id, method, message["params"]);
    return true;
  }

  // Compiles what has changed, and shows its errors.
  void catch_up() {
    if (std::exchange(is_behind_, false)) checker_.watch(workspace_.refresh(), std::exchange(edited_, {}));
  }

 private:
  enum class Stage : std::uint8_t { new_, running, shut_down };

  void dispatch(const json& id, const std::string& method, const json& params) {
    const auto fail = [&](ErrorCode code, std::string_view cause) {
      const std::string message = fmt::format("{}: {}", method, cause);
      if (id.is_null())  // A notification has no answer.
        client_.send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", message}}}});
      else
        refuse(id, code, message);
    };
    try {
      if (!id.is_null())
        request(id, method, params);
      else if (stage_ == Stage::running && !notify(method, params))
        fail(ErrorCode::invalid_params, "a change must hold the whole text of an open file");
    } catch (const json::exception& failure) {
      fail(ErrorCode::invalid_params, failure.what());
    } catch (const std::exception& failure) {
      fail(ErrorCode::internal_error, failure.what());
    }
  }

  void request(const json& id, const std::string& method, const json& params) {
    if (stage_ == Stage::new_ && method == "initialize") {
      stage_ = Stage::running;
      client_.abilities = abilities_in(params);
      answer(id, {{"capabilities", capabilities(client_.abilities)},
                  {"serverInfo", {{"name", "faden"}, {"version", FADEN_VERSION}}}});
    } else if (stage_ == Stage::new_) {
      refuse(id, ErrorCode::not_initialized, "'initialize' must come first");
    } else if (stage_ == Stage::shut_down) {
      refuse(id, ErrorCode::invalid_request, "only 'exit' can follow 'shutdown'");
    } else if (method == "initialize") {
      refuse(id, ErrorCode::invalid_request, "the server is initialized already");
    } else if (method == "shutdown") {
      catch_up();
      stage_ = Stage::shut_down;
      checker_.watch({}, {});
      answer(id, nullptr);
    } else if (const Feature feature = find_feature(method)) {
      use(feature, id, params);
    } else {
      refuse(id, ErrorCode::method_not_found, fmt::format("faden does not offer '{}'", method));
    }
  }

  void use(Feature feature, const json& id, const json& params) {
    if (!workspace_.buffers().contains(path_in(params))) {
      refuse(id, ErrorCode::invalid_params, "this file is not open");
      return;
    }
    is_behind_ = true;  // The disk may have changed unannounced.
    catch_up();
    const Result<json> result = feature(workspace_, client_, params);
    if (result) {
      answer(id, *result);
      return;
    }
    const Error& error = result.error();
    refuse(id, ErrorCode::request_failed,
           error.hint.empty() ? error.message : error.message + "; " + error.hint);
  }

  bool notify(const std::string& method, const json& params) {
    if (method == "textDocument/didOpen") {
      const json& document = params.at("textDocument");
      client_.remember(document.at("uri").get<std::string>());
      edit(path_in(params), document.at("text"));
    } else if (method == "textDocument/didChange") {
      for (const json& change : params.at("contentChanges")) {
        if (change.contains("range") || !workspace_.buffers().contains(path_in(params))) return false;
        edit(path_in(params), change.at("text"));
      }
    } else if (method == "textDocument/didClose") {
      workspace_.close(path_in(params));
      is_behind_ = true;
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.notice_disk_change();
      is_behind_ = true;
    }
    return true;
  }

  void edit(const std::string& path, const json& text) {
    workspace_.edit(path, text.get<std::string>());
    edited_.insert(path);
    is_behind_ = true;
  }

  void answer(const json& id, const json& result) { client_.send({{"id", id}, {"result", result}}); }

  void refuse(const json& id, ErrorCode code, const std::string& message) {
    client_.send({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
  }

  Client client_;
  Workspace workspace_;
  Checker checker_;
  Stage stage_ = Stage::new_;
  std::set<std::string> edited_;
  bool is_behind_ = false;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out) {
  Server server(out);
  while (const auto frame = read_frame(in)) {
    if (!server.receive(*frame)) break;
    if (in.rdbuf()->in_avail() <= 0) server.catch_up();
  }
  return server.is_shut_down();
}

}  // namespace faden::lsp
