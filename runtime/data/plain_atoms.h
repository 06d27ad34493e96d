#pragma once

// Atoms as text. Two models, or a model and a file, number their constants differently, and a file
// has no types.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/data/record.h"

namespace kumiko {

struct PlainAtom {
  std::string predicate;
  std::vector<std::string> fields;  // Without quotes.

  auto operator<=>(const PlainAtom&) const = default;

  // Such as role(3, 0, "ガ").
  [[nodiscard]] std::string text() const;
  // Nothing if there is no such field, or it is not a whole number.
  [[nodiscard]] std::optional<int> integer(std::size_t field) const;
  // The last of several fields, unless it is a number. Otherwise empty.
  [[nodiscard]] std::string_view role() const;
};

// Both give the atoms of the named predicates, sorted and without repeats. The first is
// DataFormat::true_atoms() for .atoms files. `tables` are by predicate, and may be none.
[[nodiscard]] std::vector<PlainAtom> atoms_in_tables(const DocumentPiece& world,
                                                     std::span<const std::string> predicates);
[[nodiscard]] std::vector<PlainAtom> plain_atoms(const Program& program, const World& world,
                                                 std::span<const Table> tables,
                                                 std::span<const std::string> predicates);

// Those of one table, in its order.
[[nodiscard]] std::vector<PlainAtom> plain_atoms(const Predicate& predicate, const World& world,
                                                 const Table& table);

// The model's hidden predicates, but for the `given` ones.
[[nodiscard]] std::vector<std::string> predicates_to_find(const Program& program,
                                                          std::span<const std::string> given);

}  // namespace kumiko
