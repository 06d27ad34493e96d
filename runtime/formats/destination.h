#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/output_file.h"
#include "runtime/data/data.h"

namespace kumiko {

// The output of one batch, with the input file that each part belongs to.
struct OutputBatch {
  std::string bytes;
  std::vector<std::pair<std::size_t, std::size_t>> ends;  // (file, where its bytes end)

  // The bytes so far are complete, and the latest belong to `file`.
  void mark(std::size_t file) {
    if (ends.empty() || ends.back().first != file) ends.emplace_back(file, 0);
    ends.back().second = bytes.size();
  }
};

// The first two throw UsageError, and the last InputError.
void refuse_compressed_output(const std::string& path);
void refuse_output_among_input(const std::string& folder, const Data& data);
void make_output_folder(const std::string& folder);

// One file, standard output, or a folder with a file for each input file. The names in a folder
// come from those of the input files alone, never from anything that the data says.
class Destination {
 public:
  // A non-empty `extension` replaces that of each input file.
  Destination(const std::string& path, const Data& data, std::string_view extension);

  // In input order. Empties the batch.
  void write(OutputBatch& batch);
  // Until this, the file being written has not replaced an old one.
  void commit();

 private:
  void plan_folder(const std::string& folder, const Data& data, std::string_view extension);
  void start_part(std::size_t file);

  std::vector<std::string> paths_;  // By input file; empty unless writing a folder.
  std::optional<OutputFile> output_;
  std::optional<std::size_t> input_;
  bool line_is_open_ = false;
};

}  // namespace kumiko
