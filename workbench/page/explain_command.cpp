#include "workbench/page/explain_command.h"

#include <algorithm>
#include <cctype>

#include "runtime/find_data.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

// A path must not be taken for an option.
std::string path_word(const std::string& path) {
  return shell_word(path.starts_with('-') && path != "-" ? "./" + path : path);
}

std::string flag(std::string_view name, std::string_view value) {
  if (value.empty()) return "";
  return " --" + std::string(name) + (value.starts_with('-') ? '=' : ' ') + shell_word(value);
}

}  // namespace

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("_-+.,/:@").find(byte) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? "'\\''" : std::string(1, byte);
  return word + '\'';
}

ExplainCommand::ExplainCommand(const ModelRequest& model, const DataRequest& data,
                               const std::vector<std::string>& with)
    : model_(model.files.empty() ? " MODEL" : ""), has_further_tables_(!with.empty()) {
  for (const std::string& file : model.files) model_ += ' ' + path_word(file);
  for (const std::string& path : data.paths) all_data_ += ' ' + path_word(path);
  options_ = flag("weights", model.weights) + flag("without", join_names(model.without)) +
             flag("given", join_names(model.settings.given)) + flag("format", data.format) +
             flag("encoding", data.encoding == kUtf8 ? "" : data.encoding);
  for (const auto& [name, value] : model.settings.options) options_ += flag(name, value);
  for (const std::string& path : model.globals) options_ += flag("global", path);
  for (const std::string& query : model.mln.queries) options_ += flag("query", query);
  options_ += flag("dialect", model.mln.dialect) + flag("open", join_names(model.mln.open)) +
              flag("closed", join_names(model.mln.closed)) +
              (model.mln.hide_labels ? " --hide-labels" : "") +
              (data.separate_worlds ? " --separate-worlds" : "");
  for (const std::string& path : with) options_ += flag("with", path);
}

std::string ExplainCommand::start(const Entry& entry) const {
  // Worlds without names are counted through all files, and --with needs all that it names.
  const bool is_numbered = entry.piece.id.find_first_not_of("0123456789") == std::string::npos;
  const bool is_sheet = data_format_of_path(entry.piece.file) == &csv_format();
  const bool needs_all = has_further_tables_ || is_numbered || all_data_ == " -" || is_sheet;
  return "kumiko explain" + model_ + " --data" +
         (needs_all ? all_data_ : ' ' + path_word(entry.piece.file)) + options_;
}

std::string ExplainCommand::end(std::string_view world, std::string_view atom) {
  return flag("world", world) + flag("atom", atom);
}

}  // namespace kumiko
