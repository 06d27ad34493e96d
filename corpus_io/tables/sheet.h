#pragma once

// One CSV or TSV file, which is the table of one predicate.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpus_io/atoms/memory_world.h"
#include "corpus_io/tables/csv_rows.h"

namespace kumiko::tables {

struct SheetFile {
  std::string path;
  std::string table;  // The name of its predicate.
};

// Whole rows of a sheet.
struct RowRun {
  std::string_view text;
  std::size_t first_line = 1;
};

// Throws InputError. Threads may share it.
class Sheet {
 public:
  // Reads the file, and finds its separator and its header.
  Sheet(const SheetFile& file, std::string_view encoding);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  [[nodiscard]] const atoms::SheetLayout& layout() const { return *layout_; }
  // All that follows the header.
  [[nodiscard]] RowRun body() const { return body_; }
  [[nodiscard]] CsvRows rows(const RowRun& run) const {
    return {run.text, layout_->separator, run.first_line};
  }
  // Files that were joined repeat it.
  [[nodiscard]] bool is_header(const CsvRows& row) const;
  // For a sheet whose layout names worlds.
  [[nodiscard]] std::string_view world_of(const CsvRows& row) const;
  [[nodiscard]] bool starts_with_world() const { return world_column_ == 0; }

  // Each row's world, or else its first argument, with its line.
  [[nodiscard]] std::vector<std::pair<std::string, std::size_t>> ids() const;

  void start_table(atoms::MemoryWorld& world) const { world.start_table(name_, layout_); }
  void add_rows(const RowRun& run, atoms::MemoryWorld& world) const;

 private:
  void read_header(CsvRows rows, std::size_t width, atoms::SheetLayout& layout);
  [[nodiscard]] std::string_view cell(const CsvRows& row, std::size_t column) const;
  void check_shape(const CsvRows& row) const;

  std::string name_;
  std::string text_;
  std::shared_ptr<const atoms::SheetLayout> layout_;
  std::vector<std::string> header_;
  std::vector<std::size_t> argument_columns_;
  std::size_t world_column_ = 0;
  RowRun body_;
};

// That of the file, without its folders and extensions.
[[nodiscard]] std::string table_name_of(std::string_view path);

}  // namespace kumiko::tables
