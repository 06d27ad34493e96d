#pragma once

#include <vector>

#include "engine/ground/arena.h"
#include "engine/ground/atom_space.h"
#include "engine/ground/database.h"
#include "engine/ground/first_rows.h"
#include "engine/ground/twins.h"

namespace kumiko {

class TooManyGroundings : public GroundingFault {
 public:
  TooManyGroundings(std::size_t needed, const std::string& message)
      : GroundingFault(message), rows(needed) {}

  std::size_t rows;
};

class Tape;

// All that plans read.
struct GroundingContext {
  Database database;
  AtomSpace atoms;
  const Weights& weights;
  const std::vector<Fixed>& fixed;
  const World* world = nullptr;
  Tape* tape = nullptr;  // If set, Doubles may be its marks.
};

// Runs a plan on one world. Each step and column is computed when first asked for, and kept until
// reset(): so what it reads must be complete by then.
class Evaluator {
 public:
  Evaluator(const Plan& plan, GroundingContext& context);

  void reset();
  // Call it between statements. In a large world it forgets what was computed, since working the
  // shared steps out again is cheaper than keeping every formula's columns.
  void trim() {
    if (arena_.bytes_used() > kKeptBytes) reset();
  }

  // Call it before solving. After a very large world it also gives the memory back.
  void release(std::size_t most_held = kHeldBytes) {
    if (arena_.bytes_held() <= most_held) return;
    reset();
    arena_.release();
  }

  // Values held since reset().
  [[nodiscard]] std::size_t value_count() const { return arena_.bytes_used() / sizeof(Value); }

  // Throws TooManyGroundings if a step on the way has more rows than the limit.
  std::size_t rows(StepId step) {
    if (steps_[step].same_as == kNoId) run(step);
    return steps_[step].size;
  }
  void set_row_limit(std::size_t rows) { row_limit_ = rows; }
  // Whether the step, and each on the way, has at most so many rows.
  bool has_at_most(std::size_t most, StepId step);

  // A column's values for the rows of its own step or of one below, whose rows() were asked for.
  const Value* column(StepId step, ColumnId id) {
    const ColumnState& state = columns_[id];
    if (state.values != nullptr && state.rows_of == steps_[step].same_as) return state.values;
    return carry(step, id);
  }
  // The same for several. Valid until reset().
  Columns columns(StepId step, std::span<const ColumnId> ids);

  // An atom_block column, after adding the blocks that it lacks.
  const Value* add_atom_blocks(StepId step, ColumnId id);

  // The first step that was found to have the very same rows.
  [[nodiscard]] StepId same_as(StepId step) const { return steps_[step].same_as; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Tape* tape() const { return context_.tape; }

 private:
  static constexpr std::size_t kKeptBytes = std::size_t{16} << 20;
  static constexpr std::size_t kHeldBytes = std::size_t{128} << 20;

  struct StepState {
    StepId same_as = kNoId;
    std::uint32_t size = 0;
    const std::uint32_t* parents = nullptr;  // Each row's row in the parent step.
    const std::uint32_t* matches = nullptr;  // Its row in a table or in the branches, or its value.
  };
  struct ColumnState {
    const Value* values = nullptr;
    StepId rows_of = kNoId;
    // The last copy that was made for a step below.
    StepId copied_for = kNoId;
    const Value* copy = nullptr;
  };

  void run(StepId id);
  void work_out(const Step& step, StepState& state);
  void join(const Step& step, StepState& state);
  void range(const Step& step, StepState& state);
  void span(const Step& step, StepState& state);
  void filter(const Step& step, StepState& state);
  void distinct(const Step& step, StepState& state);
  void merge(const Step& step, StepState& state);
  void check_size(std::size_t rows) const;

  const Value* carry(StepId step, ColumnId id);
  const Value* compute(ColumnId id);
  void read_rows(const Column& column, std::span<Value> out);
  void look_up(const Column& column, Columns operands, std::span<Value> out);
  void aggregate(const Column& column, std::span<Value> out);

  const Plan& plan_;
  GroundingContext& context_;
  Arena arena_;
  std::vector<StepState> steps_;
  std::vector<ColumnState> columns_;
  Twins twins_;
  FirstRows first_rows_;
  std::size_t row_limit_ = kMaxGroundings;
};

}  // namespace kumiko
