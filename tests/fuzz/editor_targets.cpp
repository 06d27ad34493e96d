// What an editor sends to the language server.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/input_file.h"
#include "tests/fuzz/targets.h"
#include "workbench/editor/language_server.h"

namespace kumiko::fuzz {
namespace {

std::vector<std::string> messages_in(std::string_view bytes, std::size_t at_once) {
  editor::MessageReader reader;
  std::vector<std::string> messages;
  for (std::size_t at = 0; at < bytes.size(); at += at_once) {
    reader.add(bytes.substr(at, at_once));
    while (std::optional<std::string> message = reader.next()) messages.push_back(*message);
  }
  return messages;
}

editor::LanguageServer server_that_checks_its_answers() {
  const auto check = [](std::string_view bytes) {
    const std::vector<std::string> messages = messages_in(bytes, bytes.size());
    if (messages.size() != 1 || !nlohmann::json::accept(messages[0])) {
      throw std::logic_error("the server sent something other than one message");
    }
  };
  return {check, std::filesystem::path(scratch_file("empty.pml", "")).parent_path() / "cache"};
}

void read_stream(std::string_view input) {
  const std::vector<std::string> messages = messages_in(input, input.size());
  if (messages != messages_in(input, 1)) throw std::logic_error("it matters how the bytes arrive");
  editor::LanguageServer server = server_that_checks_its_answers();
  for (const std::string& message : messages) {
    // The server would search the folders around any file that a message names.
    if (message.find("file") == std::string::npos) server.receive(editor::with_header(message));
  }
}

// The input is a formula file, with a cursor at each ^.
void edit_formulas(std::string_view input) {
  using Json = nlohmann::json;
  constexpr std::size_t kMostCursors = 4;
  editor::LanguageServer server = server_that_checks_its_answers();
  const auto send = [&](std::string_view method, Json parameters, bool is_request) {
    Json message{{"method", method}, {"params", std::move(parameters)}};
    if (is_request) message["id"] = 1;
    server.receive(
        editor::with_header(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
  };
  std::string text;
  std::vector<editor::Cursor> cursors;
  for (const char byte : input) {
    if (byte != '^') text += byte;
    if (byte == '^' && cursors.size() < kMostCursors)
      cursors.push_back(editor::cursor_at(text, text.size()));
  }
  Json parameters;
  parameters["textDocument"] = {{"uri", "untitled:1"}, {"text", text}};
  send("initialize", {}, true);
  send("textDocument/didOpen", parameters, false);
  for (const auto [line, column] : cursors) {
    parameters["position"] = {{"line", line}, {"character", column}};
    for (const char* method :
         {"textDocument/hover", "textDocument/completion", "textDocument/definition"}) {
      send(method, parameters, true);
    }
  }
}

// Seeds are easier to read and write with a message to a line.
Inputs streams() {
  Inputs all;
  for (const std::string& file : project_files("tests/fuzz/seeds/lsp-lines")) {
    std::string& stream = all.emplace_back();
    for (std::string_view rest = file; !rest.empty();)
      stream += editor::with_header(take_line(rest));
  }
  return all;
}

}  // namespace

std::vector<Target> editor_targets() {
  return {{"lsp", read_stream, "lsp", streams}, {"editing", edit_formulas, "pml"}};
}

}  // namespace kumiko::fuzz
