#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/listener.h"
#include "corpus_io/formats.h"

namespace kumiko {

class DataFormat;
struct GraphPart;
namespace atoms {
class MemoryWorld;
}

struct DataFile {
  std::string path;
  std::string name;  // Within the folder that the user named.
};

struct IdList {
  std::string file;
  std::map<std::string, std::size_t, std::less<>> lines;  // By id.
};

// Where documents or plain worlds come from. Nothing has been read yet.
struct Data {
  const DataFormat* format = nullptr;  // Null for a pipe of no stated format.
  std::vector<DataFile> files;
  std::vector<std::string> folders;
  std::string encoding{kUtf8};
  bool separate_worlds = false;  // Each .db file is a world. Otherwise they are one together.
  std::optional<IdList> ids;
  std::optional<IdList> left_out;         // Passed over even if `ids` lists them.
  std::span<const Document> documents;    // In memory, before any files.
  std::span<const DocumentPiece> pieces;  // The same for plain worlds.
  // Ids in the files that these came from. `--with` may name them, though they are not here.
  std::span<const std::string> elsewhere;
  // Empty, or for each of `pieces` the values that it came as, if any.
  std::span<const std::shared_ptr<const atoms::MemoryWorld>> tables;
  const GraphPart* part = nullptr;  // If only some labels of its one world count.
};

[[nodiscard]] IdList read_ids(const std::string& path);

// Returns the part of `data` that `ids` lists, and leaves it out of `data`.
[[nodiscard]] Data hold_out(Data& data, IdList ids, std::string_view named_by = "dev-ids");

// Throws a UsageError if the data is in another format.
void refuse_other_format(const Data& data, const DataFormat& format);

// Then it can be read only once.
[[nodiscard]] bool has_pipe(const Data& data);
// Throws a UsageError that says why the data is read twice.
void refuse_pipes(const Data& data, std::string_view reason);

// Parses all of `data`, in parallel. It must be in a format of documents.
[[nodiscard]] std::vector<Document> load_documents(const Data& data, const Listener& listener = {});

}  // namespace kumiko
