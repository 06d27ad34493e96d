#pragma once

// Which predicate a table belongs to, where its file does not spell that as the formulas do.

#include <string_view>
#include <vector>

#include "corpus_io/atoms/memory_world.h"
#include "formulas/program.h"

namespace kumiko::atoms {

// By table; empty for one that is skipped. A sheet's name may differ in letter case, and columns go
// by the program's `columns:`. Throws InputError, about `file`, if the columns do not fit that.
[[nodiscard]] std::vector<std::string_view> table_names(const Program& program,
                                                        const MemoryWorld& world,
                                                        const std::string& file);

// Text to be labelled may lack the columns of hidden predicates.
[[nodiscard]] bool has_label_columns(const Program& program, const MemoryWorld& world);

}  // namespace kumiko::atoms
