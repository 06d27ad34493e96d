#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/data/world_reader.h"
#include "workbench/balance/shifted_inference.h"

namespace kumiko {

// All records of the data, filled for scoring.
[[nodiscard]] std::vector<Record> read_records(WorldReader& reader, const Data& data,
                                               const Vocabulary& vocabulary);

// Labelled data whose worlds are filled once, and can then be solved any number of times.
class HeldRecords {
 public:
  // The model is fitted to the data. It, and any documents in memory, must outlive this.
  HeldRecords(const LoadedModel& model, const Data& data, const std::vector<std::string>& with);

  // Solves and concludes a record. Threads may each do another at once.
  void solve(const ShiftedInference& inference, double shift, std::size_t record);
  void solve_all(const ShiftedInference& inference, double shift);

  [[nodiscard]] std::span<Record> records() { return records_; }
  [[nodiscard]] std::span<const Record> records() const { return records_; }
  [[nodiscard]] const Codec& codec() const { return reader_.codec(); }

 private:
  Listener silent_;  // Whoever solves data again has already heard what reading it has to say.
  ExtraTables with_;
  WorldReader reader_;
  std::vector<Record> records_;
};

}  // namespace kumiko
