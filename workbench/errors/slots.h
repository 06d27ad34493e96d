#pragma once

// The slots of a page, as its filters see them. The last row is the system's, and any other the
// baseline's.

#include <cstdint>
#include <map>
#include <vector>

#include "workbench/errors/errors.h"

namespace kumiko {

struct Slot {
  std::size_t document = 0;
  std::size_t sentence = 0;
  // Stands for the slot: its first gold mark, or else the system's, or else the baseline's.
  const Mark* mark = nullptr;
  bool is_shown = false;             // By SlotFilter::show.
  std::vector<std::uint32_t> facts;  // About the mark, by their numbers.
};

// Those that pass the filter's label, kind and terms, in the order of the data. Throws UsageError
// for a label or a kind that no mark has.
[[nodiscard]] std::vector<Slot> slots_of(const Page& page, const SlotFilter& filter);

// Where each word of a document stands. The document must outlive it.
class WordIndex {
 public:
  explicit WordIndex(const PageDocument& document);

  [[nodiscard]] std::size_t sentence_of(std::optional<int> word) const;
  // Empty if there is no such word.
  [[nodiscard]] std::string word(int number) const;
  // What a mark shows besides the words of its sentence.
  [[nodiscard]] std::string own_text(const Mark& mark) const;

 private:
  const std::vector<PageDocument::Line>& lines_;
  std::map<int, std::size_t> starts_;
};

}  // namespace kumiko
