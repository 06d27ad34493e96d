#include "corpus_io/tables/sheet.h"

#include <fmt/core.h>

#include <map>

#include "base/csv_text.h"
#include "base/error.h"
#include "base/input_file.h"
#include "corpus_io/extensions.h"

namespace kumiko::tables {
namespace {

// The commonest width of a file's first rows under some separator.
struct Shape {
  char separator = ',';
  std::size_t width = 1;
  std::size_t rows = 0;  // That have it.
};

Shape shape_under(char separator, std::string_view text) {
  constexpr std::size_t kRowsToLookAt = 100;
  std::map<std::size_t, std::size_t> counts;
  CsvRows rows(text, separator);
  for (std::size_t seen = 0; seen < kRowsToLookAt && rows.next(); ++seen) {
    // A title fills one cell, so those before the first wider row do not count.
    if (rows.width() > 1 || !counts.empty()) ++counts[rows.width()];
  }
  Shape shape{separator};
  for (const auto& [width, count] : counts) {
    if (count >= shape.rows) shape = {separator, width, count};
  }
  // A width of 1 means a single column, in which a few texts hold this separator.
  return shape.width > 1 ? shape : Shape{separator};
}

// The separator that gives the most rows one width. The first to do so wins a tie.
Shape find_shape(std::string_view text, bool expects_tabs) {
  const std::string_view separators = expects_tabs ? "\t,;|" : ",;\t|";
  Shape best{separators[0]};
  for (const char separator : separators) {
    const Shape shape = shape_under(separator, text);
    if (shape.rows > best.rows) best = shape;
  }
  return best;
}

}  // namespace

std::string table_name_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return std::string(name.substr(0, name.rfind('.')));
}

Sheet::Sheet(const SheetFile& file, std::string_view encoding)
    : name_(file.table), text_(read_text(file.path, encoding)) {
  const std::string& path = file.path;
  const Shape shape = find_shape(text_, has_extension(file_name(path), ".tsv"));
  auto layout = std::make_shared<atoms::SheetLayout>(atoms::SheetLayout{path, shape.separator});
  layout_ = layout;
  read_header({text_, shape.separator}, shape.width, *layout);
}

// A title fills fewer cells than the table does. A column without a name holds no argument: it is
// a margin, or the row numbers that pandas and R write.
void Sheet::read_header(CsvRows rows, std::size_t width, atoms::SheetLayout& layout) {
  const auto is_title = [&] {
    const auto texts = std::ranges::count_if(rows.cells(), [](auto one) { return !one.empty(); });
    return width > 1 && texts == 1 && !rows.cells()[0].empty();
  };
  do {
    if (!rows.next()) throw InputError({layout.path}, "this file has no header row", Code::no_data);
  } while (is_title());
  layout.header_line = rows.line();
  header_.assign(rows.cells().begin(), rows.cells().begin() + static_cast<int>(rows.width()));
  for (std::size_t column = 0; column < header_.size(); ++column) {
    const std::string& title = header_[column];
    if (!title.empty() && is_digit(title.back()) && to_signed_number<double>(title)) {
      throw InputError({layout.path, rows.line()},
                       fmt::format("the first row must name the columns, but it has the number {}; "
                                   "add a header row",
                                   title));
    }
    if (equal_but_for_case(title, "world") && layout.world_title.empty()) {
      layout.world_title = title;
      world_column_ = column;
    } else if (!title.empty()) {
      argument_columns_.push_back(column);
      layout.titles.emplace_back(without_formula_guard(title));
    }
  }
  body_ = {{rows.text().end(), text_.data() + text_.size()},
           rows.line() + std::max<std::size_t>(1, count_line_feeds(rows.text()))};
}

bool Sheet::is_header(const CsvRows& row) const {
  // In a single column, a word may well be the same as the title.
  return header_.size() > 1 && row.width() == header_.size() &&
         std::equal(header_.begin(), header_.end(), row.cells().begin());
}

void Sheet::check_shape(const CsvRows& row) const {
  if (row.has_stray_quote()) {
    throw InputError({layout_->path, row.line()},
                     "a cell starts with a quote, but does not end with one; a quote within a "
                     "quoted cell is written twice");
  }
  if (row.width() <= header_.size()) return;
  throw InputError({layout_->path, row.line()},
                   fmt::format("this row has {} cells, and the header on line {} has {}; put text "
                               "that holds the separator in double quotes",
                               row.width(), layout_->header_line, header_.size()));
}

std::string_view Sheet::cell(const CsvRows& row, std::size_t column) const {
  if (column >= row.cells().size()) {
    throw InputError({layout_->path, row.line()},
                     fmt::format("this row ends before the column '{}'", header_[column]));
  }
  const std::string_view text = row.cells()[column];
  return text.empty() || text[0] != '\'' ? text : without_formula_guard(text);
}

std::string_view Sheet::world_of(const CsvRows& row) const {
  check_shape(row);
  const std::string_view name = cell(row, world_column_);
  if (!atoms::is_name_for_world(name) || name.empty()) {
    throw InputError({layout_->path, row.line()},
                     "a world's name cannot be empty, start with '>' or hold a line break");
  }
  return name;
}

std::vector<std::pair<std::string, std::size_t>> Sheet::ids() const {
  const bool names_worlds = !layout_->world_title.empty();
  std::vector<std::pair<std::string, std::size_t>> ids;
  for (CsvRows row = rows(body_); row.next();) {
    if (is_header(row)) continue;
    check_shape(row);
    ids.emplace_back(cell(row, names_worlds ? world_column_ : argument_columns_.at(0)), row.line());
  }
  return ids;
}

void Sheet::add_rows(const RowRun& run, atoms::MemoryWorld& world) const {
  world.take_texts_from(run.text);
  for (CsvRows row = rows(run); row.next();) {
    if (is_header(row)) continue;
    check_shape(row);
    for (const std::size_t column : argument_columns_) {
      const std::string_view text = cell(row, column);
      if (text.data() == nullptr) {
        world.add_blank();
      } else {
        world.add_text(text);
      }
    }
    world.end_row(row.line());
  }
}

}  // namespace kumiko::tables
