#pragma once

// Loops over dense rows of numbers, in vector instructions. They work on four numbers at a time on
// every processor and fuse no operations, so their results are the same bytes everywhere.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace kumiko::vectors {

inline constexpr std::size_t kLanes = 4;
constexpr std::size_t padded(std::size_t size) { return (size + kLanes - 1) / kLanes * kLanes; }

// Whether no number is NaN, or further from zero than `size`.
[[nodiscard]] bool are_within(std::span<const double> numbers, double size);
void add_multiple(std::span<const double> numbers, double factor, double* out);
// GCC makes assign() write one number at a time.
inline void fill_with_zeros(std::vector<double>& numbers, std::size_t size) {
  numbers.resize(size);
  std::fill(numbers.begin(), numbers.end(), 0.0);
}

// Every length below is a multiple of kLanes, but for the number of a table's rows.

[[nodiscard]] double largest(std::span<const double> numbers);
// Writes exp(log - shift) for logs up to `shift`. Returns the least finite log, less the shift.
double exponentiate(std::span<const double> logs, double shift, double* out);
// Writes a * b * factor, and returns the sum of that.
double multiply(std::span<const double> a, const double* b, double factor, double* out);
void add_products(std::span<const double> a, const double* b, double* out);
// Returns the least result that is not zero.
double scale(std::span<double> numbers, double factor);

// A table has a row for each number of `column`, of which the first `width` cells are used. A row
// is skipped if its number is zero, or among logarithms minus infinity.
struct Rows {
  std::span<const double> column;
  std::size_t width;
  std::size_t stride = width;
};

// out[j] = the sum over i of column[i] * table[i][j].
void add_up_rows(Rows rows, const double* table, double* out);
// out[i] = the sum over j of table[i][j] * row[j], or zero if row i is skipped.
void add_up_columns(Rows rows, const double* table, const double* row, double* out);
// table[i][j] += column[i] * row[j].
void add_outer_product(Rows rows, const double* row, double* table);

// out[j] = the largest column[i] + table[i][j].
void maximise_rows(Rows rows, const double* table, double* out);
// With a share of exp(column[i] + table[i][j] - peaks[j]) for each cell, out[j] = their sum over i.
void add_up_shares(Rows rows, const double* table, const double* peaks, double* out);
// Adds each share times units[j] to its place in `cells`. out[i] = their sum over j.
void deal_shares(Rows rows, const double* table, const double* peaks, const double* units,
                 double* cells, double* out);

}  // namespace kumiko::vectors
