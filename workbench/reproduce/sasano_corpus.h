#pragma once

#include <functional>

#include "workbench/data/data.h"
#include "workbench/reproduce/experiments.h"

namespace kumiko {

// A corpus in the paper's setting, divided once or fold by fold.
class SasanoCorpus {
 public:
  struct Division {
    Data train;
    Data dev;  // For the bias alone.
    Data test;
  };

  // Throws InputError and UsageError.
  SasanoCorpus(const ReproduceRequest& request, const Listener& listener);

  [[nodiscard]] bool is_naist() const { return splits_.format == "naist"; }
  // A division is valid during the call.
  void for_each_division(const std::function<void(const Division&)>& visit);

 private:
  [[nodiscard]] Data data_of(std::span<const Document> documents) const {
    return data_in_memory(documents, splits_.format);
  }

  const ReproduceRequest& request_;
  CorpusSplits splits_;
};

}  // namespace kumiko
