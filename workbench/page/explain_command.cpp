#include "workbench/page/explain_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "models/shipped.h"
#include "runtime/find_data.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

// Some options take a path or another kind of value, which must stay as it is.
std::string absolute_if_present(const std::string& path) {
  std::error_code missing;
  return std::filesystem::exists(path, missing) ? std::filesystem::absolute(path).native() : path;
}

std::string path_word(const std::string& path) { return shell_word(absolute_if_present(path)); }

bool is_stored(const std::string& path) {
  std::error_code missing;
  return path != "-" && !path.starts_with("/dev/") &&
         (std::filesystem::is_regular_file(path, missing) ||
          std::filesystem::is_directory(path, missing));
}

std::string flag(std::string_view name, std::string_view value) {
  if (value.empty()) return "";
  return " --" + std::string(name) + (value.starts_with('-') ? '=' : ' ') + shell_word(value);
}

std::string path_flag(std::string_view name, const std::string& value) {
  return flag(name, absolute_if_present(value));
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
    : model_(model.files.empty() ? " MODEL" : ""),
      has_further_tables_(!with.empty()),
      can_read_again_(std::ranges::all_of(data.paths, is_stored) &&
                      std::ranges::all_of(with, is_stored)) {
  for (const std::string& file : model.files) {
    model_ += ' ' + (find_shipped(file) ? shell_word(file) : path_word(file));
  }
  for (const std::string& path : data.paths) all_data_ += ' ' + path_word(path);
  options_ = path_flag("weights", model.weights) + flag("without", join_names(model.without)) +
             flag("given", join_names(model.settings.given)) + flag("format", data.format) +
             flag("encoding", data.encoding == kUtf8 ? "" : data.encoding);
  for (const auto& [name, value] : model.settings.options) options_ += path_flag(name, value);
  for (const std::string& path : model.globals) options_ += path_flag("global", path);
  for (const std::string& query : model.mln.queries) options_ += path_flag("query", query);
  options_ += flag("dialect", model.mln.dialect) + flag("open", join_names(model.mln.open)) +
              flag("closed", join_names(model.mln.closed)) +
              (model.mln.hide_labels ? " --hide-labels" : "") +
              (data.separate_worlds ? " --separate-worlds" : "");
  for (const std::string& path : with) options_ += path_flag("with", path);
}

std::string ExplainCommand::start(const Entry& entry) const {
  if (!can_read_again_) return "";
  // Worlds without names are counted through all files, and --with needs all that it names.
  const bool is_numbered = entry.piece.id.find_first_not_of("0123456789") == std::string::npos;
  const bool is_sheet = data_format_of_path(entry.piece.file) == &csv_format();
  const bool needs_all = has_further_tables_ || is_numbered || is_sheet;
  return "kumiko explain" + model_ + " --data" +
         (needs_all ? all_data_ : ' ' + path_word(entry.piece.file)) + options_;
}

std::string ExplainCommand::about_world(std::string_view name) { return flag("world", name); }

std::string ExplainCommand::about_atom(const PlainAtom& atom) { return flag("atom", atom.text()); }

std::string ExplainCommand::about_arc(const Arc& arc) {
  const std::string target =
      arc.is_exophoric() ? std::string(arc.referent) : std::to_string(arc.target);
  return flag("arc", fmt::format("{},{},{}", arc.source, target, arc.type));
}

}  // namespace kumiko
