#pragma once

#include <array>
#include <vector>

#include "engine/world/weights.h"

namespace kumiko::model_file {

// Lists the weights of one name; call flush() after the last.
// Adds keys a batch at a time, so that their cache misses overlap.
class WeightBatch {
 public:
  WeightBatch(Weights& weights, WeightId id)
      : weights_(weights), id_(id), shape_(weights.shape(id)), columns_(shape_.key_size) {
    for (const Column& column : columns_) starts_.push_back(column.data());
  }

  void add(Tuple row, bool same_key, double value) {
    if (size_ == kRows) flush();
    if (!same_key || keys_ == 0) {
      for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i][keys_] = row[i];
      ++keys_;
    }
    rows_[size_++] = {keys_ - 1, shape_.place(row), value};
  }

  [[gnu::noinline]] void flush() {
    weights_.add_blocks(id_, starts_, std::span(blocks_).first(keys_));
    for (const Row& row : std::span(rows_).first(size_)) {
      weights_.values[blocks_[row.key] + row.place] = row.value;
      weights_.listed[blocks_[row.key] + row.place] = 1;
    }
    keys_ = size_ = 0;
  }

 private:
  static constexpr std::size_t kRows = 128;
  using Column = std::array<Value, kRows>;
  struct Row {
    std::size_t key;
    std::size_t place;
    double value;
  };

  Weights& weights_;
  WeightId id_;
  BlockShape shape_;
  std::vector<Column> columns_;
  std::vector<const Value*> starts_;
  Column blocks_{};
  std::array<Row, kRows> rows_{};
  std::size_t keys_ = 0;
  std::size_t size_ = 0;
};

}  // namespace kumiko::model_file
