#include "workbench/balance/held_records.h"

#include <iterator>
#include <utility>

#include "engine/learn/parallel.h"

namespace kumiko {

std::vector<Record> read_records(WorldReader& reader, const Data& data,
                                 const Vocabulary& vocabulary) {
  std::vector<Record> records;
  reader.read<std::vector<Record>>(
      data, LabelUse::scoring, vocabulary, "read",
      [](Record& record, std::vector<Record>& batch, Messages&) {
        batch.push_back(std::exchange(record, Record()));
      },
      [&](std::vector<Record>& batch) {
        std::ranges::move(batch, std::back_inserter(records));
        batch.clear();
      });
  return records;
}

HeldRecords::HeldRecords(const LoadedModel& model, const Data& data,
                         const std::vector<std::string>& with)
    : with_(with, data.encoding),
      reader_(model, data, with_, silent_),
      records_(read_records(reader_, data, model.model->vocabulary)) {}

void HeldRecords::solve(const ShiftedInference& inference, double shift, std::size_t record) {
  Record& own = records_[record];
  for (std::size_t i = 0; i < own.worlds().size(); ++i) {
    inference.solve(own.worlds()[i], shift, own.answers()[i]);
  }
  codec().conclude(own);
}

void HeldRecords::solve_all(const ShiftedInference& inference, double shift) {
  for_each_index(records_.size(), [&](std::size_t record) { solve(inference, shift, record); });
}

}  // namespace kumiko
