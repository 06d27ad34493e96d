#pragma once

// Best answers, sums and samples of a chain: a sequence of choices in which only neighbours share
// scores. These are Viterbi's algorithm and the forward and backward products of a linear-chain CRF
// (Lafferty, McCallum and Pereira 2001), on dense tables. Hard rules that reach further are an
// automaton, which reads the options from left to right; each of its states costs one more product.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/choices.h"
#include "engine/solve/random.h"
#include "engine/solve/vectors.h"

namespace kumiko {

// Where a chain's scores lie among the cells: first the steps' options, step by step, and then the
// tables. Options and rows are padded as vectors need. Minus infinity forbids a cell, and fills the
// padding.
struct DenseChain {
  struct Step {
    std::uint32_t first;
    std::uint32_t size;
    std::uint32_t table = kNoId;  // It has a row for each option of the step before.
    std::uint32_t states = 1;     // Of the automaton, after this step.
    std::uint32_t moves = kNoId;  // Where this step's moves start, unless every state stays.

    [[nodiscard]] std::size_t width() const { return vectors::padded(size); }
  };
  struct Table {
    std::uint32_t first;
    std::uint32_t size;
  };

  std::vector<Step> steps;
  std::vector<Table> tables;  // Steps may share them.
  // By step, state and option: the next state, or kNoId if the option breaks a rule.
  std::vector<std::uint32_t> moves;

  // Adds one to each cell that these options earn.
  void add_earned(const Taken& taken, std::span<double> earned) const;
};

// Keep one for each thread. Each total is minus infinity if the chain has no answer.
class ChainPass {
 public:
  // Returns the best score. Ties go to the first option.
  double find_best(const DenseChain& chain, std::span<const double> scores, Taken& taken);

  // Returns the logarithm of the partition function, and writes how often each cell is expected to
  // be earned into `marginals`, which must hold zeros. The tables' cells may be left out.
  double find_marginals(const DenseChain& chain, std::span<const double> scores, bool of_tables,
                        std::span<double> marginals);

  // Returns the same logarithm. After that, draw() gives answers in proportion to exp(score).
  double prepare_draws(const DenseChain& chain, std::span<const double> scores);
  void draw(Random& random, Taken& taken);

 private:
  using Step = DenseChain::Step;
  enum class Joining : std::uint8_t { largest, sum };

  void start(const DenseChain& chain, std::span<const double> scores, bool has_automaton);
  [[nodiscard]] std::uint32_t states_before(std::size_t i) const;
  [[nodiscard]] std::uint32_t states_after(std::size_t i) const;
  [[nodiscard]] const std::uint32_t* moves(std::size_t i) const;
  template <class Visit>
  void for_each_move(std::size_t i, Visit&& visit) const;
  [[nodiscard]] std::span<double> row(std::vector<double>& numbers, std::size_t i,
                                      std::uint32_t state = 0) const;
  [[nodiscard]] vectors::Rows rows_before(std::size_t i, std::uint32_t state);
  [[nodiscard]] std::uint32_t first_in_table(std::size_t i) const;

  void carry_logs(std::size_t i, std::uint32_t state, Joining joining);
  double go_forward_in_logs(Joining joining);
  void go_back_in_logs(std::span<double> marginals);
  template <class Choose>
  void trace_back(Choose&& choose, Taken& taken);
  [[nodiscard]] bool is_accepted(const Taken& taken) const;

  std::optional<double> exponentiate();
  std::optional<double> go_forward();
  void go_back(bool of_tables, std::span<double> marginals);

  const DenseChain* chain_ = nullptr;
  std::span<const double> scores_;
  bool has_automaton_ = false;
  std::vector<double> factors_;  // By cell: the exponential of its score, less a shift.
  // By step: where its rows start in the next three, and what its rows were scaled or shifted by.
  std::vector<std::size_t> starts_;
  std::vector<double> scales_;
  // By step, state and option: the weight of all ways there, by the state before the option is
  // taken and by that after it; and what comes back from the end.
  std::vector<double> entering_;
  std::vector<double> ahead_;
  std::vector<double> behind_;
  // By option.
  std::vector<double> peaks_;
  std::vector<double> shares_;
  std::vector<double> candidates_;
};

}  // namespace kumiko
