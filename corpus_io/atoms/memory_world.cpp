#include "corpus_io/atoms/memory_world.h"

#include <fmt/core.h>

#include "corpus_io/atoms/atoms_file.h"

namespace kumiko::atoms {
namespace {

std::string checked_name(std::string_view name) {
  if (!is_name_for_world(name)) {
    throw UsageError(fmt::format("a name cannot start with '>' or hold a line break: '{}'", name));
  }
  return std::string(name);
}

}  // namespace

bool is_name_for_world(std::string_view name) {
  const auto ends_line = [](char byte) { return byte == '\r' || byte == '\n'; };
  return std::ranges::none_of(name, ends_line) && !name.starts_with('>');
}

bool is_name_for_table(std::string_view name) {
  return is_name_for_world(name) && !name.empty() &&
         name.find_first_of(" \t") == std::string_view::npos;
}

void MemoryWorld::start(std::string_view name, Origin origin) {
  name_ = checked_name(name);
  origin_ = origin;
  tables_.clear();
  row_ends_.clear();
  lines_.clear();
  fields_.clear();
  texts_.clear();
  source_size_ = 0;
}

MemoryWorld::Table& MemoryWorld::start_table(std::string_view name,
                                             std::shared_ptr<const SheetLayout> sheet) {
  return tables_.emplace_back(
      Table{checked_name(name), row_ends_.size(), row_ends_.size(), std::move(sheet)});
}

void MemoryWorld::reserve(std::size_t rows, std::size_t fields, std::size_t bytes_of_text) {
  row_ends_.reserve(rows);
  if (origin_ != Origin::json) lines_.reserve(rows);
  fields_.reserve(fields);
  texts_.reserve(bytes_of_text);
}

void MemoryWorld::take_texts_from(std::string_view source) {
  source_copy_ = append(source);
  source_address_ = reinterpret_cast<std::uintptr_t>(source.data());
  source_size_ = source.size();
}

std::size_t MemoryWorld::append(std::string_view text) {
  if (texts_.size() + text.size() >= Field::kNumber) {
    throw InputError(Code::past_limit, "a world in memory can hold at most 4 GiB of text");
  }
  texts_ += text;
  return texts_.size() - text.size();
}

void MemoryWorld::end_row() {
  row_ends_.push_back(fields_.size());
  ++tables_.back().end_row;
}

void MemoryWorld::end_row(std::size_t line) {
  lines_.push_back(line);
  end_row();
}

void MemoryWorld::append_row(std::size_t number, std::string& out) const {
  const std::span<const Field> fields = row(number);
  if (fields.empty()) out += kEmptyRow;
  for (const Field& field : fields) {
    if (&field != fields.data()) out += ' ';
    if (field.is_int()) {
      append_integer(static_cast<Value>(field.number), out);
    } else if (field.is_number()) {
      append_real(field.number, out);
    } else {
      append_constant(text(field), false, out);
    }
  }
  out += '\n';
}

std::string MemoryWorld::as_text(std::span<const std::string_view> names) const {
  std::string out;
  start_world(name_, out);
  for (const Table& table : tables_) {
    const std::string_view name = names.empty() ? table.name : names[&table - tables_.data()];
    // No predicate has such a name as that of the file "Sheet 1.csv".
    if (!is_name_for_table(name)) continue;
    out.append(1, '>').append(name).append(1, '\n');
    for (std::size_t row = table.first_row; row < table.end_row; ++row) {
      if (!has_blank(row)) append_row(row, out);
    }
  }
  return out;
}

std::string MemoryWorlds::bytes() const {
  std::string text;
  for (const MemoryWorld& world : worlds) text += world.as_text();
  return text;
}

const MemoryWorlds* find_memory_worlds(std::string_view name) {
  return dynamic_cast<const MemoryWorlds*>(find_memory_file(name).get());
}

}  // namespace kumiko::atoms
