#pragma once

// Worlds as values, from a program or from a file of tables. They need no model until they are
// read.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory_files.h"

namespace kumiko::atoms {

// How a CSV or TSV file is laid out.
struct SheetLayout {
  std::string path;
  char separator = ',';
  std::size_t header_line = 1;
  std::string world_title;          // Empty if no column names worlds.
  std::vector<std::string> titles;  // Of the arguments' columns.
};

// When it is written out, a name must not be able to end its line and start another.
[[nodiscard]] bool is_name_for_world(std::string_view name);
[[nodiscard]] bool is_name_for_table(std::string_view name);

// Tables of rows of numbers and texts. Build it in order: a table, and then its rows.
class MemoryWorld {
 public:
  struct Field {
    double number = 0;
    std::uint32_t text_begin = 0;
    std::uint32_t text_size = kNumber;

    static constexpr std::uint32_t kNumber = UINT32_MAX;
    [[nodiscard]] bool is_number() const { return text_size == kNumber; }
    // An empty cell of a sheet. It reads as empty text.
    [[nodiscard]] bool is_blank() const { return text_size == 0 && number != 0; }
    // An array that has a column of reals holds its whole numbers as reals too.
    [[nodiscard]] bool is_int() const {
      return is_number() && number >= INT32_MIN && number <= INT32_MAX &&
             number == static_cast<std::int32_t>(number);
    }
  };
  struct Table {
    std::string name;
    std::size_t first_row = 0;
    std::size_t end_row = 0;
    std::shared_ptr<const SheetLayout> sheet;  // If it is the rows of such a file.
    bool is_sequence = false;   // It was a flat list, whose items have been numbered from 0.
    bool is_malformed = false;  // Its rows lack the fields that were neither number nor text.

    [[nodiscard]] std::size_t size() const { return end_row - first_row; }
  };
  // With `columns`, the tables are the columns of a file in order, and their names mean nothing.
  enum class Origin : std::uint8_t { other, json, columns };

  // These two throw a UsageError for a name that a .atoms file could not hold. Starting forgets the
  // last world and keeps its memory. A world with an empty name gets its number as one.
  void start(std::string_view name, Origin origin = Origin::other);
  Table& start_table(std::string_view name, std::shared_ptr<const SheetLayout> sheet = nullptr);
  void reserve(std::size_t rows, std::size_t fields, std::size_t bytes_of_text);
  void add_number(double number) { fields_.push_back({.number = number}); }
  // Copies `source` at once, so that add_text() need not copy the parts of it. It must last as long
  // as texts are added.
  void take_texts_from(std::string_view source);
  void add_text(std::string_view text) {
    const auto offset = reinterpret_cast<std::uintptr_t>(text.data()) - source_address_;
    const std::size_t begin = offset < source_size_ ? source_copy_ + offset : append(text);
    fields_.push_back({.text_begin = static_cast<std::uint32_t>(begin),
                       .text_size = static_cast<std::uint32_t>(text.size())});
  }
  void add_blank() { fields_.push_back({.number = 1, .text_size = 0}); }
  void end_row();
  // For all rows of a world or for none.
  void end_row(std::size_t line);
  // Keeps the text that the world was read from, for a writer that patches it.
  void keep_source(std::string text) { source_text_ = std::move(text); }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Origin origin() const { return origin_; }
  [[nodiscard]] const std::string& source_text() const { return source_text_; }
  // Where the row stands in its file, or 0.
  [[nodiscard]] std::size_t line(std::size_t row) const { return lines_.empty() ? 0 : lines_[row]; }
  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }
  [[nodiscard]] std::span<const Field> row(std::size_t number) const {
    const std::size_t begin = number == 0 ? 0 : row_ends_[number - 1];
    return std::span(fields_).subspan(begin, row_ends_[number] - begin);
  }
  [[nodiscard]] bool has_blank(std::size_t number) const {
    return std::ranges::any_of(row(number), &Field::is_blank);
  }
  [[nodiscard]] std::string_view text(const Field& field) const {
    return {texts_.data() + field.text_begin, field.text_size};
  }
  [[nodiscard]] std::size_t size_in_bytes() const { return fields_.size() * sizeof(Field); }

  // As a .atoms file has them.
  void append_row(std::size_t number, std::string& out) const;
  // `names` replace those of the tables, if there are any. An empty one leaves its table out. Rows
  // with a blank are left out too.
  [[nodiscard]] std::string as_text(std::span<const std::string_view> names = {}) const;

 private:
  // Returns where it starts in texts_.
  std::size_t append(std::string_view text);

  std::string name_;
  Origin origin_ = Origin::other;
  std::string source_text_;
  std::vector<Table> tables_;
  std::vector<std::size_t> row_ends_;
  std::vector<std::size_t> lines_;
  std::vector<Field> fields_;
  std::string texts_;
  std::uintptr_t source_address_ = 0;
  std::size_t source_size_ = 0;
  std::size_t source_copy_ = 0;  // In texts_.
};

// Stands in for a .atoms file.
class MemoryWorlds : public MemoryFile {
 public:
  MemoryWorlds() : MemoryFile(".atoms") {}
  [[nodiscard]] std::string bytes() const override;

  std::vector<MemoryWorld> worlds;
};

// The worlds that the job holds under this name, or null.
[[nodiscard]] const MemoryWorlds* find_memory_worlds(std::string_view name);

}  // namespace kumiko::atoms
