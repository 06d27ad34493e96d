#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "workbench/page/parse_marks.h"

namespace kumiko {

// Turns analyses and atoms into marks. The task's scorer says whether an arc is right, and of what
// kind, so the page agrees with the tables. Threads may share it.
class Sketcher {
 public:
  // For plain atoms, the task is null, and the options must name the hidden predicates.
  Sketcher(const DataFormat& format, const Task* task, const NamedValues& scorer_options,
           bool with_gold);

  // Without any rows.
  [[nodiscard]] PageDocument document(const Entry& entry) const;

  // All without evidence.
  [[nodiscard]] PageRow row(const PageDocument& page, const EntryPair& pair) const;
  [[nodiscard]] PageRow row(const PageDocument& page, const Program& program,
                            const Record& solved) const;
  [[nodiscard]] PageRow row_of_atoms(const PageDocument& page,
                                     const std::vector<PlainAtom>& atoms) const;

 private:
  [[nodiscard]] PageRow row_of_arcs(const PageDocument& page, const Entry& gold,
                                    std::span<const Arc> arcs) const;
  // Each is right if it is among the gold marks.
  [[nodiscard]] PageRow row_of_marks(const PageDocument& page, std::vector<Mark> marks) const;

  const DataFormat& format_;
  std::optional<parsing::Layer> layer_;  // If the task parses.
  std::unique_ptr<Scorer> scorer_;       // Null for plain atoms.
  std::vector<std::string> hidden_;
  bool with_gold_;
};

}  // namespace kumiko
