#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "corpus_io/formats.h"
#include "corpus_io/tables/sheet.h"
#include "engine/world/symbols.h"

namespace kumiko::tables {

// The worlds of some CSV or TSV files, which are held in memory since rows may come in any order.
// The files are one data set, unless two are tables of one name. Then each folder is one.
// Throws InputError. Threads may share it.
class SheetWorlds {
 public:
  SheetWorlds(std::span<const SheetFile> files, std::string_view encoding);

  [[nodiscard]] std::size_t size() const { return worlds_.size(); }
  // Its name and where it starts, with no text. The one world of all the files has no name.
  [[nodiscard]] const DocumentPiece& piece(std::size_t world) const { return worlds_[world].piece; }
  // It gets a table for every file of its data set, if only an empty one.
  void fill(std::size_t world, atoms::MemoryWorld& tables) const;

 private:
  struct Rows {
    std::size_t sheet = 0;
    RowRun run;
  };
  struct Found {
    DocumentPiece piece;
    std::size_t first_sheet = 0;
    std::size_t end_sheet = 0;
    std::vector<Rows> rows;  // In order of sheets, from those that name worlds.
  };

  void add_data_set(std::span<const SheetFile> files, const std::string& folder,
                    std::string_view encoding);

  std::deque<Sheet> sheets_;
  std::vector<Found> worlds_;
};

}  // namespace kumiko::tables
