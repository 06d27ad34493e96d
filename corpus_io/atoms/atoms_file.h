#pragma once

// The .atoms format: `>>` starts a world, and `>name` a predicate's table.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/input_file.h"
#include "corpus_io/atoms/syntax.h"
#include "corpus_io/formats.h"
#include "engine/world/answer.h"
#include "engine/world/world.h"

namespace kumiko::atoms {

class MemoryWorld;

// Cuts a file into worlds without parsing their rows, in bounded memory. A world without a name has
// an empty id. Tables before the first `>>` are a world too.
class WorldSplitter {
 public:
  explicit WorldSplitter(InputFile& file) : file_(file) {}

  // Reuses the piece's memory. False at the end of the file.
  bool next(DocumentPiece& piece);

 private:
  std::size_t end_of_world(std::string& name);

  InputFile& file_;
  std::string buffer_;
  std::size_t start_ = 0;  // Of the next world in buffer_.
  std::size_t line_ = 1;
};

[[nodiscard]] inline Text text_of(const DocumentPiece& piece) {
  return {piece.text, piece.file, piece.first_line};
}

// Reads and writes the tables of one program, which must outlive it. Threads may share it.
class AtomTables {
 public:
  // What reading does with a predicate's table.
  enum class Use : std::uint8_t {
    atoms,
    skip,   // Not even parsed.
    given,  // Fixes the hidden atoms.
    given_and_atoms,
  };
  using OnUnknown = std::function<void(std::string_view name, const Text& text)>;

  // How the tables of hidden predicates are read; `given` ones are always read.
  AtomTables(const Program& program, bool read_gold, const std::vector<PredicateId>& given = {});

  // Adds the text's atoms to the world, which the caller then finishes. Throws InputError.
  void read(const Text& text, World& world, const OnUnknown& on_unknown) const;
  // The same for a world in memory, which starts at `start`. Messages name a row's line, or else
  // its world and its number.
  void read(const MemoryWorld& source, const Position& start, World& world,
            const OnUnknown& on_unknown, bool global = false) const;
  // The same for a file of global atoms.
  void read_global(const Text& text, World& globals, const OnUnknown& on_unknown) const;

  // The tables that the world lists or has atoms for; those of hidden predicates only with `gold`.
  void write_facts(const World& world, bool gold, std::string& out) const;
  // A table for each hidden and latent predicate, if the world has an answer.
  void write_answer(const World& world, const Answer& answer, std::string& out) const;
  // Copies all tables but those of hidden and latent predicates.
  void copy_observed(const Text& text, std::string& out) const;

 private:
  void read_tables(const Text& text, bool global, World& world, const OnUnknown& on_unknown) const;
  template <class ReadRows>
  void read_table(std::string_view name, const Text& text, bool global, World& world,
                  const OnUnknown& on_unknown, ReadRows&& read_rows_into) const;
  void mark_given(World& world) const;
  void read_rows(Rows rows, const Predicate& predicate, World& world, Table& table) const;
  void write_table(PredicateId predicate, const Table& atoms, const World& world,
                   std::string& out) const;

  const Program& program_;
  Symbols names_;
  std::vector<Use> uses_;  // By predicate.
};

// The line ">> name".
void start_world(std::string_view name, std::string& out);

}  // namespace kumiko::atoms
