#include <csignal>
#include <iostream>

#include "cli/commands.hpp"
#include "lsp/server.hpp"

namespace faden::cli {
namespace {

Exit run_lsp(const Arguments& /*arguments*/) {
  // With a buffer of its own, the stream can tell whether more has arrived.
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // Else reading would flush what another thread is writing.
  std::signal(SIGPIPE, SIG_IGN);
  return lsp::serve(std::cin, std::cout) ? Exit::fine : Exit::findings;
}

}  // namespace

Command lsp_command() {
  return {"lsp",
          "Be an editor's language server, on standard input and output",
          "faden lsp",
          {{"--stdio", Takes::nothing, "", "Changes nothing; editors pass it"},
           {"--clientProcessId", Takes::integer, "N",
            "Changes nothing; the server ends when the editor closes its input"}},
          run_lsp};
}

}  // namespace faden::cli
