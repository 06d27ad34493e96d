#pragma once

// The .kumiko file: all that inference needs. It holds no time, thread count or path of this
// machine, so the same training gives the same bytes.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/model_file/stored_tables.h"
#include "engine/world/model.h"

namespace kumiko {

// What a trained model records beside the Model. The engine does not interpret it.
struct ModelRecord {
  struct TaskData {
    std::string name;
    std::uint32_t version = 0;
    std::string bytes;

    bool operator==(const TaskData&) const = default;
  };

  std::string task;
  std::vector<std::string> given;
  std::vector<std::string> without;
  std::vector<TaskData> task_data;
  // For each training document, the hashes of its content and of its id.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> trained_on;
  std::map<std::string, std::string, std::less<>> history;

  bool operator==(const ModelRecord&) const = default;
};

[[nodiscard]] std::string encode_model(const Model& model, const ModelRecord& record);

// A .kumiko file in memory. Compile sources(), with any further files, and restore() into that.
class ModelFile {
 public:
  // `name` is for messages. Throws InputError.
  ModelFile(std::string_view bytes, std::string name);
  ModelFile(const ModelFile&) = delete;
  ModelFile& operator=(const ModelFile&) = delete;

  // Files that are not shipped are called "<name>/file.pml", which no file on disk is.
  [[nodiscard]] const Sources& sources() const { return sources_; }
  [[nodiscard]] const ModelRecord& record() const { return record_; }
  [[nodiscard]] std::vector<std::string> global_predicates() const;

  // Adds the constants, global atoms and weights, by their names. It frees its own copy of them as
  // it goes, so it can be called only once. Throws InputError.
  void restore(Model& model);

 private:
  std::string name_;
  Sources sources_;
  ModelRecord record_;
  model_file::StoredTables tables_;
};

}  // namespace kumiko
