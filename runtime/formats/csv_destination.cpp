#include "runtime/formats/csv_destination.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "base/csv_text.h"
#include "corpus_io/atoms/memory_world.h"
#include "corpus_io/atoms/syntax.h"
#include "corpus_io/extensions.h"
#include "corpus_io/tables/sheet.h"
#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

bool is_hidden(const Predicate& predicate) { return predicate.kind == PredicateKind::hidden; }

// That of the data's own file for the predicate, if there is one.
std::string sheet_name_for(const Predicate& predicate, const Data& data) {
  std::string name = predicate.name;
  if (data.format != &csv_format()) return name + ".csv";
  for (const DataFile& file : data.files) {
    const std::string own = tables::table_name_of(file.name);
    if (equal_but_for_case(own, name)) return std::string(file_name(file.name));
  }
  return name + (has_extension(file_name(data.files[0].path), ".tsv") ? ".tsv" : ".csv");
}

// The data's own for the predicate, or else one like those of the other files.
atoms::SheetLayout layout_for(const Program& program, const Predicate& predicate,
                              const Record& record, bool with_titles) {
  atoms::SheetLayout layout;
  const bool has_sheets = record.tables != nullptr && !record.tables->tables().empty() &&
                          record.tables->tables()[0].sheet != nullptr;
  if (!has_sheets || !record.anonymous) layout.world_title = "world";
  for (std::size_t i = 0; has_sheets && i < record.tables->tables().size(); ++i) {
    const atoms::MemoryWorld::Table& table = record.tables->tables()[i];
    const bool is_own = equal_but_for_case(table.name, predicate.name);
    if (is_own || i == 0) layout.separator = table.sheet->separator;
    if (!is_own || !with_titles) continue;
    if (!table.sheet->world_title.empty()) layout.world_title = table.sheet->world_title;
    if (table.sheet->titles.size() == predicate.types.size()) layout.titles = table.sheet->titles;
  }
  for (std::size_t i = layout.titles.size(); with_titles && i < predicate.types.size(); ++i) {
    // A name for each column that tells it from the others, and from the column of worlds.
    const TypeId type = predicate.types[i];
    const std::string& name = program.types[type].name;
    const bool is_clear =
        std::ranges::count(predicate.types, type) == 1 && !equal_but_for_case(name, "world");
    layout.titles.push_back(is_clear ? name : fmt::format("{}_{}", name, i + 1));
  }
  return layout;
}

void append_text_cell(std::string_view text, std::string& out) {
  out += text.empty() ? "\"\"" : csv_text(std::string(text));
}

// Semicolons go with a decimal comma.
void append_real_cell(double real, char separator, std::string& out) {
  const auto start = std::ssize(out);
  atoms::append_real(real, out);
  if (separator == ';') std::replace(out.begin() + start, out.end(), '.', ',');
}

}  // namespace

bool CsvDestination::has_one_table(const Program& program) {
  return std::ranges::count_if(program.predicates, is_hidden) == 1;
}

CsvDestination::CsvDestination(const std::string& path, const Data& data, const Program& program,
                               bool with_probabilities)
    : program_(program), with_probabilities_(with_probabilities) {
  refuse_compressed_output(path);
  // Several data sets may differ in their separators, and one file of answers can have only one.
  std::set<std::string> names;
  for (const DataFile& file : data.files) names.insert(tables::table_name_of(file.name));
  if (data.format == &csv_format() && names.size() < data.files.size()) {
    separator_ = has_extension(file_name(data.files[0].path), ".tsv") ? '\t' : ',';
  }
  std::error_code ignored;
  const bool is_one_file =
      path == "-" ||
      (!std::filesystem::is_directory(path, ignored) &&
       (std::filesystem::exists(path, ignored) || data_format_of_path(path) != nullptr));
  if (is_one_file && !has_one_table(program)) {
    throw UsageError("each hidden predicate needs a CSV file of its own; name a folder with " +
                     option("output"));
  }
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (is_one_file ? is_hidden(predicate) : predicate.is_unknown()) predicates_.push_back(id);
  }
  if (is_one_file) {
    if (has_extension(path, ".tsv")) separator_ = '\t';
    files_.emplace_back(path);
    return;
  }
  refuse_output_among_input(path, data);
  make_output_folder(path);
  for (const PredicateId id : predicates_) {
    const std::string file =
        std::filesystem::path(path) / sheet_name_for(program.predicates[id], data);
    refuse_to_leave(path, file);
    files_.emplace_back(file);
  }
}

void CsvDestination::append(const Record& record, OutputBatch& batch) const {
  for (std::size_t i = 0; i < predicates_.size(); ++i) {
    append_table(predicates_[i], record, batch.bytes);
    batch.mark(i);
  }
}

void CsvDestination::append_table(PredicateId id, const Record& record, std::string& out) const {
  const Predicate& predicate = program_.predicates[id];
  const World& world = record.worlds()[0];
  const Answer& answer = record.answers()[0];
  const atoms::SheetLayout layout = layout_for(program_, predicate, record, record.index == 0);
  const char separator = separator_ != 0 ? separator_ : layout.separator;
  // A true atom without arguments needs some cell to make a row.
  const bool names_world = !layout.world_title.empty() || predicate.types.empty();
  if (record.index == 0) {
    if (names_world)
      out.append(layout.world_title.empty() ? "world" : layout.world_title) += separator;
    for (const std::string& title : layout.titles) out.append(csv_text(title)) += separator;
    if (with_probabilities_) (out.append("probability") += separator).append("error") += separator;
    out.back() = '\n';
  }
  if (!has_answer(answer.status)) return;
  const std::string start = names_world ? csv_text(world.name) + separator : "";
  const Table& rows = with_probabilities_ ? answer.marginals[id].atoms : answer.atoms[id];
  for (std::size_t row = 0; row < rows.size(); ++row) {
    out += start;
    for (std::size_t column = 0; column < rows.arity(); ++column) {
      const TypeId type = predicate.types[column];
      const Value value = rows[row][column];
      if (type == kIntType) atoms::append_integer(value, out);
      if (type == kDoubleType) append_real_cell(to_real(value), separator, out);
      if (is_symbolic(type)) append_text_cell(world.text(type, value), out);
      out += separator;
    }
    if (with_probabilities_) {
      const auto& [listed, probabilities, errors] = answer.marginals[id];
      for (const double real : {probabilities[row], errors.empty() ? 0 : errors[row]}) {
        append_real_cell(real, separator, out);
        out += separator;
      }
    }
    out.back() = '\n';
  }
}

void CsvDestination::write(OutputBatch& batch) {
  std::vector<std::string> by_file(files_.size());
  std::size_t begin = 0;
  for (const auto& [file, end] : batch.ends) {
    by_file[file].append(batch.bytes, begin, end - begin);
    begin = end;
  }
  for (std::size_t file = 0; file < files_.size(); ++file) files_[file].write(by_file[file]);
  batch.bytes.clear();
  batch.ends.clear();
}

void CsvDestination::commit() {
  for (OutputFile& file : files_) file.commit();
}

}  // namespace kumiko
