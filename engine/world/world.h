#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/world/symbols.h"
#include "engine/world/table.h"

namespace kumiko {

// What a world's data says of one predicate.
struct Facts {
  Table atoms;  // For a hidden predicate these are the gold atoms, which inference never reads.
  bool listed = false;  // The data has a table for it, if only an empty one.
  // Hidden atoms that the world fixes. Fixing one as true also makes it exist.
  Table known_true;
  Table known_false;
  bool given = false;  // Every atom outside known_true is false.
};

// Says that the data has a hidden predicate's atoms only for some first arguments, its nodes.
struct PartialLabels {
  PredicateId predicate = 0;
  Table labelled;  // The gold atoms are complete for these nodes, and unknown for the others.
  Table given;     // For these nodes, every atom outside known_true is false.
};

// One instance to solve. Fill it, call finish(), use it; then clear() it to reuse its memory.
// The program and the vocabulary must outlive it.
class World {
 public:
  World(const Program& program, const Vocabulary& vocabulary);

  std::string name;
  Position position;  // Where it starts in the data.
  std::vector<PartialLabels> partial_labels;

  // Null if the predicate's gold atoms are complete.
  [[nodiscard]] const PartialLabels* find_partial_labels(PredicateId predicate) const;

  [[nodiscard]] Facts& operator[](PredicateId predicate) { return facts_[predicate]; }
  [[nodiscard]] const Facts& operator[](PredicateId predicate) const { return facts_[predicate]; }

  // A constant that the vocabulary lacks gets a number that dies with this world.
  // Nothing if the type is closed and lacks the constant.
  std::optional<Value> constant(TypeId type, std::string_view text) {
    const std::uint32_t id = (*vocabulary_)[type].find(text);
    if (id != kNoId) return id;
    return own_constant(type, text);
  }
  [[nodiscard]] std::string_view text(TypeId type, Value constant) const;
  // The value of one of the program's text functions, as TextValues holds it.
  [[nodiscard]] Value text_value(std::size_t function, Value constant) const {
    // Nested functions are all worked out before the rows where the inner one failed are dropped.
    if (constant == TextValues::kNoText) return constant;
    const std::span<const Value> known = vocabulary_->text_values()[function];
    const auto id = static_cast<std::size_t>(constant);
    return id < known.size() ? known[id] : own_text_values_[function][id - known.size()];
  }
  // A symbolic type's values here are 0 to type_size() - 1.
  [[nodiscard]] std::size_t type_size(TypeId type) const {
    return (*vocabulary_)[type].size() + (own_.empty() ? 0 : own_[type].size());
  }
  // As formulas write them, for messages: `3`, `0.5`, `"犬"`, and `role(3, 0, "ガ")`.
  [[nodiscard]] std::string spell(TypeId type, Value value) const;
  [[nodiscard]] std::string spell_atom(PredicateId predicate, Tuple arguments) const;

  // Normalises every table.
  void finish();
  void clear();

  // Moves this world's own constants into `vocabulary`, renumbers its atoms to match and finishes
  // it. `vocabulary` is the one that it was filled with, or one that has grown from a copy of that.
  void move_constants_to(Vocabulary& vocabulary);

 private:
  std::optional<Value> own_constant(TypeId type, std::string_view text);
  std::optional<Value> add_own(TypeId type, std::string_view text);

  const Program* program_;
  const Vocabulary* vocabulary_;
  std::vector<Facts> facts_;
  std::vector<Symbols> own_;           // By type; empty until the first such constant.
  std::vector<std::size_t> own_from_;  // By type: the first number past the vocabulary.
  TextValues own_text_values_;
};

}  // namespace kumiko
