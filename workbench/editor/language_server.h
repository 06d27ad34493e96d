#pragma once

// Speaks the Language Server Protocol for .pml files. It reads and writes no stream itself.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "workbench/editor/message_reader.h"
#include "workbench/editor/workspace.h"

namespace kumiko::editor {

class LanguageServer {
 public:
  using Send = std::function<void(std::string_view bytes)>;

  // `cache` is as for a Workspace.
  LanguageServer(Send send, std::string cache)
      : send_(std::move(send)), workspace_(std::move(cache)) {}

  // Answers each message that these bytes complete, and then tells the editor of mistakes. So of
  // several edits that have been waiting, only the last is checked. Throws InputError for a bad
  // header; any other fault in a message gets an answer.
  void receive(std::string_view bytes);

  // There is one once the editor has said to exit.
  [[nodiscard]] std::optional<int> exit_status() const { return exit_status_; }

 private:
  enum class Phase : std::uint8_t { starting, running, shut_down };
  class Exchange;

  Send send_;
  MessageReader reader_;
  Workspace workspace_;
  Phase phase_ = Phase::starting;
  std::optional<int> exit_status_;
};

}  // namespace kumiko::editor
