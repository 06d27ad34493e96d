#include "runtime/data/held_data.h"

#include "corpus_io/atoms/table_names.h"
#include "engine/learn/parallel.h"
#include "runtime/data/pipeline.h"

namespace kumiko {

HeldData::HeldData(const Data& data, const DataFormat& format, const Listener& listener,
                   std::span<const Data> scored)
    : format_(format), part_(data.part) {
  refuse_other_format(data, format);
  Source source(data, format);
  source.on_skipped = [&](const std::string& id) { ids_.push_back(id); };
  entries_ = load_entries(source, listener);
  for (const Entry& entry : entries_) ids_.push_back(entry.piece.id);
  for (const Data& other : scored) leave_out(other);
  if (format.task() != nullptr) {
    gather_documents();
  } else {
    for (const Entry& entry : entries_) {
      pieces_.push_back(entry.piece);
      tables_.push_back(entry.tables);
    }
  }
}

void HeldData::leave_out(const Data& scored) {
  std::vector<Fingerprint> own(entries_.size());
  for_each_index(own.size(), [&](std::size_t i) { own[i] = format_.fingerprint(entries_[i]); });
  // The parts of one graph share their world, but none of their labels.
  const std::vector<Fingerprint> others = part_ != nullptr && scored.part != nullptr
                                              ? std::vector<Fingerprint>()
                                              : fingerprints_of(scored);
  const FingerprintSet::Match weakest = FingerprintSet(own).telling_match(others);
  const FingerprintSet unwanted(others);
  std::vector<Entry> kept;
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (unwanted.find(own[i]) < weakest) kept.push_back(std::move(entries_[i]));
  }
  left_out_.push_back(own.size() - kept.size());
  entries_ = std::move(kept);
}

// A task wants its documents side by side. A Document cannot be copied, so those that belong to
// someone else are parsed again, unless they already lie so.
void HeldData::gather_documents() {
  const auto are_apart = [](const Entry& first, const Entry& second) {
    return second.in_memory != first.in_memory + 1;
  };
  if (entries_.empty()) return;
  if (entries_[0].in_memory != nullptr &&
      std::ranges::adjacent_find(entries_, are_apart) == entries_.end()) {
    documents_ = {entries_[0].in_memory, entries_.size()};
    return;
  }
  own_documents_.resize(entries_.size());
  for_each_index(entries_.size(), [&](std::size_t i) {
    Entry& entry = entries_[i];
    if (entry.in_memory != nullptr) {
      entry.piece.text = std::exchange(entry.in_memory, nullptr)->text;
      Messages said_before;
      format_.parse(entry, said_before);
    }
    own_documents_[i] = std::move(entry.parsed);
    entry.in_memory = &own_documents_[i];
  });
  documents_ = own_documents_;
}

void HeldData::name_tables(const Program& program) {
  for_each_index(pieces_.size(), [&](std::size_t i) {
    kumiko::name_tables(program, entries_[i]);
    pieces_[i] = entries_[i].piece;
  });
}

void name_tables(const Program& program, Entry& entry) {
  if (entry.tables == nullptr) return;
  entry.piece.text =
      entry.tables->as_text(atoms::table_names(program, *entry.tables, entry.piece.file));
}

Data HeldData::part(std::size_t begin, std::size_t end) const {
  Data data{.format = &format_, .elsewhere = ids_, .part = part_};
  if (format_.task() != nullptr) {
    data.documents = documents_.subspan(begin, end - begin);
  } else {
    data.pieces = std::span(pieces_).subspan(begin, end - begin);
    data.tables = std::span(tables_).subspan(begin, end - begin);
  }
  return data;
}

std::vector<Fingerprint> fingerprints_of(const Data& data) {
  std::vector<Fingerprint> prints;
  Source source(data, *data.format);
  for (Entry entry; source.next(entry);) prints.push_back(data.format->fingerprint(entry));
  return prints;
}

}  // namespace kumiko
