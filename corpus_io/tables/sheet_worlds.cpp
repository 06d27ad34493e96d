#include "corpus_io/tables/sheet_worlds.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "base/error.h"

namespace kumiko::tables {
namespace {

// Guesses, to reserve memory by.
constexpr std::size_t kBytesOfShortRow = 8;
constexpr std::size_t kBytesOfShortCell = 4;

using PathPair = std::pair<std::string, std::string>;

// Two files that are tables of one predicate, if there are such.
std::optional<PathPair> find_namesakes(std::span<const SheetFile> files) {
  std::map<std::string, std::string> by_name;
  for (const SheetFile& file : files) {
    const auto [first, is_new] = by_name.emplace(file.table, file.path);
    if (!is_new) return PathPair{first->second, file.path};
  }
  return std::nullopt;
}

}  // namespace

SheetWorlds::SheetWorlds(std::span<const SheetFile> files, std::string_view encoding) {
  namespace fs = std::filesystem;
  if (!find_namesakes(files)) {
    add_data_set(files, "", encoding);
    return;
  }
  std::map<fs::path, std::vector<SheetFile>> by_folder;
  for (const SheetFile& file : files) {
    by_folder[fs::absolute(file.path).lexically_normal().parent_path()].push_back(file);
  }
  // Folders are called by what tells them apart, so that the names hold wherever the data lies.
  const fs::path& first = by_folder.begin()->first;
  const fs::path& last = by_folder.rbegin()->first;
  fs::path common;
  std::for_each(first.begin(), std::ranges::mismatch(first, last).in1,
                [&](const fs::path& part) { common /= part; });
  for (const auto& [folder, own] : by_folder) {
    if (const std::optional<PathPair> pair = find_namesakes(own)) {
      throw InputError({pair->second},
                       fmt::format("'{}' is a table of the same predicate", pair->first));
    }
    add_data_set(own, folder.lexically_relative(common), encoding);
  }
}

void SheetWorlds::add_data_set(std::span<const SheetFile> files, const std::string& folder,
                               std::string_view encoding) {
  const std::size_t first_sheet = sheets_.size();
  const std::size_t end_sheet = first_sheet + files.size();
  const std::size_t first_world = worlds_.size();
  const std::string prefix = folder.empty() ? "" : folder + '/';
  Symbols names;
  bool names_worlds = false;
  for (const SheetFile& file : files) {
    const Sheet& sheet = sheets_.emplace_back(file, encoding);
    if (sheet.layout().world_title.empty()) continue;
    names_worlds = true;
    std::string last_name;
    RowRun* run = nullptr;
    for (CsvRows row = sheet.rows(sheet.body()); row.next();) {
      if (sheet.is_header(row)) continue;
      const std::string_view name = sheet.world_of(row);
      if (sheet.starts_with_world()) row.pass_rows_like_this();
      if (run != nullptr && name == last_name) {
        run->text = {run->text.begin(), row.text().end()};
        continue;
      }
      last_name = name;
      const std::size_t world = first_world + names.intern(name);
      if (world == worlds_.size()) {
        worlds_.push_back({{prefix + last_name, file.path, row.line()}, first_sheet, end_sheet});
      }
      std::vector<Rows>& rows = worlds_[world].rows;
      run = &rows.emplace_back(Rows{sheets_.size() - 1, {row.text(), row.line()}}).run;
    }
  }
  if (!names_worlds && !files.empty()) {
    worlds_.push_back({{folder, files[0].path, 1}, first_sheet, end_sheet});
  }
}

void SheetWorlds::fill(std::size_t world, atoms::MemoryWorld& tables) const {
  const Found& found = worlds_[world];
  tables.start(found.piece.id);
  std::size_t bytes = 0;
  for (const Rows& part : found.rows) bytes += part.run.text.size();
  tables.reserve(bytes / kBytesOfShortRow, bytes / kBytesOfShortCell, bytes);
  auto rows = found.rows.begin();
  for (std::size_t number = found.first_sheet; number < found.end_sheet; ++number) {
    const Sheet& sheet = sheets_[number];
    sheet.start_table(tables);
    if (sheet.layout().world_title.empty()) sheet.add_rows(sheet.body(), tables);
    for (; rows != found.rows.end() && rows->sheet == number; ++rows) {
      sheet.add_rows(rows->run, tables);
    }
  }
}

}  // namespace kumiko::tables
