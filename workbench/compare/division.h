#pragma once

// The data of a comparison: read once, held in memory, and divided for training and testing.

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "workbench/compare/compare.h"
#include "workbench/data/record.h"

namespace kumiko {

// The parts as files. Nothing has been read yet.
struct DataPlan {
  std::optional<Data> train;  // None with folds, where it is the rest of `test`.
  std::optional<Data> dev;
  Data test;
};

// Throws InputError and UsageError.
[[nodiscard]] DataPlan plan_data(const CompareRequest& request, const Listener& listener);

class Division {
 public:
  struct Fold {
    std::optional<Data> train;
    std::optional<Data> dev;
    Data test;
    std::size_t first = 0;  // The place of its first test entry in tested().
    std::size_t training_entries = 0;
  };

  // With 0 `folds`, makes the plan's one division. Folds are stretches of the data, so that the
  // sentences of one text mostly stay together.
  Division(const DataPlan& plan, const DataFormat& format, int folds, const Listener& listener);
  Division(const Division&) = delete;
  Division& operator=(const Division&) = delete;

  [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }
  // The test entries of all folds.
  [[nodiscard]] const std::vector<Entry>& tested() const { return parts_.front().entries; }

 private:
  struct Part {
    std::vector<Entry> entries;
    std::vector<Document> documents;
    std::vector<DocumentPiece> pieces;  // Of plain worlds.
  };

  const Part& load(const Data& data, const Listener& listener);
  [[nodiscard]] Data data_of(const Part& part, std::size_t begin, std::size_t end) const;
  [[nodiscard]] Data data_of(const Part& part) const {
    return data_of(part, 0, part.entries.size());
  }
  void cut_folds(std::size_t count, const std::optional<Data>& dev);

  const DataFormat& format_;
  std::deque<Part> parts_;
  std::vector<std::string> ids_;  // Of all entries in the files, picked or not.
  std::vector<Fold> folds_;
};

}  // namespace kumiko
