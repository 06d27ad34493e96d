#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formulas/program.h"

namespace kumiko::pml {

// Stands for the type of a column, a variable or a term until the whole program has been read.
using Slot = std::uint32_t;

// Infers types from how slots are used. The result does not depend on the order of the calls.
class TypeSolver {
 public:
  // What a use suggests for a slot that is tied to no declared type. The later one prevails.
  enum class Use : std::uint8_t { none, numeral, text, number, real };

  Slot add(std::optional<TypeId> type = std::nullopt);
  // Fails, changing nothing, if the two already have different types.
  [[nodiscard]] bool unify(Slot a, Slot b);
  void note(Slot slot, Use use);

  // The next four bend where an Int meets a Double, and leave real conflicts to the type checker.

  // Two variables or constants are tested for equality.
  void equate(Slot a, Slot b);
  // A value goes into `to`.
  void assign(Slot from, Slot to);
  // Two numbers are ordered.
  void order(Slot a, Slot b);
  // The slot of an arithmetic result: a Double if either operand is.
  Slot combine(Slot a, Slot b);

  // Offers a name for the open type that the slot may turn out to need. The earliest column's is
  // taken, so adding a file renames no type. Other offers serve where there is no column.
  void offer_name(Slot slot, std::string name, std::optional<Location> column = std::nullopt);

  // Slots that are offered one such name share a type, unless they turn out to hold a predicate's
  // argument. So all the text that one function makes is kept once.
  void offer_shared_name(Slot slot, std::string name) {
    shared_offers_.push_back({0, std::move(name), slot});
  }
  void note_predicate_column(Slot slot) { predicate_columns_.push_back(slot); }

  // Gives every slot a type, and appends the new open ones to `types`.
  void solve(std::vector<Type>& types);
  [[nodiscard]] std::optional<TypeId> type(Slot slot) { return classes_[find(slot)].type; }

 private:
  struct Class {
    Slot parent = 0;
    std::optional<TypeId> type;
    Use use = Use::none;
  };
  // A Double always passes along it; another type only if `partner` has that type too.
  struct Edge {
    Slot from = 0;
    Slot to = 0;
    std::optional<Slot> partner;
  };
  struct Offer {
    std::uint64_t rank = 0;
    std::string name;
    Slot slot = 0;
  };

  Slot find(Slot slot);
  void spread(bool (*wanted)(TypeId));
  void assume(TypeId type, bool (*suggests)(Use));
  void add_open_types(std::vector<Type>& types);

  std::vector<Class> classes_;
  std::vector<std::pair<Slot, Slot>> equations_;
  std::vector<Edge> edges_;
  std::vector<Offer> offers_;
  std::vector<Offer> shared_offers_;
  std::vector<Slot> predicate_columns_;
};

}  // namespace kumiko::pml
