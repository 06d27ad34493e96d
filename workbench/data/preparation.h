#pragma once

#include <vector>

#include "workbench/data/data.h"
#include "workbench/data/extra_tables.h"
#include "workbench/data/record.h"
#include "workbench/model/loaded_model.h"

namespace kumiko {

// Lets the format's task, if it has one, count what it needs from `data` into the model's sections.
// That takes all documents at once, so they stay here, and data() reads them without parsing again.
class Preparation {
 public:
  Preparation(LoadedModel& model, Data data, const ExtraTables& with, const Listener& listener);
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;

  [[nodiscard]] const Data& data() const { return data_; }
  // The index in the original Data::files of an entry of data().
  [[nodiscard]] std::size_t file_of(const Entry& entry) const {
    return files_.empty() ? entry.file : files_[entry.index];
  }

 private:
  Data data_;
  std::vector<Document> documents_;
  std::vector<std::size_t> files_;
};

}  // namespace kumiko
