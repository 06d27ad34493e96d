#pragma once

// Counts made from gold labels, each with its fold.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/world/symbols.h"
#include "models/folds.h"
#include "models/lexicon.h"

namespace kumiko {

// How often each (key, label) occurred. Neither may hold a line feed, nor a label a tab.
class FoldedCounts {
 public:
  class Builder {
   public:
    void add(std::string_view key, std::string_view label, int fold);
    // The same for any order of add().
    [[nodiscard]] std::string bytes() const;

   private:
    Symbols cells_;  // Each a line of the file, up to its count.
    std::vector<std::uint32_t> counts_;
  };

  // The counts of one key. Cheap to copy.
  class Row {
   public:
    [[nodiscard]] double operator[](std::uint32_t label) const;
    // Calls `visit` once with each label whose count is not 0.
    template <class Visit>
    void for_each_label(Visit visit) const {
      std::uint32_t last = kNoId;
      for (const Cell& cell : cells_) {
        if (cell.fold == hidden_fold_ || cell.label == last) continue;
        last = cell.label;
        visit(last);
      }
    }

   private:
    friend FoldedCounts;
    struct Cell {
      std::uint32_t label;
      int fold;
      std::uint32_t count;
    };
    std::span<const Cell> cells_;
    int hidden_fold_ = kNoFold;
  };

  // Nothing if the bytes are not a Builder's.
  [[nodiscard]] static std::optional<FoldedCounts> load(std::string_view bytes);

  [[nodiscard]] Row find(std::string_view key, int hidden_fold) const;
  // A label's number here is what a Row takes.
  [[nodiscard]] const Symbols& labels() const { return labels_; }

 private:
  Symbols keys_;
  Symbols labels_;
  std::vector<Row::Cell> cells_;
  std::vector<std::size_t> starts_;  // By key, and one more.
};

// ResourceKind::load for a Resource that stores nothing but its member `counts`.
template <class Holder>
std::unique_ptr<Resource> load_folded_counts(std::string_view bytes) {
  std::optional<FoldedCounts> counts = FoldedCounts::load(bytes);
  if (!counts) return nullptr;
  auto holder = std::make_unique<Holder>();
  holder->counts = std::move(*counts);
  return holder;
}

}  // namespace kumiko
