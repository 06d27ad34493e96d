#include "corpus_io/tables/json_lines.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <utility>

#include "base/error.h"
#include "corpus_io/atoms/syntax.h"
#include "corpus_io/fields.h"

namespace kumiko::tables {
namespace {

using Element = simdjson::dom::element;
using Type = simdjson::dom::element_type;

bool is_id(std::string_view key) { return is_one_of(key, "id", "world"); }

// Only looks for the id, since the lines are cut on one thread. Faults show when they are read.
std::string id_of(std::string& line) {
  thread_local simdjson::ondemand::parser parser;
  line.reserve(line.size() + simdjson::SIMDJSON_PADDING);
  simdjson::ondemand::document document;
  simdjson::ondemand::object object;
  if (parser.iterate(line.data(), line.size(), line.capacity()).get(document) != 0 ||
      document.get_object().get(object) != 0) {
    return "";
  }
  for (auto member : object) {
    std::string_view key;
    simdjson::ondemand::value value;
    simdjson::ondemand::json_type type{};
    if (member.unescaped_key().get(key) != 0 || member.value().get(value) != 0 ||
        value.type().get(type) != 0) {
      break;
    }
    if (!is_id(key)) continue;
    std::string_view text;
    if (type == simdjson::ondemand::json_type::number) {
      text = value.raw_json_token();
      return std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
    }
    if (value.get_string().get(text) == 0) return std::string(text);
  }
  return "";
}

// The result is valid until the thread's next call.
simdjson::simdjson_result<simdjson::dom::object> parse_object(const std::string& line) {
  thread_local simdjson::dom::parser parser;
  return parser.parse(line).get_object();
}

bool is_scalar(Element value) { return !value.is_array() && !value.is_object(); }

bool is_answer(simdjson::dom::object line) {
  std::string_view status;
  return line["status"].get(status) == 0 && is_one_of(status, "optimal", "optimal by stage",
                                                      "limit reached", "unsolved", "infeasible");
}

// What `infer` writes besides atoms. A table of such a name is a list, and so is told apart.
bool is_report(std::string_view key, Element value) {
  if (is_one_of(key, "runners_up", "samples")) return true;
  return value.is_object() ? is_one_of(key, "marginals", "margins", "errors")
                           : is_scalar(value) && is_one_of(key, "status", "score", "bound",
                                                           "precision", "log_z", "largest_error");
}

// False if it is no number, text or truth value.
bool add_field(Element value, atoms::MemoryWorld& tables) {
  switch (value.type()) {
    case Type::STRING:
      tables.add_text(value.get_string().value_unsafe());
      return true;
    case Type::INT64:
      if (const std::int64_t number = value.get_int64().value_unsafe();
          std::in_range<std::int32_t>(number)) {
        tables.add_number(static_cast<double>(number));
        return true;
      }
      [[fallthrough]];  // A long number may be a name, which must keep every digit.
    case Type::UINT64:
    case Type::BOOL:
      tables.add_text(simdjson::minify(value));
      return true;
    case Type::DOUBLE:
      tables.add_number(value.get_double().value_unsafe());
      return true;
    default:
      return false;
  }
}

bool add_row(Element row, atoms::MemoryWorld& tables) {
  bool is_whole = true;
  if (simdjson::dom::array fields; row.get(fields) == 0) {
    for (const Element field : fields) is_whole &= add_field(field, tables);
  } else if (simdjson::dom::object members; row.get(members) == 0) {
    for (const auto member : members) is_whole &= add_field(member.value, tables);
  } else {
    is_whole = add_field(row, tables);
  }
  tables.end_row();
  return is_whole;
}

void add_table(std::string_view name, Element value, atoms::MemoryWorld& tables) {
  atoms::MemoryWorld::Table& table = tables.start_table(name);
  simdjson::dom::array items;
  if (value.is_bool()) {
    if (value.get_bool().value_unsafe()) tables.end_row();
  } else if (value.get(items) != 0) {
    table.is_malformed = !add_row(value, tables);
  } else {
    double place = 0;
    for (const Element item : items) {
      if (is_scalar(item)) table.is_sequence = true;
      if (is_scalar(item) && !item.is_null()) tables.add_number(place);
      if (!item.is_null() && !add_row(item, tables)) table.is_malformed = true;
      ++place;
    }
  }
}

}  // namespace

bool next_json_world(LineStream& lines, DocumentPiece& piece) {
  std::string_view line;
  while (!(line = lines.peek()).empty() && is_blank_line(line)) lines.pop();
  if (line.empty()) return false;
  piece.file = lines.file();
  piece.first_line = lines.number();
  // Files joined by `cat` keep their byte-order marks.
  piece.text = line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  lines.pop();
  piece.id = id_of(piece.text);
  if (!atoms::is_name_for_world(piece.id)) {
    throw InputError({piece.file, piece.first_line},
                     "an id cannot start with '>' or hold a line break");
  }
  return true;
}

void read_json_world(const DocumentPiece& piece, atoms::MemoryWorld& tables) {
  simdjson::dom::object line;
  if (const simdjson::error_code error = parse_object(piece.text).get(line)) {
    if (contains(piece.text, "}\r{"))
      throw InputError({piece.file, piece.first_line}, atoms::kLoneCarriageReturns);
    throw InputError(
        {piece.file, piece.first_line},
        fmt::format(R"(each line must be one JSON object, such as {{"word": ["a"]}}: {})",
                    simdjson::error_message(error)));
  }
  tables.start("", atoms::MemoryWorld::Origin::json);
  tables.reserve(piece.text.size() / 8, piece.text.size() / 4, piece.text.size());
  const auto add = [&](std::string_view key, Element value) {
    if (!value.is_null() && atoms::is_name_for_table(key)) add_table(key, value, tables);
  };
  const bool has_report = is_answer(line);
  for (const auto [key, value] : line) {
    if (simdjson::dom::object answer; key == "atoms" && value.get(answer) == 0) {
      for (const auto table : answer) add(table.key, table.value);
    } else if (!(is_id(key) && is_scalar(value)) && !(has_report && is_report(key, value))) {
      add(key, value);
    }
  }
}

std::vector<JsonMember> members_of(const std::string& line) {
  std::vector<JsonMember> members;
  const simdjson::dom::object object = parse_object(line).value();
  const bool has_report = is_answer(object);
  for (const auto [key, value] : object) {
    if (simdjson::dom::object answer; key == "atoms" && value.get(answer) == 0) {
      for (const auto table : answer) {
        members.push_back({std::string(table.key), simdjson::minify(table.value)});
      }
    } else if (!(has_report && is_report(key, value))) {
      members.push_back({std::string(key), simdjson::minify(value)});
    }
  }
  return members;
}

}  // namespace kumiko::tables
