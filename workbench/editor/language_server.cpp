#include "workbench/editor/language_server.h"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "workbench/editor/completion.h"

namespace kumiko::editor {
namespace {

// Not the ordered kind, which takes quadratic time to read a large object.
using Message = nlohmann::json;

// The protocol's numbers.
constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParameters = -32602;
constexpr int kNotInitialised = -32002;
constexpr int kRequestFailed = -32803;
constexpr int kWholeTextSync = 1;
constexpr std::array kSeverityNumbers{4, 3, 2, 1};                       // By Severity.
constexpr std::array kCompletionNumbers{3, 3, 5, 7, 21, 6, 18, 14, 17};  // By Meaning::Kind.

struct Refusal {
  int code;
  std::string message;
};

Message range_between(Cursor begin, Cursor end) {
  const auto position = [](Cursor cursor) {
    return Message{{"line", cursor.line}, {"character", cursor.column}};
  };
  return {{"start", position(begin)}, {"end", position(end)}};
}

Message range_in(const CheckedFile& file, Location location) {
  return range_between(cursor_at(file.text(), location.begin),
                       cursor_at(file.text(), location.end));
}

Message server_capabilities() {
  Message capabilities{{"hoverProvider", true}, {"definitionProvider", true}};
  capabilities["textDocumentSync"] = {
      {"openClose", true}, {"change", kWholeTextSync}, {"save", true}};
  capabilities["completionProvider"]["triggerCharacters"] = Message::array({"\""});
  return {{"capabilities", std::move(capabilities)}, {"serverInfo", Message{{"name", "kumiko"}}}};
}

std::string uri_in(const Message& parameters) { return parameters.at("textDocument").at("uri"); }

}  // namespace

// The part of the server that knows JSON, which is slow to compile.
class LanguageServer::Exchange {
 public:
  explicit Exchange(LanguageServer& server) : server_(server), workspace_(server.workspace_) {}

  void take(const std::string& text) {
    const Message message = Message::parse(text, nullptr, false);
    if (message.is_discarded()) return refuse(nullptr, {kParseError, "this message is not JSON"});
    const bool is_request = message.contains("id");
    if (!message.is_object() || (is_request && message["id"].is_structured())) {
      return refuse(nullptr, {kInvalidRequest, "this is no message of JSON-RPC"});
    }
    if (!message.contains("method")) return;  // An answer, though the server never asks.
    std::optional<Refusal> refusal;
    try {
      const std::string method = message["method"];
      const Message none;
      const Message& parameters = message.contains("params") ? message["params"] : none;
      if (!is_request) return heed(method, parameters);
      send({{"id", message["id"]}, {"result", answer(method, parameters)}});
    } catch (const Refusal& refused) {
      refusal = refused;
    } catch (const Message::exception& error) {
      refusal = {kInvalidParameters, error.what()};
    } catch (const InputError& error) {
      refusal = {kRequestFailed, error.what()};
    }
    if (refusal && is_request) return refuse(message["id"], *refusal);
    if (refusal) notify("window/logMessage", {{"type", 1}, {"message", refusal->message}});
  }

  void publish_changed() {
    for (const std::string& uri : workspace_.take_changed()) {
      const CheckedFile& file = workspace_.checked(uri);
      Message diagnostics = Message::array();
      for (const Finding& finding : file.findings) {
        diagnostics.push_back(
            {{"range", range_in(file, finding.location)},
             {"severity", kSeverityNumbers[static_cast<std::size_t>(finding.severity)]},
             {"code", name_of(finding.code)},
             {"source", "kumiko"},
             {"message", finding.message}});
      }
      publish(uri, std::move(diagnostics));
    }
  }

 private:
  void send(Message message) const {
    message["jsonrpc"] = "2.0";
    // File names need not be UTF-8.
    server_.send_(with_header(message.dump(-1, ' ', false, Message::error_handler_t::replace)));
  }

  void notify(const char* method, Message parameters) const {
    send({{"method", method}, {"params", std::move(parameters)}});
  }

  void publish(const std::string& uri, Message diagnostics) const {
    notify("textDocument/publishDiagnostics",
           {{"uri", uri}, {"diagnostics", std::move(diagnostics)}});
  }

  void refuse(const Message& id, const Refusal& refusal) const {
    send({{"id", id}, {"error", Message{{"code", refusal.code}, {"message", refusal.message}}}});
  }

  void heed(const std::string& method, const Message& parameters) {
    if (method == "exit") server_.exit_status_ = server_.phase_ == Phase::shut_down ? 0 : 1;
    if (server_.phase_ != Phase::running) return;
    if (method == "textDocument/didOpen") {
      workspace_.set_text(uri_in(parameters), parameters.at("textDocument").at("text"));
    } else if (method == "textDocument/didChange") {
      for (const Message& change : parameters.at("contentChanges")) {
        if (change.contains("range") && !change["range"].is_null()) {
          throw Refusal{kInvalidParameters, "a change must hold the whole text"};
        }
        workspace_.set_text(uri_in(parameters), change.at("text"));
      }
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri_in(parameters));
      publish(uri_in(parameters), Message::array());
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.look_again();
    }
  }

  Message answer(const std::string& method, const Message& parameters) {
    Phase& phase = server_.phase_;
    if (phase == Phase::starting) {
      if (method != "initialize") throw Refusal{kNotInitialised, "initialize must come first"};
      phase = Phase::running;
      return server_capabilities();
    }
    if (phase == Phase::shut_down || method == "initialize") {
      throw Refusal{kInvalidRequest, "it is too late for " + method};
    }
    if (method == "shutdown") {
      phase = Phase::shut_down;
      return nullptr;
    }
    const auto respond = method == "textDocument/hover"        ? &Exchange::hover
                         : method == "textDocument/definition" ? &Exchange::definition
                         : method == "textDocument/completion" ? &Exchange::completion
                                                               : nullptr;
    if (respond == nullptr) throw Refusal{kMethodNotFound, "there is no method " + method};
    const std::string uri = uri_in(parameters);
    const Message& position = parameters.at("position");
    if (!position.at("line").is_number_unsigned() ||
        !position.at("character").is_number_unsigned()) {
      throw Refusal{kInvalidParameters, "a line and a character are whole numbers from 0"};
    }
    if (!workspace_.is_open(uri)) return nullptr;
    const Names names(workspace_.checked(uri));
    const Cursor cursor{position["line"], position["character"]};
    return (this->*respond)(uri, names, offset_of(names.checked().text(), cursor));
  }

  Message hover(const std::string& /*uri*/, const Names& names, std::size_t offset) {
    const pml::Token* word = names.word_at(offset);
    const std::optional<Meaning> meaning = word != nullptr ? names.meaning_of(*word) : std::nullopt;
    if (!meaning) return nullptr;
    const std::string text =
        meaning->signature + (meaning->description.empty() ? "" : "\n\n") + meaning->description;
    // A comment is not Markdown.
    return {{"contents", Message{{"kind", "plaintext"}, {"value", text}}},
            {"range", range_in(names.checked(), word->location)}};
  }

  Message definition(const std::string& uri, const Names& names, std::size_t offset) {
    const pml::Token* word = names.word_at(offset);
    const std::optional<Meaning> meaning = word != nullptr ? names.meaning_of(*word) : std::nullopt;
    if (!meaning) return nullptr;
    Message locations = Message::array();
    for (const FileRange& place : workspace_.definitions(uri, *meaning)) {
      locations.push_back({{"uri", place.uri}, {"range", range_between(place.begin, place.end)}});
    }
    return locations;
  }

  Message completion(const std::string& uri, const Names& names, std::size_t offset) {
    const auto [replaced, choices] = complete(names, offset, workspace_.siblings(uri));
    const Message range = range_in(names.checked(), replaced);
    Message items = Message::array();
    for (const Meaning& choice : choices) {
      Message item{{"label", choice.name},
                   {"kind", kCompletionNumbers[static_cast<std::size_t>(choice.kind)]},
                   {"sortText", fmt::format("{:06}", items.size())}};
      item["textEdit"] = {{"range", range}, {"newText", choice.name}};
      if (!choice.signature.empty()) item["detail"] = choice.signature;
      if (!choice.description.empty()) item["documentation"] = choice.description;
      items.push_back(std::move(item));
    }
    return items;
  }

  LanguageServer& server_;
  Workspace& workspace_;
};

void LanguageServer::receive(std::string_view bytes) {
  reader_.add(bytes);
  Exchange exchange(*this);
  while (!exit_status_) {
    const std::optional<std::string> message = reader_.next();
    if (!message) break;
    exchange.take(*message);
  }
  if (phase_ == Phase::running && !exit_status_) exchange.publish_changed();
}

}  // namespace kumiko::editor
