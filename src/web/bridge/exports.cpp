#include "web/bridge/exports.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "web/bridge/browser.hpp"

namespace faden::web {
namespace {

struct Module {
  std::array<std::string, 2> arguments;
  std::string answer;
  std::map<std::string, std::string> files;
};

Module& the_module() {
  static Module instance;
  return instance;
}

}  // namespace

std::map<std::string, std::string>& added_files() { return the_module().files; }

extern "C" {

// Makes room for one of the next call's two arguments, which the page then writes there.
FADEN_EXPORT("argument") char* faden_argument(int index, std::size_t size) {
  std::string& argument = the_module().arguments.at(index);
  argument.resize(size);
  return argument.data();
}

// Of a path and its bytes.
FADEN_EXPORT("addFile") void faden_add_file() {
  Module& self = the_module();
  self.files[self.arguments[0]] = std::move(self.arguments[1]);
}

// Of a request in JSON, and any bytes that go with it. Gives the size of the answer, which is JSON too.
FADEN_EXPORT("request") std::size_t faden_request() {
  Module& self = the_module();
  self.answer = answer_to(nlohmann::json::parse(self.arguments[0]), self.arguments[1])
                    .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return self.answer.size();
}

FADEN_EXPORT("answer") const char* faden_answer() { return the_module().answer.data(); }
}

}  // namespace faden::web
