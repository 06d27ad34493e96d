#include "runtime/data/source.h"

#include <fmt/core.h>

#include <algorithm>

namespace kumiko {

bool Source::next(Entry& entry) {
  while (next_of_all(entry)) {
    ++seen_;
    entry.anonymous = entry.piece.id.empty() && !data_.ids && !data_.left_out;
    if (entry.piece.id.empty()) entry.piece.id = std::to_string(seen_);
    if (picks(entry.piece.id) && (!wants || wants(entry.piece.id))) {
      entry.index = picked_++;
      return true;
    }
    if (on_skipped) on_skipped(entry.piece.id);
  }
  if (on_skipped) std::ranges::for_each(data_.elsewhere, on_skipped);
  refuse_missing_ids();
  return false;
}

bool Source::next_of_all(Entry& entry) {
  entry.tables = nullptr;
  if (next_document_ < data_.documents.size()) {
    const Document& document = data_.documents[next_document_++];
    entry.in_memory = &document;
    entry.piece = {document.id, document.file, document.first_line};
    return true;
  }
  entry.in_memory = nullptr;
  if (next_piece_ < data_.pieces.size()) {
    if (!data_.tables.empty()) entry.tables = data_.tables[next_piece_];
    entry.piece = data_.pieces[next_piece_++];
    return true;
  }
  while (!next_of_file(entry)) {
    splitter_ = nullptr;
    if (next_file_ == data_.files.size()) return false;
    splitter_ = format_.split_together(data_);
    if (splitter_) {
      next_file_ = data_.files.size();
    } else {
      open(data_.files[next_file_++].path);
    }
  }
  entry.file = next_file_ - 1;
  return true;
}

bool Source::next_of_file(Entry& entry) {
  if (worlds_.empty()) return splitter_ && splitter_(entry);
  // The job owns these worlds.
  entry.tables = {std::shared_ptr<void>(), &worlds_.front()};
  entry.piece = {entry.tables->name(), data_.files[next_file_ - 1].path, 0};
  worlds_ = worlds_.subspan(1);
  return true;
}

void Source::open(const std::string& path) {
  const atoms::MemoryWorlds* held = atoms::find_memory_worlds(path);
  if (held != nullptr && held->extension() == format_.extensions().front()) {
    worlds_ = held->worlds;
  } else {
    splitter_ = format_.split(file_.emplace(path, data_.encoding));
  }
}

bool Source::picks(const std::string& id) {
  if (data_.ids) {
    const auto listed = data_.ids->lines.find(id);
    if (listed == data_.ids->lines.end()) return false;
    found_ids_.insert(listed->first);
  }
  return !data_.left_out || !data_.left_out->lines.contains(id);
}

void Source::refuse_missing_ids() const {
  if (!data_.ids) return;
  const std::size_t missing = data_.ids->lines.size() - found_ids_.size();
  if (missing == 0) return;
  std::pair<std::size_t, std::string_view> first{SIZE_MAX, ""};
  for (const auto& [id, line] : data_.ids->lines) {
    if (!found_ids_.contains(id)) first = std::min(first, {line, id});
  }
  const std::string others = missing == 1 ? "" : fmt::format(", nor {} more ids", missing - 1);
  std::string where = data_.files.size() == 1 ? data_.files[0].path : "the data";
  if (data_.folders.size() == 1) where = data_.folders[0];
  throw InputError({data_.ids->file, first.first},
                   fmt::format("'{}' is not in {}{}", first.second, where, others));
}

}  // namespace kumiko
