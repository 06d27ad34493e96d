#include "models/folded_counts.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <utility>

#include "base/input_file.h"
#include "corpus_io/fields.h"

namespace kumiko {
namespace {

// The sum over the folds must fit an int, as facts give it.
constexpr std::uint32_t kMaxCount = INT_MAX / kFolds;

}  // namespace

void FoldedCounts::Builder::add(std::string_view key, std::string_view label, int fold) {
  // The byte 1 sorts before any text, which keeps a key's lines together even where another key
  // starts with it.
  const std::string cell =
      std::string(key).append("\1\t").append(label).append("\t").append(std::to_string(fold));
  const std::uint32_t id = cells_.intern(cell);
  counts_.resize(cells_.size());
  ++counts_[id];
}

std::string FoldedCounts::Builder::bytes() const {
  std::vector<std::uint32_t> order(cells_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t id) { return cells_[id]; });
  std::string text;
  for (const std::uint32_t id : order) {
    text.append(cells_[id]).append("\t").append(std::to_string(counts_[id])).append("\n");
  }
  return text;
}

std::optional<FoldedCounts> FoldedCounts::load(std::string_view bytes) {
  FoldedCounts counts;
  std::string_view last_cell;
  const std::size_t lines = count_line_feeds(bytes);
  counts.keys_.reserve(lines);
  counts.cells_.reserve(lines);
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    // From the right, since a key may hold tabs.
    const auto count = to_number<std::uint32_t>(take_last(line, '\t'));
    if (!count || *count == 0 || *count > kMaxCount) return std::nullopt;
    if (line <= std::exchange(last_cell, line)) return std::nullopt;
    const std::string_view fold = take_last(line, '\t');
    const std::string_view label = take_last(line, '\t');
    if (fold.size() != 1 || !is_digit(fold[0]) || !line.ends_with('\1')) return std::nullopt;
    line.remove_suffix(1);
    const std::uint32_t key = counts.keys_.intern(line);
    if (key + 1 < counts.starts_.size()) return std::nullopt;
    if (key == counts.starts_.size()) counts.starts_.push_back(counts.cells_.size());
    counts.cells_.push_back({counts.labels_.intern(label), fold[0] - '0', *count});
  }
  counts.starts_.push_back(counts.cells_.size());
  return counts;
}

FoldedCounts::Row FoldedCounts::find(std::string_view key, int hidden_fold) const {
  Row row;
  const std::uint32_t id = keys_.find(key);
  if (id == kNoId) return row;
  row.cells_ = std::span(cells_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
  row.hidden_fold_ = hidden_fold;
  return row;
}

double FoldedCounts::Row::operator[](std::uint32_t label) const {
  std::uint64_t total = 0;
  for (const Cell& cell : cells_) {
    if (cell.label == label && cell.fold != hidden_fold_) total += cell.count;
  }
  return static_cast<double>(total);
}

}  // namespace kumiko
