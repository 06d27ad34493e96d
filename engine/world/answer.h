#pragma once

#include <cstdint>
#include <optional>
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

// Atoms of one predicate, normalised, each with the probability that it is true.
struct Marginals {
  Table atoms;
  std::vector<double> probabilities;  // By row.
  // By row, unless all of the answer's probabilities are exact: their standard errors.
  std::vector<double> errors;
};

// How good probabilities and samples are, from the best to the worst.
enum class Precision : std::uint8_t {
  exact,
  sampled,          // Every standard error is as small as was asked.
  limit_reached,    // Some are larger.
  chains_disagree,  // So much that neither the probabilities nor their errors can be trusted.
};

// What is known of the distribution from which marginals and samples come.
struct Summation {
  Precision precision = Precision::exact;
  double largest_error = 0;
  double log_partition = 0;  // Only if it is exact. With stages, the total of the stages' own.
};

// An answer other than the best.
struct RunnerUp {
  double score = 0;
  std::vector<Table> atoms;  // As in Answer.
};

// What a limit cut short, other than the search for the best answer.
struct Unfinished {
  // With either of these, the status is `unsolved`.
  bool grounding = false;
  bool marginals = false;  // Or samples.
  // With either of these, it is `limit_reached`.
  bool margins = false;     // They are lower bounds.
  bool runners_up = false;  // Some may be missing, also between those that are there.
};

struct Answer {
  Status status = Status::infeasible;
  Unfinished unfinished;
  double score = 0;
  double bound = 0;  // No answer scores more.
  std::uint32_t rounds = 0;
  // By predicate: the true hidden and latent atoms, normalised. Empty without an answer.
  std::vector<Table> atoms;

  // Each of the rest is empty unless there is an answer and InferenceOptions asks for it.
  std::vector<Marginals> marginals;  // By predicate: every hidden and latent atom that exists.
  // By predicate and row of `atoms`: the score less the best score with that atom false. Infinite
  // if the atom cannot be false.
  std::vector<std::vector<double>> margins;
  std::vector<RunnerUp> runners_up;    // The next best answers, in order.
  std::vector<RunnerUp> samples;       // Answers drawn from the model.
  std::optional<Summation> summation;  // With marginals or samples.
};

}  // namespace kumiko
