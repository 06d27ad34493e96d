#pragma once

// Turns a network into a problem, and substitutes its definitions on the way.
//
// A clause y => x1 | ... | xn and the implications xi => y define y as the OR of its inputs. If y
// is in no other factor it can go: its score moves onto the inputs if they exclude each other, and
// otherwise becomes a weighted count. That frees the inputs of hard factors which would keep
// dominance from fixing them. If y is in other factors, but nothing gains by its being true, the
// clause alone can go (Plaisted and Greenbaum, 1986), which frees the inputs just as well.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/solve/problem.h"
#include "engine/world/id_index.h"

namespace kumiko {

class Loader {
 public:
  explicit Loader(bool substitutes) : substitutes_(substitutes) {}

  // `cuts` are further hard factors. The problem keeps the network's variables; those that were
  // substituted are in no factor.
  void load(const Network& network, const Scores& scores, const CountList& cuts,
            ProblemBuilder& builder, Problem& problem);

  // Sets the variables whose definitions were left out, in whole or in part, from the others.
  void complete(Assignment& values) const;

 private:
  struct Variable {
    std::uint32_t last_implication = kNoId;  // Of those with this variable as their consequence.
    std::uint32_t gate = kNoId;              // The definition of this variable.
    std::array<std::uint32_t, 2> feeds = {kNoId, kNoId};  // Some variables that it is an input of.
    std::uint32_t readers = 0;                            // Gates in place that it is an input of.
    std::uint32_t stamp = 0;
    std::uint32_t copies = 1;  // How often substitution may write its inputs out.
    // Whether a factor that is no part of a definition may gain by its being true, or false.
    std::array<bool, 2> is_wanted = {};

    [[nodiscard]] bool is_input_of(std::uint32_t output) const {
      return (static_cast<int>(feeds[0] == output) | static_cast<int>(feeds[1] == output)) != 0;
    }
  };
  struct Implication {      // By binary clause.
    std::uint32_t premise;  // kNoId if the clause has another form.
    std::uint32_t consequence;
    std::uint32_t previous;  // With the same consequence.
    bool is_in_gate;
  };
  struct Gate {
    std::uint32_t output;
    bool is_sum;
    bool is_substituted;
  };

  void link_implications(const Network& network);
  bool define(std::span<const Literal> clause);
  void add_count(std::span<const Literal> literals);
  void add_hard_factors(const Network& network, const CountList& cuts);
  void add_weighted_factors(const Network& network, const Scores& scores, Problem& problem);
  void find_sums(const Problem& problem);
  void choose_substitutions();
  void push_leaves(std::uint32_t gate);
  void add_gates(Problem& problem);

  bool substitutes_;
  ProblemBuilder* builder_ = nullptr;
  std::vector<Variable> variables_;
  std::vector<Implication> implications_;
  std::vector<Gate> gates_;
  Lists<std::uint32_t> inputs_;             // By gate.
  std::vector<std::uint32_t> substituted_;  // Gates, each before its inputs.
  std::vector<std::uint32_t> halved_;       // Gates that keep only their implications.
  std::uint32_t stamp_ = 0;
};

}  // namespace kumiko
