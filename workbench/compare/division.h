#pragma once

// The data of a comparison: read once, held in memory, and divided for training and testing.

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "runtime/data/held_data.h"
#include "workbench/compare/graph_division.h"

namespace kumiko {

// Throws InputError and UsageError.
[[nodiscard]] DataPlan plan_data(const CompareRequest& request);

class Division {
 public:
  struct Fold {
    std::optional<Data> train;  // With folds it is all the data, and training leaves out `test`.
    std::optional<Data> dev;
    Data test;
    std::size_t first = 0;             // The place of its first test entry in tested().
    std::size_t training_entries = 0;  // Not counted with folds.
  };

  // With 0 `folds`, makes the plan's one division. Folds are stretches of the data, so that the
  // sentences of one text mostly stay together.
  // `program`, if there is one, names the tables of plain worlds.
  Division(const CompareRequest& request, const DataPlan& plan, const DataFormat& format,
           const Program* program, const Listener& listener);
  Division(const Division&) = delete;
  Division& operator=(const Division&) = delete;

  [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }
  // The test entries of all folds.
  [[nodiscard]] const std::vector<Entry>& tested() const {
    return graph_folds_.empty() ? parts_.front().entries() : nodes_;
  }

 private:
  // Leaves out what the parts before it hold.
  const HeldData& load(const Data& data, std::string_view name, const Listener& listener);
  void cut_folds(std::size_t count, const std::optional<Data>& dev, bool hold_dev);
  void cut_graph(const CompareRequest& request, bool dev_is_test, const Listener& listener);

  const DataFormat& format_;
  const Program* program_;
  std::deque<HeldData> parts_;  // The test data, and then any dev and training data.
  std::vector<std::string_view> part_names_;
  std::vector<std::string> ids_;  // Of all entries in the files, picked or not.
  std::vector<Fold> folds_;
  std::deque<GraphFold> graph_folds_;
  std::vector<Entry> nodes_;
};

}  // namespace kumiko
