#include "corpus_io/tables/csv_rows.h"

#include <algorithm>
#include <array>
#include <utility>

namespace kumiko::tables {
namespace {

// By byte: whether it has no meaning in CSV, whatever the separator is.
constexpr auto kIsPlain = [] {
  std::array<bool, 256> is_plain{};
  is_plain.fill(true);
  for (const unsigned char byte : std::string_view(",;|\t\r\n\" ")) is_plain[byte] = false;
  return is_plain;
}();

}  // namespace

void CsvRows::pass_rows_like_this() {
  if (cells_.size() < 2 || cells_[0].data() != row_ || row_[cells_[0].size()] != separator_) return;
  const std::string_view start(row_, cells_[0].size() + 1);
  while (std::string_view(at_, end_).starts_with(start)) {
    const char* end = at_ + start.size();
    while (end != end_ && (*end > '"' || (*end != '"' && *end != '\r' && *end != '\n'))) ++end;
    if (end != end_ && *end == '\r') ++end;
    if (end == end_ || *end != '\n') return;
    at_ = end + 1;
    ++next_line_;
  }
}

bool CsvRows::next() {
  for (width_ = 0; width_ == 0 && at_ != end_;) {
    row_ = at_;
    line_ = next_line_;
    has_stray_quote_ = false;
    cells_.clear();
    unquoted_.clear();
    for (;; ++at_) {
      // Most cells are plain. This loop sees every byte of the file.
      const char* end = at_;
      while (end != end_ && kIsPlain[static_cast<unsigned char>(*end)]) ++end;
      if (end != at_ && ends_cell(end)) {
        cells_.emplace_back(std::exchange(at_, end), end);
      } else {
        read_cell();
      }
      if (!cells_.back().empty()) width_ = cells_.size();
      if (at_ == end_ || *at_ != separator_) break;
    }
    if (at_ != end_ && *at_ == '\r') ++at_;
    if (at_ != end_ && *at_ == '\n') ++at_;
    ++next_line_;
  }
  return width_ > 0;
}

void CsvRows::read_cell() {
  const char* begin = at_;
  while (begin != end_ && *begin == ' ') ++begin;
  at_ = begin;
  if (begin != end_ && *begin == '"' && read_quoted()) return;
  const char* end = begin;
  while (!ends_cell(end)) ++end;
  at_ = end;
  while (end != begin && end[-1] == ' ') --end;
  cells_.push_back(begin == end ? std::string_view() : std::string_view(begin, end));
}

// Programs often write tab-separated files with no quoting at all, so that a token may be a lone
// quote. In those files a quote therefore counts only if the next tab or line end closes it.
bool CsvRows::read_quoted() {
  const char* last = end_;
  if (separator_ == '\t') {
    for (last = at_; !ends_cell(last);) ++last;
  }
  const char* close = std::find(at_ + 1, last, '"');
  bool has_doubled = false;
  for (; last - close > 1 && close[1] == '"'; close = std::find(close + 2, last, '"')) {
    has_doubled = true;
  }
  const char* after = close == last ? last : close + 1;
  while (after != last && *after == ' ') ++after;
  if (close == last || !ends_cell(after)) {
    has_stray_quote_ |= separator_ != '\t';
    return false;
  }
  std::string_view cell(at_ + 1, close);
  next_line_ += std::ranges::count(cell, '\n');
  if (has_doubled) {
    std::string& plain = unquoted_.emplace_front();
    for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) plain += cell[i];
    cell = plain;
  }
  cells_.push_back(cell);
  at_ = after;
  return true;
}

}  // namespace kumiko::tables
