#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace kumiko::tables {

// Cuts CSV or TSV text into rows and cells. Lines may end in LF, CRLF or CR.
class CsvRows {
 public:
  CsvRows(std::string_view text, char separator, std::size_t first_line = 1)
      : at_(text.data()), end_(at_ + text.size()), separator_(separator), next_line_(first_line) {}

  // Moves to the next row that has any text. False at the end.
  bool next();
  // Moves quickly past the next rows, as long as they plainly have this one's first cell. They
  // become part of its text().
  void pass_rows_like_this();

  // Without quotes and the spaces around them, and valid until next(). A cell that holds nothing at
  // all, not even two quotes, has a null data(). Empty cells at the end are there too.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  // How many cells there are up to the last that has text.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  // The row's own text, with its line end.
  [[nodiscard]] std::string_view text() const { return {row_, at_}; }
  // Whether one of its cells opens a quote, and does not end where that is closed.
  [[nodiscard]] bool has_stray_quote() const { return has_stray_quote_; }

 private:
  [[nodiscard]] bool ends_cell(const char* at) const {
    return at == end_ || *at == separator_ || *at == '\n' || *at == '\r';
  }
  void read_cell();
  bool read_quoted();

  const char* at_;
  const char* end_;
  const char* row_ = nullptr;
  char separator_;
  std::size_t next_line_;
  std::size_t line_ = 0;
  std::size_t width_ = 0;
  bool has_stray_quote_ = false;
  std::vector<std::string_view> cells_;
  std::forward_list<std::string> unquoted_;  // The cells that had doubled quotes.
};

}  // namespace kumiko::tables
