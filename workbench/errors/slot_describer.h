#pragma once

#include <map>
#include <string>
#include <vector>

#include "workbench/errors/slots.h"

namespace kumiko {

// Says what is wrong with the slots of one document, which must outlive it.
class SlotDescriber {
 public:
  // A mended slot is the baseline's mistake, and any other the system's.
  SlotDescriber(const PageDocument& document, Shown show);

  [[nodiscard]] SlotFault fault_in(const Slot& slot) const;
  [[nodiscard]] Mistake describe(const Slot& slot) const;

 private:
  // Marks that compete: those of one slot, or atoms that differ only in their labels.
  using Rivals = std::multimap<std::string, const Mark*>;

  [[nodiscard]] std::string list(const Rivals& rivals, const Mark& mark) const;
  [[nodiscard]] std::string subject_of(const Mark& mark) const;

  const PageDocument& document_;
  WordIndex words_;
  Rivals gold_;
  std::vector<Rivals> rows_;
  std::size_t row_at_fault_;
};

}  // namespace kumiko
