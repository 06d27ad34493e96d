#pragma once

// A fact is about a mark if it names the same places: the words, spans or nodes that hidden atoms
// speak of. An Int may just as well be a distance or a count, so the formulas have to tell.

#include <vector>

#include "formulas/program.h"

namespace kumiko {

// By predicate and argument: whether that holds a place. In plain data, an Int that comes first is
// taken for one. That would not do for a task, which counts its tokens and its phrases apart.
[[nodiscard]] std::vector<std::vector<bool>> find_place_columns(const Program& program,
                                                                bool is_plain_data);

}  // namespace kumiko
