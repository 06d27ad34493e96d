#pragma once

#include <deque>
#include <string>
#include <vector>

#include "runtime/data/record.h"
#include "runtime/formats/destination.h"

namespace kumiko {

// Answers as a CSV file for each hidden and latent predicate, laid out as those of the data are.
// With marginals, a file lists every atom with its probability and the standard error of that.
class CsvDestination {
 public:
  // `path` is a folder, or else one file or "-", which needs has_one_table(). Throws UsageError and
  // InputError.
  CsvDestination(const std::string& path, const Data& data, const Program& program,
                 bool with_probabilities);

  [[nodiscard]] static bool has_one_table(const Program& program);

  // Threads may call it at once.
  void append(const Record& record, OutputBatch& batch) const;
  // As those of Destination.
  void write(OutputBatch& batch);
  void commit();

 private:
  void append_table(PredicateId id, const Record& record, std::string& out) const;

  const Program& program_;
  bool with_probabilities_;
  char separator_ = 0;  // Unless each file takes that of the data.
  std::vector<PredicateId> predicates_;
  std::deque<OutputFile> files_;  // One for each of them.
};

}  // namespace kumiko
