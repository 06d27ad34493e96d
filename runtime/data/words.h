#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "engine/ground/inspector.h"
#include "runtime/data/record.h"
#include "runtime/model/front_end.h"

namespace kumiko {

// In order of preference. Each is read if it is from an Int to a constant.
inline constexpr auto kWordTables = std::to_array<std::string_view>(
    {"exophor", "word", "token", "form", "surface", "name", "words", "tokens", "column1"});

// Those of a document that are in one of its worlds. None for plain atoms.
[[nodiscard]] IndexRange phrases_of_world(const Program& program, const Document& document,
                                          std::size_t world);

// A ground formula, for people.
struct GroundFormulaText {
  std::string formula;  // Its name and place.
  std::string source;   // Its text, on one line.
  std::string binding;  // With words.
};

// The words behind a world's Ints: a document's phrases, or for plain atoms a table of words.
class Words {
 public:
  // Of one of the record's worlds, which must outlive this.
  Words(const Program& program, const Record& record, std::size_t world,
        const FrontEnd* front_end = nullptr);

  // Each word after its number. Empty if there are no words.
  [[nodiscard]] std::string sentence() const;
  // Those of the atom's Ints.
  [[nodiscard]] std::string of(const HiddenAtomName& atom) const;
  // Of the inspector's selected factor.
  [[nodiscard]] GroundFormulaText describe(Inspector& inspector, FactorId id,
                                           std::size_t grounding) const;

 private:
  void read_table(PredicateId predicate);

  const Program& program_;
  const World& world_;
  const FrontEnd* front_end_;
  std::map<Value, std::string> words_;
};

}  // namespace kumiko
