#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/data/data_format.h"
#include "workbench/page/page.h"

namespace kumiko {

// Turns analyses and atoms into marks. The task's scorer says whether an arc is right, and of what
// kind, so the page agrees with the tables. Threads may share it.
class Sketcher {
 public:
  // For plain atoms, the options must name the hidden predicates.
  Sketcher(const DataFormat& format, const NamedValues& scorer_options, bool with_gold);

  // Without any rows.
  [[nodiscard]] PageDocument document(const Entry& entry) const;

  // All without evidence.
  [[nodiscard]] PageRow row(const PageDocument& page, const EntryPair& pair) const;
  [[nodiscard]] PageRow row(const PageDocument& page, const Program& program,
                            const Record& solved) const;
  [[nodiscard]] PageRow row_of_atoms(const PageDocument& page,
                                     const std::vector<PlainAtom>& atoms) const;

 private:
  [[nodiscard]] PageRow row_of_arcs(const PageDocument& page, const Document& gold,
                                    std::span<const Arc> arcs) const;

  const DataFormat& format_;
  std::unique_ptr<Scorer> scorer_;  // Null for plain atoms.
  std::vector<std::string> hidden_;
  bool with_gold_;
};

}  // namespace kumiko
