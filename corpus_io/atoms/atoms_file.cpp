#include "corpus_io/atoms/atoms_file.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "corpus_io/atoms/table_names.h"

namespace kumiko::atoms {
namespace {

// Why this file cannot hold a table of the predicate, or nothing.
std::string misplacement(const Predicate& predicate, bool global_file) {
  if (predicate.kind == PredicateKind::defined) {
    return "is made by 'define', so data cannot have a table for it";
  }
  if ((predicate.kind == PredicateKind::global) == global_file) return "";
  return global_file
             ? "is not a global predicate, so its table belongs in each world"
             : "is a global predicate, so its table belongs in the file of " + option("global");
}

void append_without_carriage_returns(std::string_view lines, std::string& out) {
  for (std::size_t end = 0; (end = lines.find('\r')) != std::string_view::npos;) {
    const bool ends_line = lines.substr(end).starts_with("\r\n");
    out += lines.substr(0, ends_line ? end : end + 1);
    lines.remove_prefix(end + 1);
  }
  out += lines;
}

// Spreadsheets separate cells by semicolons where the decimal mark is a comma.
std::optional<double> real_of(std::string_view text, const MemoryWorld::Table& table) {
  if (const auto real = to_number<double>(text); real || !table.sheet) return real;
  std::string with_point(text);
  if (table.sheet->separator == ';') std::ranges::replace(with_point, ',', '.');
  return to_number<double>(with_point);
}

// Refuses a table whose shape is wrong whatever its rows hold.
void check_table(const MemoryWorld::Table& table, const Predicate& predicate, const Text& place) {
  const std::size_t arity = predicate.types.size();
  const auto has = [&] {
    return fmt::format("'{}' has {} argument{}", predicate.name, arity, arity == 1 ? "" : "s");
  };
  if (table.is_malformed) {
    place.refuse(place.lines.data(),
                 fmt::format("a row of '{}' holds a list, an object or null", predicate.name));
  }
  if (table.is_sequence && (arity != 2 || predicate.types[0] != kIntType)) {
    place.refuse(place.lines.data(),
                 has() +
                     ", but a flat list is a sequence, which needs an Int and a value; write "
                     "each row as a list, as in [[3], [5]]");
  }
  if (table.sheet && table.sheet->titles.size() != arity) {
    place.refuse(
        place.lines.data(),
        fmt::format("{}, but the header names {}: {}; a column that says where a row "
                    "belongs must be called world",
                    has(), table.sheet->titles.size(), fmt::join(table.sheet->titles, ", ")));
  }
}

// Adds the row if each field is of its argument's type as it stands, and says whether it did.
bool add_if_well_typed(const MemoryWorld& source, const MemoryWorld::Table& table, std::size_t row,
                       const Predicate& predicate, World& world, Table& atoms) {
  constexpr std::size_t kWidestRow = 16;
  std::array<Value, kWidestRow> values;
  const std::span<const MemoryWorld::Field> fields = source.row(row);
  if (fields.size() != predicate.types.size() || fields.size() > values.size()) return false;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const MemoryWorld::Field& field = fields[i];
    const TypeId type = predicate.types[i];
    std::optional<Value> value;
    if (type == kIntType) {
      if (field.is_int()) value = static_cast<Value>(field.number);
      if (!field.is_number()) value = to_number<std::int32_t>(source.text(field));
    } else if (type == kDoubleType) {
      const auto real = field.is_number() ? field.number : real_of(source.text(field), table);
      if (real && std::isfinite(*real)) value = from_real(*real);
    } else if (!field.is_number()) {
      value = world.constant(type, source.text(field));
    }
    if (!value) return false;
    values[i] = *value;
  }
  atoms.add(Tuple(values.data(), fields.size()));
  return true;
}

}  // namespace

bool WorldSplitter::next(DocumentPiece& piece) {
  const std::size_t size = end_of_world(piece.id);
  if (size == 0) return false;
  piece.file = file_.name();
  piece.first_line = line_;
  piece.text.assign(buffer_, start_, size);
  line_ += count_line_feeds(piece.text);
  start_ += size;
  return true;
}

// Counts from start_. Zero if only blanks and comments are left.
std::size_t WorldSplitter::end_of_world(std::string& name) {
  name.clear();
  bool begun = false;
  for (std::size_t searched = 0;;) {
    const std::string_view rest = std::string_view(buffer_).substr(start_);
    for (Header header; (header = find_header(rest, searched)); searched = header.end) {
      if (header.starts_world && begun) return header.begin;
      if (header.starts_world) name = header.name;
      begun = true;
    }
    searched = rest.size();
    buffer_.erase(0, std::exchange(start_, 0));
    if (!file_.append_lines(buffer_)) return begun || has_rows(buffer_) ? buffer_.size() : 0;
  }
}

AtomTables::AtomTables(const Program& program, bool read_gold,
                       const std::vector<PredicateId>& given)
    : program_(program) {
  for (const Predicate& predicate : program.predicates) {
    names_.intern(predicate.name);
    const bool is_label = predicate.is_unknown() || predicate.kind == PredicateKind::label;
    const bool skipped = is_label && (!read_gold || predicate.kind == PredicateKind::latent);
    uses_.push_back(skipped ? Use::skip : Use::atoms);
  }
  for (const PredicateId id : given) uses_[id] = read_gold ? Use::given_and_atoms : Use::given;
}

// `name` points into `text`.
template <class ReadRows>
void AtomTables::read_table(std::string_view name, const Text& text, bool global, World& world,
                            const OnUnknown& on_unknown, ReadRows&& read_rows_into) const {
  const PredicateId id = names_.find(name);
  if (id == kNoId) return on_unknown(name, text);
  const Predicate& predicate = program_.predicates[id];
  if (const std::string reason = misplacement(predicate, global); !reason.empty()) {
    text.refuse(name.data(), fmt::format("'{}' {}", predicate.name, reason));
  }
  if (uses_[id] == Use::skip) return;
  Facts& facts = world[id];
  facts.listed = true;
  if (uses_[id] != Use::given) read_rows_into(predicate, facts.atoms);
  if (uses_[id] != Use::atoms) read_rows_into(predicate, facts.known_true);
}

void AtomTables::read(const Text& text, World& world, const OnUnknown& on_unknown) const {
  read_tables(text, false, world, on_unknown);
}

void AtomTables::read(const MemoryWorld& source, const Position& start, World& world,
                      const OnUnknown& on_unknown, bool global) const {
  const std::vector<std::string_view> names = table_names(program_, source, start.file);
  std::string spelt;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    const MemoryWorld::Table& table = source.tables()[i];
    const Text place = table.sheet ? Text{names[i], table.sheet->path, table.sheet->header_line}
                                   : Text{names[i], start.file, start.line};
    std::size_t row = table.end_row;
    const auto read_rows_into = [&](const Predicate& predicate, Table& atoms) {
      check_table(table, predicate, place);
      for (row = table.first_row; row < table.end_row; ++row) {
        // A table of labels often lists the unlabelled too.
        if (predicate.is_unknown() && source.has_blank(row)) continue;
        if (add_if_well_typed(source, table, row, predicate, world, atoms)) continue;
        // A file's reader converts it, such as the number 3 to a word, or says what is wrong.
        spelt.clear();
        source.append_row(row, spelt);
        read_rows({{spelt, place.file, source.line(row)}, {names[i], spelt}}, predicate, world,
                  atoms);
      }
    };
    try {
      read_table(names[i], place, global, world, on_unknown, read_rows_into);
    } catch (const InputError& error) {
      if (table.sheet || source.origin() == MemoryWorld::Origin::columns) throw;
      const std::string where =
          row == table.end_row
              ? ""
              : fmt::format(", row {} of '{}'", row - table.first_row + 1, table.name);
      throw InputError(
          start,
          fmt::format("in world '{}'{}: {}", world.name, where, error.diagnostics()[0].message),
          error.code());
    }
  }
  mark_given(world);
}

void AtomTables::read_global(const Text& text, World& globals, const OnUnknown& on_unknown) const {
  read_tables(text, true, globals, on_unknown);
}

void AtomTables::read_tables(const Text& text, bool global, World& world,
                             const OnUnknown& on_unknown) const {
  for (Tables tables(text); const std::optional<TableText> table = tables.next();) {
    read_table(table->name, text, global, world, on_unknown,
               [&](const Predicate& predicate, Table& atoms) {
                 read_rows({text, *table}, predicate, world, atoms);
               });
  }
  mark_given(world);
}

void AtomTables::mark_given(World& world) const {
  for (PredicateId id = 0; id < uses_.size(); ++id) {
    if (uses_[id] >= Use::given) world[id].given = true;
  }
}

void AtomTables::read_rows(Rows rows, const Predicate& predicate, World& world,
                           Table& table) const {
  const std::size_t width = predicate.types.size();
  const auto constant = [&](TypeId type, std::string_view text) {
    return world.constant(type, text);
  };
  std::vector<Value> row(width);
  while (rows.next()) {
    Value* cell = row.data();
    for (const TypeId type : predicate.types) *cell++ = rows.value(program_, type, width, constant);
    if (width == 0 && rows.field(width) != kEmptyRow) {
      rows.refuse(fmt::format("'{}' has no arguments; write () if it is true", predicate.name));
    }
    rows.end_row(width);
    table.add(row);
  }
}

void AtomTables::write_table(PredicateId predicate, const Table& atoms, const World& world,
                             std::string& out) const {
  const Predicate& declared = program_.predicates[predicate];
  const auto name_of = [&](TypeId type, Value constant) { return world.text(type, constant); };
  out.append(1, '>').append(declared.name).append(1, '\n');
  for (std::size_t row = 0; row < atoms.size(); ++row) {
    if (atoms.arity() == 0) out += kEmptyRow;
    for (std::size_t column = 0; column < atoms.arity(); ++column) {
      if (column > 0) out += ' ';
      append_value(program_, declared.types[column], atoms[row][column], name_of, out);
    }
    out += '\n';
  }
  out += '\n';
}

void AtomTables::write_facts(const World& world, bool gold, std::string& out) const {
  for (PredicateId id = 0; id < uses_.size(); ++id) {
    const Facts& facts = world[id];
    if (program_.predicates[id].is_unknown() && !gold) continue;
    if (facts.listed || !facts.atoms.empty()) write_table(id, facts.atoms, world, out);
  }
}

void AtomTables::write_answer(const World& world, const Answer& answer, std::string& out) const {
  if (!has_answer(answer.status)) return;
  for (PredicateId id = 0; id < uses_.size(); ++id) {
    if (program_.predicates[id].is_unknown()) write_table(id, answer.atoms[id], world, out);
  }
}

void AtomTables::copy_observed(const Text& text, std::string& out) const {
  for (Tables tables(text); const std::optional<TableText> table = tables.next();) {
    const PredicateId id = names_.find(table->name);
    if (id != kNoId && program_.predicates[id].is_unknown()) continue;
    // Each table ends in one blank line, so that the output does not show where gold tables stood.
    const std::string_view rows =
        table->rows.substr(0, table->rows.find_last_not_of(" \t\r\n") + 1);
    out.append(1, '>').append(table->name).append(1, '\n');
    append_without_carriage_returns(rows, out);
    out += rows.empty() ? "\n" : "\n\n";
  }
}

void start_world(std::string_view name, std::string& out) {
  out.append(name.empty() ? ">>" : ">> ").append(name).append(1, '\n');
}

}  // namespace kumiko::atoms
