#include <unistd.h>

#include <cerrno>
#include <vector>

#include "cli/command.h"
#include "cli/console.h"
#include "workbench/editor/language_server.h"

namespace kumiko::cli {
namespace {

class Lsp : public Command {
 public:
  void declare(Options& options) override {
    options.add("--stdio", "", "Changes nothing; some editors pass it", [](const std::string&) {});
  }

  int run() override {
    editor::LanguageServer server(print, editor::default_cache_folder());
    std::vector<char> bytes(1 << 20);
    while (!server.exit_status()) {
      const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
      if (count < 0 && errno == EINTR) continue;
      if (count <= 0) break;
      server.receive({bytes.data(), static_cast<std::size_t>(count)});
    }
    // The protocol counts it as a failure if the editor goes away without a word.
    return server.exit_status().value_or(1);
  }
};

}  // namespace

std::unique_ptr<Command> make_lsp() { return std::make_unique<Lsp>(); }

}  // namespace kumiko::cli
