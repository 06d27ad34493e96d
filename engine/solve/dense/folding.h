#pragma once

// Reads a network's factors as functions of a few choices, whatever formulas they came from. A gate
// over one or two choices is worked out from their options. Any other is a choice of its own.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/ground/grounding.h"
#include "engine/solve/dense/automaton.h"
#include "engine/solve/problem.h"

namespace kumiko {

// The choices that something depends on, the lesser first. Those that it lacks are kNoId.
struct Reach {
  std::uint32_t first = kNoId;
  std::uint32_t second = kNoId;
  bool is_wide = false;  // There are more than two.

  void add(std::uint32_t choice);
  void add(const Reach& other);
};

class Folding {
 public:
  // At least `need` of the literals hold.
  struct Factor {
    std::span<const Literal> literals;
    std::uint32_t need;
  };
  using Cell = std::array<std::uint32_t, 2>;  // An option of each choice of a Reach.

  // The grounding must outlive this. False if there is plainly no answer.
  bool start(const Grounding& grounding);

  // By choice: each option's variable, or kNoId for leaving them all false.
  [[nodiscard]] const Lists<std::uint32_t>& options() const { return options_; }
  // Its choice is kNoId unless the variable is an option.
  [[nodiscard]] Choices::Place place(std::uint32_t variable) const { return places_[variable]; }
  // For an atom that is no option.
  [[nodiscard]] bool is_certain(std::uint32_t variable) const { return values_[variable] != 0; }

  [[nodiscard]] Reach reach(std::span<const Literal> literals) const;
  // The factor as a rule whose steps are choices. False if a gate of it reads two choices.
  bool as_rule(Factor factor, SpanningRule& rule);
  // For a factor over two choices: where it is met, or else where it is not.
  std::span<const Cell> find_cells(Factor factor, Reach reach, bool is_met);
  // Literals that were read so far.
  [[nodiscard]] std::size_t work() const { return work_; }

 private:
  void make_choices(const Problem& problem);
  void add_choice(std::span<const std::uint32_t> variables, bool is_required);
  [[nodiscard]] bool is_worked_out(std::uint32_t variable) const;
  [[nodiscard]] Factor definition(std::uint32_t gate) const;
  void set(std::uint32_t choice, std::uint32_t option, bool value);
  bool holds_now(Factor factor);
  void note_named(Factor factor, Reach reach);

  const Grounding* grounding_ = nullptr;
  std::uint32_t first_gate_ = 0;
  Lists<std::uint32_t> options_;
  // By variable.
  std::vector<Choices::Place> places_;
  std::vector<Reach> reaches_;
  Assignment values_;  // Of an option: zero, but while it is tried.

  std::vector<std::uint32_t> terms_;  // By choice: its term in the rule that is being made.
  std::array<std::vector<std::uint32_t>, 2> named_;  // The options that a factor reads.
  std::vector<Cell> cells_;
  std::size_t work_ = 0;
};

}  // namespace kumiko
