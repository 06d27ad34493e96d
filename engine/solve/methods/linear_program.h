#pragma once

// A problem as a 0/1 program to maximise. The first columns are the problem's variables, and the
// others stand for its products and weighted counts. The objective equals Problem::score().

#include <cstdint>
#include <vector>

#include "engine/solve/choices.h"
#include "engine/solve/problem.h"

namespace kumiko {

struct LinearProgram {
  struct Column {
    double score;
    bool is_integer;    // The other columns come out integral once these do.
    std::uint64_t key;  // Likely the same for the same column in a later round.
  };
  struct Entry {
    std::uint32_t column;
    std::int32_t coefficient;
  };
  struct Limit {
    std::int32_t most;
    bool is_exact;
  };

  std::vector<Column> columns;
  Lists<Entry> rows;  // No row repeats a column.
  std::vector<Limit> limits;
  double constant = 0;
};

[[nodiscard]] LinearProgram encode(const Problem& problem, const Choices& choices);

}  // namespace kumiko
