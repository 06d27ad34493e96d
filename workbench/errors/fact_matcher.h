#pragma once

// Gives each slot of one world the facts that are about it, with variables for its own places. So
// particle(4, "は") becomes particle(a, "は") for a slot whose argument is phrase 4, and can be
// counted over all slots.

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/world/symbols.h"
#include "engine/world/table.h"
#include "workbench/errors/slots.h"

namespace kumiko {

class FactMatcher {
 public:
  using Place = std::pair<TypeId, Value>;
  struct NamedPlace {
    std::string variable;
    Place place;
  };
  struct FactTable {
    std::string_view name;
    std::span<const TypeId> types;
    const std::vector<bool>& holds_place;  // By column.
    const Table& rows;
    std::function<std::string(TypeId, Value)> spell;
  };

  // The slot must outlive this.
  void add_slot(Slot& slot, std::vector<NamedPlace> places);
  // A row is about a slot if its first place is one of the slot's. Each of the others must be so
  // too, unless the row names all of the slot's places.
  void match(const FactTable& table);
  // Gives the slots their facts, numbered by `names`.
  void finish(Symbols& names);

 private:
  struct Subject {
    Slot* slot;
    std::vector<NamedPlace> places;
    std::vector<std::string> facts;
  };

  // With `variable` in the column `first`. Empty if the row is not about the subject.
  [[nodiscard]] static std::string pattern_of(const FactTable& table, Tuple row, std::size_t first,
                                              const Subject& subject, std::size_t variable);

  std::vector<Subject> subjects_;
  std::multimap<Place, std::pair<std::size_t, std::size_t>> by_place_;  // Subject and variable.
};

}  // namespace kumiko
