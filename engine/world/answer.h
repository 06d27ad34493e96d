#pragma once

#include <cstdint>
#include <vector>

#include "engine/world/table.h"

namespace kumiko {

enum class Status : std::uint8_t {
  optimal,
  optimal_by_stage,
  limit_reached,  // The answer obeys every hard formula, but a better one may exist.
  unsolved,       // A limit was reached before any such answer was found.
  infeasible,
};

constexpr bool has_answer(Status status) { return status <= Status::limit_reached; }

struct Answer {
  Status status = Status::infeasible;
  double score = 0;
  double bound = 0;  // No answer scores more.
  std::uint32_t rounds = 0;
  // By predicate: the true hidden and latent atoms, normalised. Empty without an answer.
  std::vector<Table> atoms;
};

}  // namespace kumiko
