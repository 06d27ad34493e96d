#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/data/data.h"
#include "runtime/data/data_format.h"

namespace kumiko {

// Data that has been read and parsed once, and can then be used any number of times.
class HeldData {
 public:
  // Leaves out whatever is also in one of `scored`, which are in memory. Documents of `data` that
  // are in memory already must outlive this. Throws InputError and UsageError.
  HeldData(const Data& data, const DataFormat& format, const Listener& listener,
           std::span<const Data> scored = {});
  HeldData(const HeldData&) = delete;
  HeldData& operator=(const HeldData&) = delete;

  // Has the text of plain worlds call their tables as this program does.
  void name_tables(const Program& program);

  [[nodiscard]] Data data() const { return part(0, entries_.size()); }
  [[nodiscard]] Data part(std::size_t begin, std::size_t end) const;
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  // Of all that the files hold, picked or not.
  [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }
  // By `scored`: how many entries were left out for it, and for none before it.
  [[nodiscard]] const std::vector<std::size_t>& left_out() const { return left_out_; }

 private:
  void leave_out(const Data& scored);
  void gather_documents();

  const DataFormat& format_;
  std::vector<Entry> entries_;
  std::vector<std::string> ids_;
  std::vector<std::size_t> left_out_;
  std::vector<Document> own_documents_;
  std::span<const Document> documents_;
  std::vector<DocumentPiece> pieces_;  // Of plain worlds.
  std::vector<std::shared_ptr<const atoms::MemoryWorld>> tables_;
  const GraphPart* part_;
};

// The same for one entry that load_entries() gave.
void name_tables(const Program& program, Entry& entry);

// Of the picked entries of data that is in memory, in order.
[[nodiscard]] std::vector<Fingerprint> fingerprints_of(const Data& data);

}  // namespace kumiko
