#pragma once

// Finds the variables whose values hard factors determine from others: the grounder's gates, and
// atoms that formulas such as `isArg(a) <=> exists p: hasRole(p,a)` define. They add no answers to
// a sum, and a sampler can let them follow their inputs.

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/problem.h"
#include "engine/world/id_index.h"

namespace kumiko::counting {

class Definitions {
 public:
  // The output holds just if `need` of the inputs do. No definition depends on itself.
  struct Definition {
    Literal output;
    std::uint32_t need;
  };

  // Variables that are marked in `is_given`, if that is not empty, get no definition.
  explicit Definitions(const Problem& problem, std::span<const std::uint8_t> is_given = {});

  [[nodiscard]] bool is_defined(std::uint32_t variable) const { return of_[variable] != kNoId; }
  [[nodiscard]] Definition of(std::uint32_t variable) const { return found_[of_[variable]]; }
  [[nodiscard]] std::span<const Literal> inputs(std::uint32_t variable) const {
    return inputs_[of_[variable]];
  }
  // By count, and then by group: whether it says no more than the definitions do.
  [[nodiscard]] std::vector<std::uint8_t> implied_factors() const;

 private:
  struct Partner {
    Literal literal;
    std::uint32_t factor;
  };

  void index();
  [[nodiscard]] bool may_define(Literal literal) const;
  bool find_clause(Literal first, Literal second);
  bool define_by_clause(std::uint32_t count, Literal output);
  void try_clause(std::uint32_t count);
  void try_counts(std::uint32_t first, std::uint32_t second);
  void add(Literal output, std::uint32_t need);
  void break_cycles();

  const Problem& problem_;
  std::span<const std::uint8_t> is_given_;
  Lists<Partner> partners_;            // By literal, sorted: the hard clauses of two literals.
  Lists<std::uint32_t> groups_;        // By variable: its groups of more than two.
  std::vector<std::uint32_t> of_;      // By variable: its definition, or kNoId.
  std::vector<std::uint8_t> is_used_;  // By count.
  // By definition, including those that were given up for being circular.
  std::vector<Definition> found_;
  Lists<Literal> inputs_;
  Lists<std::uint32_t> factors_;
};

}  // namespace kumiko::counting
