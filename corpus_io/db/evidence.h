#pragma once

// The .db format: an atom a line.

#include "engine/world/table.h"
#include "formulas/alchemy/mln.h"

namespace kumiko::db {

inline constexpr std::size_t kMaxEvidenceBytes = std::size_t{1} << 30;  // In one file.

enum class Truth : std::uint8_t { no, yes, unknown, soft };

struct Listing {
  Truth truth = Truth::no;
  Location location;
  Value value = 0;  // A function's value, or the log odds of soft evidence.
};

// What the evidence says of one predicate or function.
struct Listings {
  TupleSet arguments;
  std::vector<Listing> rows;

  [[nodiscard]] bool has(Truth truth) const {
    return std::ranges::find(rows, truth, &Listing::truth) != rows.end();
  }
};

struct Evidence {
  Sources sources;
  std::vector<Listings> predicates;
  std::vector<std::string> warnings;
};

// Reads the files as one world, and adds their constants to the model's domains. Of two lines on
// one atom, the later wins. Throws InputError.
[[nodiscard]] Evidence read_evidence(std::span<const std::string> paths, std::string_view encoding,
                                     mln::Mln& model);

}  // namespace kumiko::db
