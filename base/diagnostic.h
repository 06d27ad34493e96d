#pragma once

// What the library has to say, as values. A shell turns them into its own words with to_text().

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kumiko {

// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Position {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;

  bool operator==(const Position&) const = default;
};

// "file:line:column", without the parts that are unknown.
[[nodiscard]] std::string to_string(const Position& position);

enum class Severity : std::uint8_t { info, note, warning, error };

// The kind of thing that is the matter. Code acts on this, and never on a message.
enum class Code : std::uint8_t {
  // In formulas.
  syntax,
  unknown_name,
  conflicting_declaration,
  wrong_arguments,
  wrong_type,
  unbound_variable,
  misplaced,  // It is legal, but not where it stands.
  bad_formula,
  suspicious_formula,  // It is legal, but probably not meant.
  // In files and data.
  cannot_read,
  cannot_write,
  not_text,
  bad_data,
  no_data,
  missing_table,
  damaged_file,
  newer_format,
  gold_out_of_reach,
  seen_data,  // What would be scored has been learned from.
  // In solving and learning.
  past_limit,
  out_of_time,
  overflow,
  not_proven,
  unsolved,
  infeasible,
  // In what was asked for.
  bad_request,
  not_used,  // Something that was given has no effect.
  remark,
};

// Such as "unknown_name".
[[nodiscard]] std::string_view name_of(Code code);

struct Diagnostic {
  // The part of a line of source that is meant, with some of the text to each side.
  struct Excerpt {
    std::string before;
    std::string marked;
    std::string after;

    bool operator==(const Excerpt&) const = default;
  };

  Severity severity = Severity::error;
  Code code = Code::remark;
  std::string message;  // It names options through option().
  Position place;       // With no file, it concerns the whole job.
  Position end;         // Just past the range that starts at `place`, where the source is known.
  Excerpt excerpt;
  std::vector<Diagnostic> notes;

  bool operator==(const Diagnostic&) const = default;

  [[nodiscard]] static Diagnostic info(std::string message);
  [[nodiscard]] static Diagnostic note(Code code, std::string message, Position place = {});
  [[nodiscard]] static Diagnostic warning(Code code, std::string message, Position place = {});
  [[nodiscard]] static Diagnostic error(Code code, std::string message, Position place = {});
};

// Stands in a message for an option, such as "dev-ids", and perhaps a value of it. The command
// shows that as --dev-ids, and Python as dev_ids.
[[nodiscard]] std::string option(std::string_view name, std::string_view value = "");

using OptionSpelling = std::string (*)(std::string_view name, std::string_view value);

// "file:line:column: severity: message", then any excerpt with the range underlined, then the
// notes. There is no last line feed. Without a spelling, options are named in plain words.
[[nodiscard]] std::string to_text(const Diagnostic& diagnostic, OptionSpelling spelling = nullptr);
[[nodiscard]] std::string to_text(const std::vector<Diagnostic>& diagnostics,
                                  OptionSpelling spelling = nullptr);

}  // namespace kumiko
