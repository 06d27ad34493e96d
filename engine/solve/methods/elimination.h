#pragma once

// Dynamic programming by bucket elimination (Dechter). On a chain of choices it is the Viterbi
// algorithm; its time is linear in the length of any problem that is narrow enough.

#include <cstdint>
#include <vector>

#include "engine/solve/methods/elimination_order.h"
#include "engine/solve/problem_view.h"
#include "engine/world/id_index.h"

namespace kumiko {

class Elimination {
 public:
  // Returns whether tables of at most `max_cost` entries will do.
  bool plan(const Problem& problem, const Choices& choices, const Tallies& tallies,
            double max_cost);
  [[nodiscard]] double cost() const { return order_.cost(); }

  // Carries the plan out, on the same problem.
  Outcome run(const Problem& problem, const Tallies& tallies, Assignment& values);

 private:
  // Scores for each combination of options in a scope. The scope is sorted so that its first choice
  // is eliminated first, and that one varies fastest.
  struct Table {
    std::size_t first_entry;
    std::uint32_t next_in_bucket;
  };

  bool list_scopes(const Problem& problem, const Tallies& tallies, double max_cost);
  std::size_t add_table(std::span<const std::uint32_t> scope);
  [[nodiscard]] std::size_t stride(std::uint32_t table, std::uint32_t choice) const;
  void tabulate_products(const Problem& problem);
  void tabulate_tally(const Tallies& tallies, std::uint32_t tally, double penalty);
  void eliminate(std::uint32_t choice);
  // Adds up the bucket for each option of its choice, with each table read at its cursor.
  const double* add_up(std::uint32_t choice);
  bool decode(std::uint32_t choice);

  const Choices* choices_ = nullptr;
  EliminationOrder order_;
  Lists<std::uint32_t> factor_scopes_;  // The tallies, then the pairs of choices with products.
  IdIndex pair_index_;
  std::vector<std::uint32_t> product_tables_;

  std::vector<Table> tables_;
  Lists<std::uint32_t> scopes_;  // By table.
  std::vector<double> entries_;
  std::vector<double> option_scores_;
  std::vector<std::uint32_t> buckets_;  // By choice: the last table whose scope begins with it.

  std::vector<std::size_t> cursors_;  // By table of a bucket.
  std::vector<std::size_t> strides_;  // By choice of the context, then by table of the bucket.
  std::vector<std::uint32_t> digits_;
  std::vector<double> sums_;
  std::vector<std::uint32_t> taken_;
};

}  // namespace kumiko
